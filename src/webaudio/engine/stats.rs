use serde::Serialize;

use super::Engine;
use crate::definition::PanningModel;
use crate::voice::Tally;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    real_voices: u32,
    hrtf_voices: u32,
    virtual_voices: u32,
    waiting_voices: u32,
    paused_voices: u32,
    dropped: Tally,
    stolen: u32,
    late_starts: u32,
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
