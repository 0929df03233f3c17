//! Seeded sequences of every call, against what must always hold. The recorder itself refuses any
//! level that jumps, any sound that is cut off, and any instance that ends twice.

use std::collections::HashSet;
use std::rc::Rc;

use heelstrike::definition::*;
use heelstrike::event::{ClipGraph, Setting, SplitMix64};
use heelstrike::playback::*;
use heelstrike::space::{Vector, Zone};
use heelstrike::units::{Cents, Decibels, Seconds};

use crate::game::*;
use crate::random_definitions::*;

const SEEDS: i64 = 1000;
const CALLS: usize = 300;
const VOICES: usize = 4;
/// From an instance's end to its silence: the longest lead, and a voice's fade.
const WIND_DOWN: f64 = 0.025 + 0.03 + 1e-6;

struct Tracked {
    played: Played,
    emitter: usize,
    /// What its stops have promised, unless a pause has delayed them.
    silent_by: f64,
    ended_at: Option<f64>,
}

struct Run {
    game: Game,
    random: SplitMix64,
    emitters: [Rc<Emitter>; 3],
    plays: Vec<Tracked>,
    /// While it is not, the clock stands still.
    is_running: bool,
    has_paused: bool,
    /// Laps and releases are counted too, but are not among the plays.
    has_helpers: bool,
}

#[test]
fn any_sequence_of_calls_keeps_every_promise() {
    let mut endings = HashSet::new();
    for seed in 0..SEEDS {
        for context in [Context::Offline, Context::Chromium, Context::Firefox] {
            let outcome = std::panic::catch_unwind(|| Run::new(seed, context).finish());
            endings.extend(outcome.unwrap_or_else(|_| panic!("with seed {seed} in {context:?}")));
        }
    }
    // Every ending but "unavailable", so the runs do reach every corner.
    assert_eq!(endings.len(), 11, "{endings:?}");
}

impl Run {
    fn new(seed: i64, context: Context) -> Self {
        let mut run = Self {
            game: Game::new(context, VOICES),
            random: SplitMix64::new(seed),
            emitters: Default::default(),
            plays: Vec::new(),
            is_running: true,
            has_paused: false,
            has_helpers: false,
        };
        for _ in 0..CALLS {
            match run.random.below(20) {
                0..5 => run.play(seed % 3 == 0),
                5..10 => run.command(seed % 2 == 0),
                10..12 => run.move_or_set_emitter(),
                12..14 => run.change_mixer(seed % 2 == 0),
                14 => run.change_conditions(),
                _ => run.pass_time(),
            }
            run.check_counts();
        }
        run
    }

    fn some_time(&mut self) -> f64 {
        let spread = self.random.one_of(&[0.03, 0.3, 5.0]);
        (self.game.now() + spread * (self.random.unit() * 1.3 - 0.3)).max(0.001)
    }

    fn some_place(&mut self) -> Option<Vector> {
        Vector::checked(self.random.bipolar() * 15.0, 0.0, self.random.bipolar())
    }

    fn play(&mut self, may_have_helpers: bool) {
        // Its files are named after its number, so that each source can be traced to its play.
        let description = some_event(&mut self.random, self.plays.len());
        let has_helpers = description.release.is_some() || ClipGraph::new(&description).has_scatter;
        if has_helpers && !may_have_helpers {
            return;
        }
        self.has_helpers |= has_helpers;
        let time = self.some_time();
        let at = Start::At(self.game.heard().page_time() + Seconds(time - self.game.now()));
        let options = PlayOptions {
            gain: Decibels(self.random.one_of(&[0.0, -12.0, -1000.0])),
            pitch: Cents(self.random.one_of(&[0.0, 700.0])),
            position: self.some_place().filter(|place| place.z > 0.5),
            start: self
                .random
                .one_of(&[Start::Now, Start::Now, when(time).start, at]),
            offset: Seconds(self.random.one_of(&[0.0, 0.0, 0.1])),
            is_cancelled: self.random.below(30) == 0,
            ..NOW
        };
        let emitter = self.random.below(self.emitters.len());
        self.game.emitter = self.emitters[emitter].clone();
        if let Some(played) = self.game.try_play(description, options) {
            self.plays.push(Tracked {
                played,
                emitter,
                silent_by: f64::INFINITY,
                ended_at: None,
            });
        }
    }

