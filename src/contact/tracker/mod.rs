//! Follows playing clips and reports each contact once, early if asked, with its exact time.

mod blend;
mod frame_clock;
mod lane;
mod step;

use blend::{Name, Room};
pub use frame_clock::Frame;
use frame_clock::FrameClock;
pub use lane::Playhead;
use lane::{Lane, Mark};
use step::{State, Step, Verdict};

use super::crossing::{insert_in_order, sign};
use super::markup::Contact;

/// Bounds the work when a clip is far shorter than the look-ahead.
const MAX_LAPS_AHEAD: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Announcement {
    pub id: u32,
    pub lane: usize,
    /// Index into the lane's contacts.
    pub contact: usize,
    /// The summed weight of the lanes that share its name.
    pub weight: f64,
    /// It lies ahead, so a later report will settle or withdraw it.
    pub early: bool,
}

/// What one frame has to tell.
#[derive(Debug, Default)]
pub struct Report {
    /// Early announcements that no longer hold.
    pub withdrawn: Vec<u32>,
    /// Early announcements that can no longer be withdrawn.
    pub settled: Vec<u32>,
    /// In order, each with its time in milliseconds.
    pub announced: Vec<(f64, Announcement)>,
}

#[derive(Debug, Default)]
pub struct Tracker {
    min_weight: f64,
    clock: FrameClock,
    lanes: Vec<Lane>,
    playing: Vec<usize>,
    names: Vec<Name>,
    /// Contacts that are announced and still ahead, or recent enough to be doubled.
    steps: Vec<Step>,
    last_id: u32,
    report: Report,
}

impl Tracker {
    pub fn new(min_weight: f64) -> Self {
        Self {
            min_weight,
            ..Self::default()
        }
    }

    /// Makes room for one playhead on a clip with these contacts, and gives its number.
    pub fn add_lane(&mut self, contacts: &[Contact]) -> usize {
        let mut marks = Vec::new();
        for (contact, Contact { name, phase, .. }) in contacts.iter().enumerate() {
            let known = self.names.iter().position(|known| known.text == *name);
            let name = known.unwrap_or_else(|| {
                self.names.push(Name::new(name));
                self.names.len() - 1
            });
            let phase = *phase;
            marks.push(Mark {
                phase,
                contact,
                name,
            });
        }
        self.lanes.push(Lane::new(marks));
        self.lanes.len() - 1
    }

    /// Forgets where the playheads were, so that the next frame is not a movement from there.
    pub fn resync(&mut self) {
        for lane in &mut self.lanes {
            lane.known = false;
        }
    }

    /// Says whether the sound of an early announcement has begun, which is otherwise guessed from
    /// the look-ahead. Until it has, the announcement is withdrawn if its contact moves.
    pub fn set_begun(&mut self, id: u32, begun: bool) {
        for step in &mut self.steps {
            if step.state == State::Announced(id) {
                step.begun = Some(begun);
            }
        }
    }

    /// `look_ahead` is in seconds. A lane with no playhead is not playing.
    pub fn update(&mut self, playheads: &[Playhead], frame: Frame, look_ahead: f64) -> &Report {
        self.report.withdrawn.clear();
        self.report.settled.clear();
        self.report.announced.clear();
        self.clock.tick(frame);
        self.advance(playheads);
        blend::elect(&mut self.names, &self.lanes, &self.playing);

        let horizon = look_ahead * 1000.0;
        self.review(horizon);
        for place in 0..self.playing.len() {
            self.scan(self.playing[place], horizon);
        }
        &self.report
    }

