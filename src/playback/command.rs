//! What a game can ask of an instance. Each only records what is wanted.

use super::backend::{Files, Moment};
use super::ending::Ending;
use super::id::InstanceId;
use super::scene::Scene;
use crate::units::{AudioTime, Cents, Seconds};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    SetVolume(f64),
    SetPitch(Cents),
    /// Its emitter's volume or parameters have changed.
    FollowEmitter,
    /// Its emitter has moved. Sounds follow at each frame, so this is only for one played just now.
    FollowMove,
    /// Fades out from `when`, or as soon as can be.
    Stop {
        when: AudioTime,
        fade: Seconds,
    },
    /// Withdraws it, unless it has begun.
    Cancel,
    /// Stops one that would never end by itself, and lets a one-shot play out.
    StopIfEndless,
    StreamEnded,
    StreamFailed,
}

impl Command {
    /// Does nothing for an instance that has ended.
    pub(super) fn record<B: Files>(
        self,
        id: InstanceId,
        scene: &mut Scene<B>,
        moment: Moment,
    ) -> Option<()> {
        scene.end_if_over(id, moment);
        let roster = &mut scene.roster;
        let instance = roster.get(id)?;
        let paused_for =
            (instance.sound()).map_or(Seconds::ZERO, |each| each.paused_for(moment.soon));
        let is_fading = (instance.play().stops.under_way(moment.soon - paused_for)).is_some();
        match self {
            Self::SetVolume(volume) => roster.edit_play(id, &|play| play.volume = volume),
            Self::SetPitch(pitch) => roster.edit_play(id, &|play| play.pitch = pitch),
            Self::FollowEmitter => roster.touch(id),
            Self::FollowMove if instance.sound()?.life.start == moment.now => {
                scene.newcomers.push(id)
            }
            Self::Stop { when, fade } => roster.stop(id, (when, fade), None, moment),
            Self::Cancel if instance.time_to_withdraw(moment) > Seconds::ZERO => {
                roster.end(id, Ending::Cancelled, moment);
            }
            Self::StopIfEndless if instance.is_endless() && !is_fading => {
                roster.stop(id, Default::default(), None, moment);
            }
            Self::StreamEnded => {
                let mut sound = roster.edit(id)?;
                sound.open_streams = sound.open_streams.saturating_sub(1);
                drop(sound);
                scene.end_if_over(id, moment);
            }
            Self::StreamFailed => roster.end(id, Ending::Missing, moment),
            Self::FollowMove | Self::Cancel | Self::StopIfEndless => {}
        }
        Some(())
    }
}