    /// Mostly to recent plays, of which some have ended.
    fn command(&mut self, may_pause: bool) {
        let Some(index) = self.plays.len().checked_sub(1 + self.random.below(12)) else {
            return;
        };
        let (time, fade) = (self.some_time(), self.random.one_of(&[0.0, 0.05, 1.0]));
        let setting = Setting::of(self.random.unit());
        let command = match self.random.below(23) {
            12 => Command::SetPan(self.random.bipolar()),
            13 | 14 => {
                Command::SetParameter("p", (fade != 0.05).then_some(&setting), Seconds(fade))
            }
            15 => Command::SetPosition(self.some_place().unwrap()),
            16..19 => Command::SetPaused(may_pause && fade == 0.0),
            19 | 20 => Command::Seek(Seconds(self.random.one_of(&[0.0, 0.1, 3.0]))),
            21 => return self.retune(index),
            22 => {
                return (self.game.audio).stop_all(
                    self.random.one_of(&[None, Some("a")]),
                    1,
                    stop(0.0, fade),
                );
            }
            0 | 1 => Command::SetVolume(self.random.one_of(&[0.0, 0.5, 2.0]), Seconds(fade)),
            2 | 3 => Command::SetPitch(Cents(self.random.one_of(&[-1200.0, 0.0, 2400.0]))),
            4 | 5 => stop(0.0, fade),
            6 | 7 => stop(time, fade),
            8 => Command::Cancel,
            9 => Command::StopIfEndless,
            10 => Command::StreamEnded,
            _ => Command::StreamFailed,
        };
        if command == Command::StreamEnded
            && !self.game.audio.backend.end_stream(&format!("#{index} "))
        {
            return;
        }
        self.has_paused |= command == Command::SetPaused(true);
        let tracked = &mut self.plays[index];
        self.game.audio.command(tracked.played.id, command);
        if let Command::Stop { when, fade } = command {
            tracked.silent_by = tracked
                .silent_by
                .min(when.0.max(self.game.now()) + fade.unwrap().0);
        }
    }

    fn retune(&mut self, index: usize) {
        let old = &self.plays[index].played.event;
        let other = some_event(&mut self.random, index);
        let description = EventDescription {
            id: old.description.id.clone(),
            root_clip: self
                .random
                .one_of(&[&old.description, &other])
                .root_clip
                .clone(),
            release: old.description.release.clone(),
            ..other
        };
        let new = Rc::new(self.game.audio.compile(description));
        self.game.audio.retune(old, &new);
    }

    fn move_or_set_emitter(&mut self) {
        let index = self.random.below(self.emitters.len());
        let (emitter, value) = (
            self.emitters[index].clone(),
            self.random.one_of(&[0.0, 0.5, 1.0]),
        );
        let mut command = Command::FollowEmitter;
        match self.random.below(8) {
            3 => emitter.occlusion.set(value),
            4 => {
                emitter.speedometer.borrow_mut().given =
                    self.some_place().map(|each| each.times(8.0))
            }
            5 => {
                let (min, radius, fade) = (Vector::default(), 2.0, 8.0);
                let zone = Zone {
                    min,
                    max: min,
                    radius,
                    fade,
                };
                (self.game.audio).set_zone(index as u32, "p", (value > 0.0).then_some(zone));
            }
            6 => self.game.audio.set_has_occluder(value > 0.0),
            0 => emitter.volume.set(value),
            1 => (self.game.audio).set_parameter(
                Some(&emitter),
                "p",
                Some(Setting::of(value)),
                Seconds(value),
            ),
            2 => self.game.audio.listener_mut().position.x = value * 10.0,
            _ => {
                let place = self.some_place();
                emitter.is_placed.set(place.is_some());
                emitter.position.set(place.unwrap_or_default());
                emitter.direction.set(self.some_place().unwrap_or_default());
                command = Command::FollowMove;
            }
        }
        for tracked in self.plays.iter().filter(|each| each.emitter == index) {
            self.game.audio.command(tracked.played.id, command);
            self.game.audio.follow_parameters(tracked.played.id);
        }
    }

