mod arrangements;
mod reading;
mod space;

use std::rc::Rc;

use super::admission::try_start;
use super::backend::{Backend, Moment};
use super::budget::Budget;
use super::clock::Clock;
use super::command::Command;
use super::emitter::Emitter;
use super::ending::Ending;
use super::event::{CompiledEvent, LimitGroups};
use super::horizon::Horizon;
use super::id::InstanceId;
use super::instance::{Instance, Request};
use super::look_ahead::LookAhead;
use super::pass::Pass;
use super::play::{Controls, Play, PlayOptions, Start, Timing, route};
use super::retune::retune;
use super::scene::{Gate, Scene};
use super::stops::Stops;
use super::timekeeping::FAR_AHEAD;
use crate::definition::EventDescription;
use crate::error::Result;
use crate::event::{Glide, Setting, SplitMix64};
use crate::mixer::Mixer;
use crate::units::{AudioTime, Seconds};

const MOST_OFFLINE_LAPS: u32 = 200_000;
/// With no frame for this long, the idle timer measures speeds.
const LONGEST_FRAME: Seconds = Seconds(0.25);

/// What a scheduler's backend plays into.
#[derive(Debug, Clone, Copy)]
pub enum Output {
    Live { sample_rate: f64 },
    Offline { end: AudioTime },
}

/// The engine, less its nodes. Each call that changes something records it in the scene and ends
/// in `finish_call`. Those that take `&self` change nothing.
pub struct Scheduler<B: Backend> {
    pub backend: B,
    scene: Scene<B>,
    pass: Pass<B>,
    /// `None` until there is a context.
    clock: Option<Clock>,
    look_ahead: LookAhead,
    groups: LimitGroups,
    seeds: SplitMix64,
    /// When the game's present task first left work for its end.
    task_began: Option<Moment>,
}

impl<B: Backend> Scheduler<B> {
    pub fn new(backend: B, budget: Budget, seed: i64) -> Self {
        Self {
            backend,
            scene: Scene::new(budget),
            pass: Pass::new(Horizon::default()),
            clock: None,
            look_ahead: LookAhead::default(),
            groups: LimitGroups::default(),
            seeds: SplitMix64::new(seed),
            task_began: None,
        }
    }

    /// Call once, when the backend has a context.
    pub fn connect(&mut self, output: Output) {
        self.clock = Some(match output {
            Output::Live { sample_rate } => {
                self.scene.notice = FAR_AHEAD + Seconds(0.005);
                Clock::live(sample_rate, self.backend.latency())
            }
            Output::Offline { end } => {
                // An offline context waits for its HRTF data.
                (self.pass, self.scene.hrtf_has_loaded) = (Pass::new(Horizon::endless()), true);
                self.scene.laps = (end, MOST_OFFLINE_LAPS);
                Clock::default()
            }
        });
        let moment = self.read_clock();
        self.scene.mixer.plan(moment.now, moment.now);
        (self.backend).write_mixer(&mut self.scene.mixer, true, moment);
    }

    pub fn compile(&mut self, description: EventDescription) -> CompiledEvent<B> {
        let event = CompiledEvent::new(description, false, &self.backend, &mut self.groups);
        for sample in &event.graph.samples {
            self.look_ahead.note_pre_roll(sample.attack);
        }
        event
    }

    /// `observer` may be told of the end before this returns.
    pub fn play(
        &mut self,
        event: &Rc<CompiledEvent<B>>,
        emitter: &Rc<Emitter>,
        observer: B::Observer,
        mut options: PlayOptions,
    ) -> Result<InstanceId> {
        let (description, graph) = (&event.description, &event.graph);
        let (bus, sends) = route(description, &self.scene.mixer)?;
        let PlayOptions {
            start,
            offset,
            max_late,
            position,
            is_cancelled,
            ..
        } = options;
        let seed = options.seed.unwrap_or_else(|| self.seeds.next_u64() as i64);
        let fade_in = options.fade_in.or(description.fade_in).unwrap_or_default();
        options.wants_cues &= event.has_cues;
        let (id, moment) = (self.scene.roster.new_id(), self.read_clock());
        let mut play = Play {
            id,
            observer,
            event: event.clone(),
            emitter: emitter.clone(),
            bus,
            position,
            is_scattered: false,
            is_3d: description.is_3d,
            priority: description.priority,
            stops: Stops::default(),
            controls: Box::new(Controls::new(options, fade_in, seed, sends)),
        };
        play.controls.occlusion = Glide::resting_at(emitter.occlusion.get());
        self.scene.follow_zones();
        // Picks come first and depend on nothing that follows, or lockstep peers would drift apart.
        let mut inputs = Vec::new();
        (self.scene.surroundings(&self.backend)).read_inputs(
            &mut inputs,
            &play,
            Glide::resting_at(offset.0),
        );
        let reading = (&inputs[..], moment.soon);
        let resolution =
            graph.resolve(graph.root, seed, reading, &mut emitter.history.borrow_mut());
        let streams = (resolution.picks.iter()).any(|pick| {
            let samples = &graph.samples[graph.nodes[pick.node].samples.clone()];
            (samples.iter()).any(|sample| sample.stream || sample.piece_length().is_some())
        });
        let is_arranged = event.arranged.is_some();
        let is_one_shot = !streams && !is_arranged && resolution.ends_after.is_some();

        // The plays of one task start together, however long it takes.
        let placed_at = (self.task_began.filter(|_| start == Start::Now)).unwrap_or(moment);
        let (mut due, late_from) = self.due(start, moment, placed_at);
        if is_arranged {
            // Its start is then fixed at once, so the same task can ask when its beats are.
            due = due.max(moment.soon + self.scene.notice);
        }
        let deadline = is_one_shot.then_some(late_from + max_late);
        self.scene.roster.put(Instance::Waiting(Request {
            play,
            timing: Timing {
                due,
                is_for_attack: matches!(start, Start::At(_)),
                offset,
                deadline: deadline.filter(|_| start != Start::Now),
            },
            resolution,
            deadline,
        }));
        match self.clock {
            _ if is_cancelled => self.scene.roster.end(id, Ending::Cancelled, moment),
            None => self.scene.roster.end(id, Ending::Unavailable, moment),
            Some(_) => try_start(
                &mut self.scene,
                &self.backend,
                id,
                true,
                (moment, placed_at),
            ),
        }
        self.finish_call(moment, is_arranged || start != Start::Now);
        Ok(id)
    }

