//! The calls by which an arrangement is played and steered.

use std::cell::RefCell;
use std::rc::Rc;

use super::Scheduler;
use crate::definition::{Clip, EventDescription, SilenceAudioClip};
use crate::error::Result;
use crate::playback::arrangement::{Arranged, Arrangement, Prospect};
use crate::playback::backend::Backend;
use crate::playback::event::CompiledEvent;
use crate::playback::id::InstanceId;
use crate::playback::parts;
use crate::playback::play::route;
use crate::units::{AudioTime, Seconds};

impl<B: Backend> Scheduler<B> {
    /// As `compile`, for an event that must join others to the sample. None of it is streamed.
    pub fn compile_joined(&mut self, description: EventDescription) -> CompiledEvent<B> {
        CompiledEvent::new(description, true, &self.backend, &mut self.groups)
    }

    /// An event to be played once, whose instance leads the arrangement. It has the id, the bus and
    /// the priority of the arrangement's opening.
    pub fn compile_lead(
        &mut self,
        arrangement: Rc<RefCell<dyn Arrangement<CompiledEvent<B>>>>,
    ) -> Result<CompiledEvent<B>> {
        let (opening, duration) = (arrangement.borrow().opening(), Seconds::ENDLESS);
        self.check_route(&opening)?;
        let like = &opening.description;
        let mut lead = self.compile_joined(EventDescription {
            bus_id: like.bus_id.clone(),
            priority: like.priority,
            ..EventDescription::new(
                like.id.clone(),
                Clip::Silence(SilenceAudioClip { duration }),
            )
        });
        let placed = RefCell::default();
        (lead.arranged, lead.has_cues) = (
            Some(Arranged {
                arrangement,
                placed,
            }),
            true,
        );
        Ok(lead)
    }

    /// Whether the mixer has the buses that an event needs.
    pub fn check_route(&self, event: &CompiledEvent<B>) -> Result<()> {
        route(&event.description, &self.scene.mixer).map(drop)
    }

    /// Begins to load an event's files.
    pub fn load(&self, event: &CompiledEvent<B>) {
        if self.clock.is_some() {
            event.load(&self.backend, true);
        }
    }

    /// Lets `change` steer the arrangement that this instance leads, and then follows its new plan.
    /// `change` gives a position, and this the time at which that will be reached.
    pub fn steer(
        &mut self,
        id: InstanceId,
        change: &mut dyn FnMut(&Prospect<CompiledEvent<B>>) -> Option<Seconds>,
    ) -> Option<AudioTime> {
        let moment = self.read_clock();
        let time = parts::with_prospect(&self.scene, &self.backend, id, moment, |prospect| {
            Some(prospect.transport.time_of(change(prospect)?))
        });
        self.scene.roster.touch(id);
        self.finish_call(moment, true);
        time?
    }

    /// The moment, as an event's bus has it, of what is leaving the speakers.
    pub fn heard_time_of(&self, event: &CompiledEvent<B>) -> (AudioTime, Seconds) {
        let mixer = &self.scene.mixer;
        let bus = mixer.index_of(&event.description.bus_id);
        let delay = bus.map_or(Seconds::ZERO, |bus| mixer.buses[bus].delay);
        (self.heard_time() - delay, delay)
    }
}