    fn change_mixer(&mut self, may_pause: bool) {
        let (bus, other) = (self.random.one_of(&BUSES), self.random.one_of(&BUSES));
        let (kind, owner, value) = (
            self.random.below(12),
            self.random.below(3) as u32,
            self.random.one_of(&[0.0, 0.5, 1.0]),
        );
        let pauses = may_pause && value == 0.0;
        self.has_paused |= pauses;
        let tree = some_tree(&mut self.random);
        if kind == 0 {
            return self.game.set_parameter("p", value, f64::from(owner));
        }
        let soon = self.game.audio.moment().soon;
        // A bus that is not in the present tree is refused, as it should be.
        let _ = self.game.audio.change_mixer(|mixer| {
            let index = mixer.find(bus)?;
            let mut settings = mixer.buses[index].settings;
            let curve = AnimationCurve::through([(0.0, 0.0), (1.0, 1.0)]);
            let (parameter, bus_id) = ("p".into(), bus.into());
            let gains = Parameters(vec![(bus.into(), -20.0 * value)]);
            match kind {
                1 => (settings.volume, settings.muted) = (value, owner == 0),
                2 => settings.rate = 0.5 + value,
                3 => settings.paused = pauses,
                4 => mixer.set_paused(pauses),
                5 => mixer.bind(
                    owner,
                    ParameterBinding {
                        parameter,
                        bus_id,
                        curve,
                        ..Default::default()
                    },
                )?,
                6 => mixer.add_ducker(owner, duck(other, bus))?,
                7 => mixer.remove_owned(owner),
                8 => mixer.apply_snapshot(
                    &MixerSnapshot {
                        id: "s".into(),
                        gains,
                    },
                    Seconds(f64::from(owner)),
                )?,
                9 => mixer.push_snapshot(
                    owner + 100,
                    &MixerSnapshot {
                        id: "s".into(),
                        gains,
                    },
                )?,
                10 => mixer.weigh_snapshot(
                    owner + 100,
                    (value > 0.0).then_some(value),
                    soon,
                    Seconds(value),
                ),
                _ if owner == 0 => return mixer.set_buses(tree),
                _ => {
                    let (buses, duckers) = (Some(tree), vec![duck("effects", "master")]);
                    return mixer.apply_bank(
                        owner,
                        SoundBank {
                            buses,
                            duckers,
                            ..Default::default()
                        },
                    );
                }
            }
            mixer.set_bus(index, settings);
            Ok(())
        });
    }

    fn change_conditions(&mut self) {
        match self.random.below(3) {
            0 => {
                self.game.audio.backend.slow_files_work =
                    self.random.one_of(&[None, Some(true), Some(false)]);
                self.game.audio.retry_waiting();
            }
            1 if !self.game.heard().is_offline => {
                let gate =
                    self.random
                        .one_of(&[Gate::Open, Gate::Open, Gate::Opening, Gate::Locked]);
                self.set_gate(gate);
            }
            _ => self.game.audio.note_hrtf_loaded(),
        }
    }

    /// A context that has stopped has rendered nothing ahead.
    fn set_gate(&mut self, gate: Gate) {
        self.game.end_task();
        if self.is_running {
            self.game.stall(0.03);
        }
        self.is_running = gate == Gate::Open;
        let lead = if self.game.heard().latency.base.0 > 0.0 {
            0.01
        } else {
            0.02
        };
        self.game.audio.backend.rendered_ahead = if self.is_running { lead } else { 0.0 };
        self.game.audio.set_gate(gate);
    }

    fn pass_time(&mut self) {
        let seconds = self.random.one_of(&[0.005, 0.02, 0.02, 0.1, 0.7, 4.0])
            * f64::from(u8::from(self.is_running));
        self.ask_occluder(0);
        self.game.end_task();
        self.note_endings();
        match self.random.below(3) {
            0 => self.game.stall(seconds),
            _ => self.game.wait(seconds),
        }
        if self.random.below(3) > 0 {
            self.game.audio.update(true);
            self.ask_occluder(2);
            self.game.end_task();
            self.check_budget();
        }
    }

