use super::backend::{Files, Moment};
use super::ending::Ending;
use super::play::{Play, Timing};
use super::sound::Sound;
use super::stats::{Dropped, Stats};
use crate::definition::PanningModel;
use crate::event::Resolution;
use crate::mixer::Mixer;
use crate::units::{AudioTime, Seconds};

/// One play of an event, until it ends.
#[allow(
    clippy::large_enum_variant,
    reason = "nearly all are started, and each frame reads those"
)]
pub enum Instance<B: Files> {
    Waiting(Request<B>),
    Started(Sound<B>),
}

/// A play whose files, or whose context, are not ready.
pub struct Request<B: Files> {
    pub play: Play<B>,
    pub timing: Timing,
    pub resolution: Resolution,
    /// A one-shot that cannot start by then is dropped. Loops and streams have none: they wait for
    /// as long as it takes.
    pub deadline: Option<AudioTime>,
}

/// An instance's state, as the game sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Waiting,
    Playing,
    Virtual,
    Paused,
    Ended,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Playing => "playing",
            Self::Virtual => "virtual",
            Self::Paused => "paused",
            Self::Ended => "ended",
        }
    }
}

impl<B: Files> Instance<B> {
    #[inline(always)]
    pub fn play(&self) -> &Play<B> {
        match self {
            Self::Waiting(request) => &request.play,
            Self::Started(sound) => &sound.play,
        }
    }

    pub fn play_mut(&mut self) -> &mut Play<B> {
        match self {
            Self::Waiting(request) => &mut request.play,
            Self::Started(sound) => &mut sound.play,
        }
    }

    #[inline(always)]
    pub fn sound(&self) -> Option<&Sound<B>> {
        match self {
            Self::Waiting(_) => None,
            Self::Started(sound) => Some(sound),
        }
    }

    pub fn timing(&self) -> Timing {
        match self {
            Self::Waiting(request) => request.timing,
            Self::Started(sound) => sound.timing,
        }
    }

    /// How time alone has ended it, though a pass has yet to say so.
    pub fn ending_by(&self, now: AudioTime) -> Option<Ending> {
        match self {
            Self::Waiting(request) => match request.play.stops.certain_end() <= now {
                true => Some(Ending::Stopped),
                false => (request.deadline?.lt(&now)).then_some(Ending::Late),
            },
            Self::Started(sound) => sound.is_over(now).then(|| sound.ending()),
        }
    }

    pub fn never_real(&self) -> Option<Dropped> {
        self.sound()?.never_real()
    }

    /// For how long it can still be withdrawn unheard: 0 or less once it has begun.
    pub fn time_to_withdraw(&self, moment: Moment) -> Seconds {
        let of_sound = |sound: &Sound<B>| sound.time_to_withdraw(sound.life.start, moment);
        self.sound().map_or(Seconds::ENDLESS, of_sound)
    }

    /// Adds it to the counts, as what it is or what it has come to.
    pub fn count(&self, stats: &mut Stats, mixer: &Mixer, now: AudioTime) {
        if let Some(ending) = self.ending_by(now) {
            return stats.totals.count(ending, self.never_real());
        }
        match self.sound() {
            // Its parts are counted.
            Some(sound) if sound.play.event.arranged.is_some() => {}
            _ if self.is_paused(mixer) => stats.paused_voices += 1,
            None => stats.waiting_voices += 1,
            Some(sound) if sound.play.controls.awaits_piece => stats.waiting_voices += 1,
            // Its laps are counted.
            Some(sound) if !sound.timeline.has_layers && sound.play.event.graph.has_scatter => {}
            Some(sound) if sound.has_voice_at(now) => {
                stats.real_voices += 1;
                stats.hrtf_voices += u32::from(sound.model() == Some(PanningModel::Hrtf));
            }
            Some(_) => stats.virtual_voices += 1,
        }
    }

    /// Whether it would never end by itself.
    pub fn is_endless(&self) -> bool {
        match self {
            Self::Waiting(request) => request.deadline.is_none(),
            Self::Started(sound) => sound.open_streams > 0 || sound.timeline.is_endless(),
        }
    }

    /// Seconds into the event, and its length. That is NaN until it is known.
    pub fn time_and_duration(&self, now: AudioTime) -> (Seconds, Seconds) {
        let (time, duration) = match self {
            Self::Waiting(request) => (request.timing.offset, Seconds(f64::NAN)),
            Self::Started(sound) => sound.time_and_duration(now),
        };
        (
            self.play().controls.seek.unwrap_or(time).min(duration),
            duration,
        )
    }

    fn is_paused(&self, mixer: &Mixer) -> bool {
        let play = self.play();
        play.controls.is_paused || (self.sound().is_some() && mixer.buses[play.bus.index].held)
    }

    pub fn state(&self, mixer: &Mixer, moment: Moment) -> State {
        match self {
            _ if self.ending_by(moment.now).is_some() => State::Ended,
            _ if self.is_paused(mixer) => State::Paused,
            Self::Waiting(_) => State::Waiting,
            Self::Started(sound)
                if sound.life.start > moment.soon
                    || sound.media.is_refused()
                    || sound.play.controls.awaits_piece =>
            {
                State::Waiting
            }
            Self::Started(sound)
                if sound.has_voice_at(moment.now) || !sound.timeline.has_layers =>
            {
                State::Playing
            }
            Self::Started(_) => State::Virtual,
        }
    }
}
