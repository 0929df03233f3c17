//! The calls that a game makes on music that is playing.

use std::cell::RefCell;
use std::rc::Rc;

use super::compiled::CompiledScore;
use super::heard::{Beat, Place};
use super::performance::{Opening, Performance};
use super::visit::HAIR;
use crate::data::Fault;
use crate::definition::{CIRCLE, On, Transition, check};
use crate::error::Result;
use crate::playback::{Backend, CompiledEvent, InstanceId, Scheduler};
use crate::units::{AudioTime, Cents, Seconds};

/// Each `id` is that of the instance which was played from `lead`, and `until` is when that ended.
pub struct Music<B: Backend> {
    pub lead: Rc<CompiledEvent<B>>,
    performance: Rc<RefCell<Performance<CompiledEvent<B>>>>,
}

/// All that it takes to go on from where the music is heard to be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Saved {
    pub opening: Opening,
    /// A section that has been asked for, and not reached.
    pub destination: Option<usize>,
    pub is_on_bridge: bool,
}

impl<B: Backend + 'static> Music<B> {
    /// Begins to load all of the score's files, the opening's first.
    pub fn new(
        scheduler: &mut Scheduler<B>,
        score: Rc<CompiledScore<CompiledEvent<B>>>,
        opening: Opening,
    ) -> Result<Self> {
        let performance = Rc::new(RefCell::new(Performance::new(score.clone(), opening)));
        let lead = Rc::new(scheduler.compile_lead(performance.clone())?);
        for section in [&score.sections[opening.section]]
            .into_iter()
            .chain(&score.sections)
        {
            scheduler.load(&section.event);
        }
        Ok(Self { lead, performance })
    }

    /// `asked.to` is the section. Returns the time of the change, or `None` once the music is over.
    pub fn go_to(
        &self,
        scheduler: &mut Scheduler<B>,
        id: InstanceId,
        asked: Transition,
    ) -> std::result::Result<Option<AudioTime>, Fault> {
        let score = self.performance.borrow().score.clone();
        let to = (score
            .score
            .find("", asked.to.as_deref().unwrap_or_default()))?;
        let via = score.score.find_any("via", &asked.via)?;
        for from in (0..score.sections.len()).filter(|&from| via.is_some() && from != to) {
            check::require(
                score.routes.add_way(from, via, to, &mut Vec::new()),
                "via",
                CIRCLE,
            )?;
        }
        let mut asked = Some(asked);
        Ok(scheduler.steer(id, &mut |prospect| {
            (self.performance.borrow_mut()).go_to((to, via), asked.take()?, prospect)
        }))
    }

    /// Returns the time of its attack.
    pub fn stinger(
        &self,
        scheduler: &mut Scheduler<B>,
        id: InstanceId,
        (event, on): (&Rc<CompiledEvent<B>>, On),
    ) -> Result<Option<AudioTime>> {
        scheduler.check_route(event)?;
        let mut pre_roll = Seconds::ZERO;
        for node in event
            .graph
            .nodes
            .iter()
            .filter(|node| node.samples.len() == 1)
        {
            let rate = Cents(node.above.pitch.0).rate();
            pre_roll = pre_roll.max(event.graph.samples[node.samples.start].attack / rate);
        }
        Ok(scheduler.steer(id, &mut |prospect| {
            (self.performance.borrow_mut()).add_stinger((event.clone(), pre_roll), on, prospect)
        }))
    }

    pub fn next(&self, scheduler: &mut Scheduler<B>, id: InstanceId, on: On) -> Option<AudioTime> {
        scheduler.steer(id, &mut |prospect| {
            (self.performance.borrow_mut()).next(on, Seconds::ZERO, prospect)
        })
    }

    /// As it is being heard.
    pub fn place(&self, scheduler: &Scheduler<B>, until: AudioTime) -> Place {
        let (performance, (index, position)) =
            (self.performance.borrow(), self.heard(scheduler, until));
        Place::of(&performance.visits[index], position)
    }

    pub fn save(&self, scheduler: &Scheduler<B>, until: AudioTime) -> Saved {
        let (performance, (index, position)) =
            (self.performance.borrow(), self.heard(scheduler, until));
        let visit = &performance.visits[index];
        let (whole, phase) = visit.beats_at(position);
        Saved {
            opening: Opening {
                section: visit.section,
                seed: performance.seed,
                resumes: Some((visit.number, f64::from(whole) + phase)),
            },
            destination: performance.destination_from(visit),
            is_on_bridge: !visit.way.is_empty(),
        }
    }

    /// The next beat that has been heard and not yet taken, with the time at which it left the mixer.
    pub fn take_beat(&self, scheduler: &Scheduler<B>, until: AudioTime) -> Option<Beat> {
        let (time, delay) = scheduler.heard_time_of(&self.lead);
        let Performance { heard, visits, .. } = &mut *self.performance.borrow_mut();
        let beat = heard.take_beat(visits, time.min(until))?;
        Some(Beat {
            time: beat.time + delay,
            ..beat
        })
    }

    /// The index of the visit that is being heard, and the position.
    fn heard(&self, scheduler: &Scheduler<B>, until: AudioTime) -> (usize, Seconds) {
        let performance = self.performance.borrow();
        let position = performance
            .heard
            .position_at(scheduler.heard_time_of(&self.lead).0.min(until));
        // Its tail belongs to its last beat.
        let end = performance.visits[performance.visits.len() - 1].end - HAIR * 4.0;
        let position = position.min(end);
        (performance.visit_at(position + HAIR), position)
    }
}
