use std::rc::Rc;

use crate::data::Fault;
use crate::definition::{Clip, EventDescription, Next, RepeatContainerAudioClip, Routes, Score};
use crate::playback::{Backend, CompiledEvent, Scheduler};
use crate::units::Seconds;

/// A score as one engine plays it. `Event` is a compiled event.
pub struct CompiledScore<Event> {
    pub score: Score,
    pub routes: Routes,
    pub sections: Vec<CompiledSection<Event>>,
}

pub struct CompiledSection<Event> {
    /// Its clip, repeated at the length of a lap.
    pub event: Rc<Event>,
    pub grid: Grid,
    pub pickup: Seconds,
    pub then: Then,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Then {
    Again,
    End,
    Section(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    pub beat: Seconds,
    pub beats_per_bar: u32,
    pub bars: u32,
}

impl Grid {
    pub fn beats_per_lap(self) -> u32 {
        self.bars * self.beats_per_bar
    }

    pub fn lap(self) -> Seconds {
        self.beat * f64::from(self.beats_per_lap())
    }

    /// The bar within its lap, and the beat within that, of a count of beats.
    pub fn bar_and_beat(self, beats: u32) -> (u32, u32) {
        (
            beats / self.beats_per_bar % self.bars,
            beats % self.beats_per_bar,
        )
    }
}

impl<B: Backend> CompiledScore<CompiledEvent<B>> {
    /// `score` has passed its checks.
    pub fn new(score: Score, scheduler: &mut Scheduler<B>) -> Result<Self, Fault> {
        let mut sections = Vec::new();
        for (_, section) in &score.sections.0 {
            let grid = Grid {
                beat: Seconds(60.0 / section.bpm.unwrap_or(score.bpm)),
                beats_per_bar: section.beats_per_bar.unwrap_or(score.beats_per_bar),
                bars: section.bars,
            };
            let clip = Clip::Repeat(RepeatContainerAudioClip {
                child: Box::new(section.clip.clone()),
                interval: Some(grid.lap()),
                ..Default::default()
            });
            sections.push(CompiledSection {
                event: Rc::new(scheduler.compile_joined(EventDescription {
                    bus_id: score.bus_id.clone(),
                    priority: score.priority,
                    bindings: score.bindings.clone(),
                    ..EventDescription::new(score.id.clone(), clip)
                })),
                grid,
                pickup: section.pickup,
                then: match &section.next {
                    Next::Again => Then::Again,
                    Next::End => Then::End,
                    Next::Section(name) => Then::Section(score.find("next", name)?),
                },
            });
        }
        Ok(Self {
            routes: score.routes()?,
            score,
            sections,
        })
    }
}