    pub fn command(&mut self, id: InstanceId, command: Command) {
        let moment = self.read_clock();
        command.record(id, &mut self.scene, &self.backend, moment);
        // Many calls feed these, so they wait for the task's end.
        let can_wait = matches!(command, Command::SetParameter(..) | Command::SetPosition(_));
        self.finish_call(moment, !can_wait);
    }

    /// Stops the instances of the event with this id, or else those at and below `bus`.
    pub fn stop_all(&mut self, event: Option<&str>, bus: usize, stop: Command) {
        let (moment, mixer) = (self.read_clock(), &self.scene.mixer);
        let is_wanted = |instance: &Instance<B>| match (event, instance.play()) {
            (Some(id), play) => play.event.description.id == id,
            (None, play) => mixer.is_at_or_below(play.bus.index, bus),
        };
        for id in self.scene.roster.ids_where(&is_wanted) {
            stop.record(id, &mut self.scene, &self.backend, moment);
        }
        self.finish_call(moment, true);
    }

    /// Whether an event with this id is compiled.
    pub fn knows_event(&self, id: &str) -> bool {
        self.groups.has(id)
    }

    /// Has `new` take over the instances of `old`.
    pub fn retune(&mut self, old: &CompiledEvent<B>, new: &Rc<CompiledEvent<B>>) {
        let moment = self.read_clock();
        retune(
            &mut self.scene,
            (old, new),
            &self.backend,
            &mut self.groups,
            moment,
        );
        self.pass.work.frame = true;
        self.finish_call(moment, true);
    }

    /// Gives every bus its nodes now, and not when the task is over.
    pub fn write_mixer(&mut self) {
        if self.clock.is_some() {
            let moment = self.read_clock();
            self.pass.work.mixer = true;
            self.pass.run(&mut self.scene, &mut self.backend, moment);
            self.finish_call(moment, false);
        }
    }

    pub fn change_mixer<T>(&mut self, change: impl FnOnce(&mut Mixer) -> T) -> T {
        let result = change(&mut self.scene.mixer);
        self.pass.work.mixer = true;
        self.finish_call_now(true);
        result
    }

    /// Sets a parameter of an emitter, or else of the engine. For an emitter, `None` goes back to
    /// the engine's value, and each of its instances must then be given to `follow_parameters`.
    pub fn set_parameter(
        &mut self,
        emitter: Option<&Emitter>,
        name: &str,
        mut setting: Option<Setting>,
        duration: Seconds,
    ) {
        if duration > Seconds::ZERO {
            let present = emitter
                .unwrap_or(&Emitter::default())
                .parameter(name, &self.scene.mixer);
            let soon = self.read_clock().soon;
            setting = setting.map(|each| each.reached_from(present, soon, duration));
        }
        if let Some(emitter) = emitter {
            emitter.parameters.borrow_mut().set(name, setting);
        } else if let Some(setting) = setting {
            self.scene.mixer.set_parameter(name, setting);
            self.finish_call_now(false);
        }
    }

    /// Call when a parameter of its emitter, or that one's occlusion, has changed.
    pub fn follow_parameters(&mut self, id: InstanceId) {
        if self.scene.follow_inputs(id) {
            self.finish_call_soon();
        }
    }

    /// Has a sound take up the inputs that it had put off.
    pub fn catch_up(&mut self, id: InstanceId) {
        if (self.scene.roster.sound(id)).is_some_and(|sound| sound.standing.is_behind()) {
            let moment = self.read_clock();
            self.scene.roster.touch(id);
            self.finish_call(moment, true);
        }
    }