    /// The lanes that had a say in `announcement`, with their weights.
    pub fn shares(&self, announcement: &Announcement) -> impl Iterator<Item = (usize, f64)> {
        let name = self.lanes[announcement.lane].marks[announcement.contact].name;
        self.playing.iter().filter_map(move |&index| {
            let lane = &self.lanes[index];
            (lane.weight > 0.0 && lane.names.contains(&name)).then_some((index, lane.weight))
        })
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    fn advance(&mut self, playheads: &[Playhead]) {
        for &index in &self.playing {
            self.lanes[index].present = false;
        }
        let before = self.playing.len();
        for playhead in playheads {
            let sane = (playhead.phase + playhead.travel.unwrap_or(0.0)).is_finite();
            if let Some(lane) = self.lanes.get_mut(playhead.lane).filter(|_| sane) {
                lane.advance(playhead, self.clock.step);
                self.playing.push(playhead.lane);
            }
        }
        for &index in &self.playing[..before] {
            let lane = &mut self.lanes[index];
            lane.known &= lane.present;
        }
        self.playing.copy_within(before.., 0);
        self.playing.truncate(self.playing.len() - before);
    }

    #[inline]
    fn audible(&self, weight: f64) -> bool {
        weight > 0.0 && weight >= self.min_weight
    }

    /// A one-off clip gets no second chance at its contacts, so it does not wait to lead.
    fn fires_anyway(&self, lane: &Lane) -> bool {
        lane.is_one_off() && lane.rate != 0.0 && (lane.fading_in || self.audible(lane.weight))
    }

    /// Checks what was announced against what the playheads have done since.
    fn review(&mut self, horizon: f64) {
        let mut index = 0;
        while let Some(&step) = self.steps.get(index) {
            let (lane, name) = (&self.lanes[step.lane], &self.names[step.mark.name]);
            let heard = self.audible(name.weight) || self.fires_anyway(lane);
            // Only a one-off's contact can have come to double a step that is already announced.
            let displaced = matches!(step.state, State::Announced(_))
                && self.doubles(step.lane, step.mark.name, step.due, step.room);
            let relieved = displaced || heard && name.leader != Some(step.lane);
            let verdict = step.judge(lane, heard && !displaced, relieved, &self.clock, horizon);
            match (verdict, step.state) {
                (Verdict::Settle, State::Announced(id)) => self.report.settled.push(id),
                (Verdict::Abandon | Verdict::Forget, State::Announced(id)) => {
                    self.report.withdrawn.push(id);
                }
                _ => {}
            }
            if step.is_left_behind(lane) {
                self.steps[index].lap = f64::NAN;
            }
            match verdict {
                Verdict::Keep => {}
                Verdict::Settle if step.state == State::Muted => {
                    self.steps[index].state = State::Skipped;
                }
                Verdict::Settle => self.steps[index].state = State::Past,
                Verdict::Abandon => {
                    self.steps[index].state = State::Past;
                    self.steps[index].lap = f64::NAN;
                }
                Verdict::Forget => {
                    self.steps.remove(index);
                    continue;
                }
            }
            index += 1;
        }
        if !self.report.withdrawn.is_empty() {
            // What they doubled may be gone.
            self.steps.retain(|step| step.state != State::Muted);
        }
    }

    /// Announces the contacts of one lane: those just passed, and those within the horizon.
    fn scan(&mut self, index: usize, horizon: f64) {
        if let Some((mark, time)) = self.lanes[index].missed {
            self.catch_up(index, mark, time);
        }
        for place in 0..self.lanes[index].marks.len() {
            let lane = &self.lanes[index];
            let mark = lane.marks[place];
            let name = &self.names[mark.name];
            let leads = self.fires_anyway(lane)
                || name.leader == Some(index) && self.audible(name.moving_weight);

            if lane.sweep.reaches(mark.phase).is_some() {
                let (lap, ago) = self.latest_crossing(lane, mark.phase);
                if leads {
                    let span = self.clock.span * ago / self.clock.step;
                    self.offer(index, mark, lap, -ago, self.clock.now - span);
                } else {
                    self.lanes[index].missed = Some((place, self.clock.time - ago));
                }
            }
            if !leads || horizon <= 0.0 {
                continue;
            }
            let mut lap = self.lanes[index].next_lap(mark.phase);
            for _ in 0..MAX_LAPS_AHEAD {
                let lane = &self.lanes[index];
                let wait = lane.offset(mark.phase, lap) / lane.rate;
                let lead = wait * self.clock.pace;
                if lead > horizon || lane.ends_before(mark.phase, lap) {
                    break;
                }
                let next = lap + sign(lane.rate);
                self.offer(index, mark, lap, wait, self.clock.now + lead);
                lap = next;
            }
        }
    }

    /// The lap on which this frame last crossed `phase`, and how many game seconds ago.
    fn latest_crossing(&self, lane: &Lane, phase: f64) -> (f64, f64) {
        let sweep = lane.sweep;
        let lap = lane.next_lap(phase) - sweep.direction;
        let mut ago = -lane.offset(phase, lap) / lane.rate;
        if lane.remaining <= 0.0 {
            // It stood at its end for the rest of the frame.
            ago += self.clock.step - (sweep.laps + sweep.to - sweep.from) / lane.rate;
        }
        (lap, ago.max(0.0))
    }

    /// A new leader may have just passed the step that the old one was about to take.
    fn catch_up(&mut self, index: usize, place: usize, time: f64) {
        let lane = &self.lanes[index];
        let mark = lane.marks[place];
        let name = &self.names[mark.name];
        if name.leader != Some(index) {
            return;
        }
        let room = Room::around(lane, mark.name);
        if name.handed_over
            && self.audible(name.moving_weight)
            && self.clock.time - time < room.other_name
            && !self.doubles(index, mark.name, time, room)
        {
            let lap = lane.next_lap(mark.phase) - sign(lane.rate);
            self.offer(index, mark, lap, 0.0, self.clock.now);
        }
        self.lanes[index].missed = None;
    }

    /// Announces one pass of a mark, `wait` game seconds from now, unless that is already done.
    fn offer(&mut self, lane: usize, mark: Mark, lap: f64, wait: f64, time: f64) {
        let direction = sign(self.lanes[lane].rate);
        let taken = |step: &Step| step.lane == lane && step.mark.phase == mark.phase;
        let same_pass = |step: &Step| step.mark.contact == mark.contact && step.lap == lap;
        if self.steps.iter().any(|step| taken(step) && same_pass(step)) {
            return;
        }
        let room = Room::around(&self.lanes[lane], mark.name);
        let (due, early) = (self.clock.time + wait, wait > 0.0);
        let state = if self.doubles(lane, mark.name, due, room) {
            if early { State::Muted } else { State::Skipped }
        } else {
            self.last_id = self.last_id.wrapping_add(1);
            let announcement = Announcement {
                id: self.last_id,
                lane,
                contact: mark.contact,
                weight: self.names[mark.name].weight,
                early,
            };
            insert_in_order(&mut self.report.announced, time, announcement);
            if early {
                State::Announced(self.last_id)
            } else {
                State::Past
            }
        };
        self.steps.push(Step {
            lane,
            mark,
            lap,
            direction,
            due,
            time,
            room,
            state,
            begun: None,
        });
    }

    /// Whether another gait has a step so near `due` that the two would sound like a stumble.
    /// A one-off never gives way to a loop.
    fn doubles(&self, lane: usize, name: usize, due: f64, room: Room) -> bool {
        self.steps.iter().any(|step| {
            let room = if step.mark.name == name {
                room.same_name.min(step.room.same_name)
            } else {
                room.other_name.min(step.room.other_name)
            };
            step.lane != lane
                && step.sounds()
                && (self.lanes[step.lane].is_one_off() || !self.lanes[lane].is_one_off())
                && (step.due - due).abs() < room
                && self.lanes[step.lane].names.contains(&name)
                && self.lanes[lane].names.contains(&step.mark.name)
        })
    }
}