    fn ask_occluder(&mut self, most: usize) {
        let mut asked = Vec::new();
        (self.game.audio).list_occluded(most, &mut |_, id, _| asked.push(id));
        for id in asked {
            (self.game.audio).set_occluded(id, self.random.one_of(&[0.0, 0.5, 1.0]));
        }
    }

    fn note_endings(&mut self) {
        for tracked in &mut self.plays {
            if tracked.played.ending().is_some() {
                tracked.ended_at.get_or_insert(self.game.audio.backend.now);
            }
        }
    }

    fn check_counts(&mut self) {
        self.note_endings();
        let (audio, stats) = (&self.game.audio, self.game.audio.stats());
        let states: Vec<_> = self
            .plays
            .iter()
            .map(|each| audio.state(each.played.id))
            .collect();
        let count = |state| states.iter().filter(|&&each| each == state).count() as u32;
        let live =
            stats.real_voices + stats.virtual_voices + stats.waiting_voices + stats.paused_voices;
        if !self.has_helpers {
            assert_eq!(live + count(State::Ended), self.plays.len() as u32);
            assert_eq!(stats.paused_voices, count(State::Paused));
        }
        assert!(
            stats.virtual_voices >= count(State::Virtual) && stats.hrtf_voices <= stats.real_voices
        );
        for (tracked, state) in self.plays.iter().zip(states) {
            assert!(tracked.played.ending().is_none() || state == State::Ended);
        }
    }

    /// After a frame, once its cross-fades are over.
    fn check_budget(&self) {
        let (heard, now) = (self.game.heard(), self.game.now());
        let lasting = heard.sources.iter().filter(|source| {
            source.is_open
                && heard.sounds_at(source, now)
                && heard.sounds_at(source, now + 2.0 * WIND_DOWN)
        });
        let strips: HashSet<_> = lasting.map(|source| source.strip).collect();
        assert!(
            !self.is_running || strips.len() <= VOICES,
            "{} voices",
            strips.len()
        );
    }

    /// Returns the endings that were seen.
    fn finish(mut self) -> Vec<&'static str> {
        if !self.is_running {
            self.set_gate(Gate::Open);
        }
        self.game.audio.update(true);
        self.game.end_task();
        let silent_in = self.game.audio.fade_away();
        self.note_endings();
        self.game.stall(silent_in.0 + WIND_DOWN);
        self.game.audio.close();

        let endings: Vec<_> = self
            .plays
            .iter()
            .map(|each| each.played.ending().expect("it never ended"))
            .collect();
        let count = |name| {
            endings
                .iter()
                .filter(|ending| ending.name() == name)
                .count() as u32
        };
        let (totals, heard) = (self.game.audio.stats().totals, self.game.heard());
        assert_eq!(totals.stolen, count("stolen"));
        let mut dropped = Dropped::NAMES.map(count);
        dropped[Dropped::Limit as usize] += count("cooldown");
        assert!(self.has_helpers || totals.dropped[..6] == dropped[..6]);
        assert!(heard.strips.iter().all(|strip| !strip.is_open));
        assert_eq!(Rc::strong_count(&heard.open_streams), 1);

        for source in
            (self.game.heard_sources().into_iter()).filter(|each| !each.name.starts_with("tail"))
        {
            let index: usize = source
                .name
                .split(['#', ' '])
                .nth(2)
                .unwrap()
                .parse()
                .unwrap();
            let tracked = &self.plays[index];
            let promised = if self.has_paused {
                f64::INFINITY
            } else {
                tracked.silent_by
            };
            let silent_by = tracked.ended_at.unwrap().min(promised) + WIND_DOWN;
            assert!(
                source.end() <= silent_by,
                "{} sounds until {} of {silent_by}",
                source.name,
                source.end()
            );
            let never_heard = [
                Ending::Cancelled,
                Ending::Locked,
                Ending::Paused,
                Ending::Late,
                Ending::Limit,
                Ending::Cooldown,
            ];
            assert!(
                !never_heard.contains(&endings[index]),
                "{} was heard, and {:?}",
                source.name,
                endings[index]
            );
        }
        endings.iter().map(|ending| ending.name()).collect()
    }
}