    /// For what brings none of its own. It fits a JavaScript number.
    pub fn new_seed(&mut self) -> i64 {
        self.seeds.next_u64() as i64 >> 11
    }

    pub fn note_hrtf_loaded(&mut self) {
        self.scene.hrtf_has_loaded = true;
    }

    pub fn set_gate(&mut self, gate: Gate) {
        self.scene.gate = gate;
        if let Some(clock) = &mut self.clock {
            clock.forget();
        }
        self.retry_waiting();
    }

    /// Call when a file has loaded or failed.
    pub fn retry_waiting(&mut self) {
        let moment = self.read_clock();
        for id in std::mem::take(&mut self.scene.waiting) {
            try_start(&mut self.scene, &self.backend, id, false, (moment, moment));
        }
        self.scene.roster.touch_where(&|sound| {
            sound.play.event.arranged.is_some() || sound.play.event.has_pieces
        });
        self.finish_call(moment, true);
    }

    /// The frame's work, also done by a timer when no frame comes. Returns whether there is
    /// anything left to look after.
    pub fn update(&mut self, by_frame: bool) -> bool {
        let page_time = self.backend.page_time();
        if by_frame {
            self.look_ahead.note_frame(page_time);
        }
        // An offline context's frames take no time of their own.
        let is_live = self.clock.as_ref().is_some_and(Clock::is_live);
        let time = Seconds(if is_live {
            page_time.0
        } else {
            self.backend.audio_time().0
        });
        let listener = &mut self.scene.listener;
        if by_frame || time - listener.speedometer.last_read() > LONGEST_FRAME {
            listener.measure_speed(time);
        }
        if let (Gate::Open, Some(clock)) = (self.scene.gate, &mut self.clock) {
            clock.observe(&self.backend);
        }
        self.pass.work.frame = true;
        self.finish_call_now(true);
        !self.scene.roster.is_empty() || self.pass.has_tails() || self.backend.has_ringing_effects()
    }

    /// The answer to `Device::call_at_task_end`.
    pub fn end_task(&mut self) {
        let moment = self.read_clock();
        (self.task_began, self.pass.work.task_end) = (None, true);
        self.pass.run(&mut self.scene, &mut self.backend, moment);
    }

    /// Ends everything. Returns the time until the output is silent, and `close` may be called.
    pub fn fade_away(&mut self) -> Seconds {
        let moment = self.read_clock();
        let silent_at = self.scene.mixer.fade_out(moment.now, moment.soon);
        for id in self.scene.roster.ids_where(&|_| true) {
            self.scene.roster.end(id, Ending::Disposed, moment);
        }
        self.end_task();
        silent_at - moment.now
    }

    pub fn close(&mut self) {
        self.pass.close(&mut self.scene, &mut self.backend);
    }

    fn read_clock(&mut self) -> Moment {
        let read = |clock: &mut Clock| clock.read(&self.backend, self.scene.gate == Gate::Open);
        self.clock.as_mut().map(read).unwrap_or_default()
    }

    /// When a play is due on the audio clock, and from when its lateness counts.
    fn due(&mut self, start: Start, moment: Moment, placed_at: Moment) -> (AudioTime, AudioTime) {
        match (start, &mut self.clock) {
            (Start::At(time), Some(clock)) => {
                // The plays of one task share a reading, and so keep their spacing.
                if self.scene.gate == Gate::Open && self.task_began.is_none() {
                    clock.observe(&self.backend);
                }
                // The device's latency is nobody's fault, so only the page's own clock makes it late.
                let late_from = moment.now + (time - self.backend.page_time());
                (clock.heard_at(time, &self.backend), late_from)
            }
            (Start::When(time), _) => (time, time),
            _ => (placed_at.now, moment.now),
        }
    }

    /// For calls that come by the thousand. Within a task, it reads no clock.
    fn finish_call_soon(&mut self) {
        if self.task_began.is_none() {
            self.finish_call_now(false);
        }
    }

    fn finish_call_now(&mut self, is_urgent: bool) {
        let moment = self.read_clock();
        self.finish_call(moment, is_urgent);
    }

    /// `is_urgent`: whatever can be written now should not wait for the task's end.
    fn finish_call(&mut self, moment: Moment, is_urgent: bool) {
        // Offline, rendering may go on before the task is over.
        let Some(clock) = self.clock.as_ref().filter(|clock| clock.is_live()) else {
            self.pass.work.task_end = true;
            return self.pass.run(&mut self.scene, &mut self.backend, moment);
        };
        if is_urgent && !clock.moves_between_tasks {
            self.pass.run(&mut self.scene, &mut self.backend, moment);
        }
        if self.task_began.is_none() && self.pass.awaits_task_end(&self.scene) {
            self.task_began = Some(moment);
            self.backend.call_at_task_end();
        }
    }
}
