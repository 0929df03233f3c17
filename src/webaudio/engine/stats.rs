use crate::data::record;

use super::Engine;
use crate::definition::PanningModel;
use crate::voice::Tally;

record! {
    pub struct Stats: Plain {
        "realVoices" real_voices: u32;
        "hrtfVoices" hrtf_voices: u32;
        "virtualVoices" virtual_voices: u32;
        "waitingVoices" waiting_voices: u32;
        "pausedVoices" paused_voices: u32;
        "dropped" dropped: Tally;
        "stolen" stolen: u32;
        "lateStarts" late_starts: u32;
    }
}

impl Engine {
    pub fn stats(&mut self) -> Stats {
        self.tick();
        self.drop_overdue();
        for slot in 0..self.instances.bound() {
            self.end_if_over(slot);
        }
        let mut stats = Stats {
            dropped: self.dropped.clone(),
            stolen: self.stolen,
            late_starts: self.late_starts,
            ..Stats::default()
        };
        for (_, instance) in self.instances.iter() {
            if let Some(rendering) = &instance.rendering {
                stats.real_voices += 1;
                stats.hrtf_voices += u32::from(rendering.strip.model() == PanningModel::Hrtf);
            } else if instance.request.is_some() {
                stats.waiting_voices += 1;
            } else if instance.playhead.is_paused() {
                stats.paused_voices += 1;
            } else {
                stats.virtual_voices += 1;
            }
        }
        stats
    }
}
