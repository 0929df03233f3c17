//! The calls that change nothing.

use super::Scheduler;
use crate::mixer::Mixer;
use crate::playback::backend::{Backend, Moment};
use crate::playback::clock::Clock;
use crate::playback::id::InstanceId;
use crate::playback::instance::{Instance, State};
use crate::playback::scene::{Gate, Scene};
use crate::playback::stats::Stats;
use crate::space::Vector;
use crate::units::{AudioTime, Seconds};

impl<B: Backend> Scheduler<B> {
    pub fn mixer(&self) -> &Mixer {
        &self.scene.mixer
    }

    pub fn moment(&self) -> Moment {
        let peek = |clock: &Clock| clock.peek(&self.backend, self.scene.gate == Gate::Open);
        self.clock.as_ref().map(peek).unwrap_or_default()
    }

    pub fn state(&self, id: InstanceId) -> State {
        let state = |instance: &Instance<B>| instance.state(&self.scene.mixer, self.moment());
        self.scene.roster.get(id).map_or(State::Ended, state)
    }

    /// For how long `Command::Cancel` will still withdraw it: 0 or less once it has begun.
    pub fn time_to_withdraw(&self, id: InstanceId) -> Seconds {
        (self.scene.roster.get(id))
            .map_or(Seconds::ZERO, |each| each.time_to_withdraw(self.moment()))
    }

    /// Seconds into the event, and its length. That is NaN until it is known.
    pub fn time_and_duration(&self, id: InstanceId) -> Option<(Seconds, Seconds)> {
        Some(
            self.scene
                .roster
                .get(id)?
                .time_and_duration(self.moment().now),
        )
    }

    /// Where its volume has got to.
    pub fn volume(&self, id: InstanceId) -> Option<f64> {
        let (instance, now) = (self.scene.roster.get(id)?, self.moment().now);
        let paused_for = instance
            .sound()
            .map_or(Seconds::ZERO, |sound| sound.paused_for(now));
        Some(instance.play().controls.volume.value_at(now - paused_for))
    }

    /// Its linear level through the mixer, and its distance and place if it is in space.
    pub fn whereabouts(&self, id: InstanceId) -> Option<(f64, Option<(f64, Vector)>)> {
        let Scene {
            roster,
            mixer,
            listener,
            ..
        } = &self.scene;
        let (play, mut level) = (roster.get(id)?.play(), 0.0_f64);
        for &each in play.controls.laps.iter().chain([&id]) {
            level = level.max((roster.sound(each)).map_or(0.0, |sound| sound.rank(mixer).loudness));
        }
        let place = play.position_for(listener);
        let distance = listener.place().minus(place).length();
        Some((level, play.is_3d.then_some((distance, place))))
    }

    /// Tells its observer of each reason why it cannot be heard.
    pub fn explain(&self, id: InstanceId) {
        self.scene.explain(id, self.moment());
    }

    /// The moment of the audio clock that is leaving the speakers.
    pub fn heard_time(&self) -> AudioTime {
        match self.clock.as_ref().filter(|clock| clock.is_live()) {
            Some(clock) => clock.heard_at(self.backend.page_time(), &self.backend),
            None => self.moment().now,
        }
    }

    pub fn stats(&self) -> Stats {
        let (roster, now) = (&self.scene.roster, self.moment().now);
        let mut stats = Stats {
            totals: roster.totals,
            ..Stats::default()
        };
        for instance in roster.instances() {
            instance.count(&mut stats, &self.scene.mixer, now);
        }
        stats
    }

    /// From the audio clock to the speakers.
    pub fn latency(&self) -> Seconds {
        let latency = self.backend.latency();
        latency.base + latency.output
    }

    /// How early a sound must be asked for, for `at` to be met.
    pub fn look_ahead(&self) -> Seconds {
        let buses = self.scene.mixer.buses.iter();
        let bus_delay = buses.fold(Seconds::ZERO, |most, bus| most.max(bus.delay));
        let lead = self
            .clock
            .as_ref()
            .map_or(Seconds::ZERO, |clock| clock.lead);
        self.latency() + lead + bus_delay + self.look_ahead.margin()
    }
}
