//! Every way that an instance ends.

use super::Engine;
use crate::mixer::{DECLICK, Envelope, Span};
use crate::voice::Ending;
use crate::webaudio::instance::{Cut, Instance};

impl Engine {
    pub fn stop(&mut self, slot: usize, when: f64, fade: f64) {
        self.tick();
        self.cut(slot, when, fade, None);
        self.commit();
    }

    /// Withdraws an instance, unless it has begun.
    pub fn cancel(&mut self, slot: usize) {
        self.tick();
        if self
            .instances
            .get_mut(slot)
            .is_some_and(|instance| !instance.has_reached(instance.life.start, self.now))
        {
            self.end(slot, Ending::Cancelled);
            self.commit();
        }
    }

    /// For how long `cancel` will still withdraw it: 0 or less once it has begun.
    pub fn seconds_until_start(&mut self, slot: usize) -> f64 {
        self.tick();
        match self.instances.get(slot) {
            Some(instance) if !instance.has_reached(instance.life.start, self.now) => {
                match instance.playhead.is_paused() {
                    true => f64::INFINITY,
                    false => instance.life.start - self.now,
                }
            }
            _ => 0.0,
        }
    }

    /// Stops an instance that would never end by itself, and lets a one-shot play out.
    pub fn stop_if_endless(&mut self, slot: usize) {
        let endless =
            self.instances
                .get_mut(slot)
                .is_some_and(|instance| match &instance.request {
                    Some(request) => request.patient,
                    None => instance.open_streams > 0 || instance.timeline.length.is_infinite(),
                });
        // One that is already fading out keeps its own fade.
        let stopped = |instance: &Instance| instance.cuts.iter().any(|cut| cut.thief.is_none());
        if endless && !self.instances.get(slot).is_some_and(stopped) {
            self.stop(slot, 0.0, 0.0);
        }
    }

    pub fn stream_ended(&mut self, serial: u64, failed: bool) {
        self.tick();
        let Some((slot, _)) = self
            .instances
            .iter()
            .find(|(_, each)| each.serial == serial)
        else {
            return;
        };
        let instance = &mut self.instances[slot];
        instance.open_streams = instance.open_streams.saturating_sub(1);
        instance.plan_end();
        self.ducking_is_stale = true;
        if failed {
            self.end(slot, Ending::Missing);
        } else {
            self.end_if_over(slot);
        }
        self.commit();
    }

    /// Ends everything. Returns the seconds until the output is silent and may be closed.
    pub fn fade_away(&mut self) -> f64 {
        self.tick();
        let audible = self.may_be_audible();
        for slot in 0..self.instances.bound() {
            self.end(slot, Ending::Disposed);
        }
        let soon = self.soon();
        if let Some(output) = &mut self.output {
            let mut fade = Envelope::new(1.0);
            fade.ramp(soon, if audible { DECLICK } else { 0.0 }, 0.0);
            output.exit.param.follow(&mut fade);
        }
        if audible {
            soon - self.now + DECLICK
        } else {
            0.0
        }
    }

    pub fn disconnect(&mut self) {
        if let Some(mut output) = self.output.take() {
            for tail in self.tails.drain(..) {
                tail.release(&mut output);
            }
            let _ = output.exit.node.disconnect();
        }
    }

    /// Fades an instance out from `when`, or as soon as can be.
    pub(super) fn cut(&mut self, slot: usize, when: f64, fade: f64, thief: Option<u64>) {
        let soon = self.soon();
        let Some(instance) = self.instances.get_mut(slot) else {
            return;
        };
        // Resuming delays every cut by the whole pause, of which some has already passed.
        let start = when.max(soon) - instance.playhead.paused_for(soon);
        let span = Span {
            start,
            end: start + fade.max(DECLICK),
        };
        let cut = Cut { span, thief };
        let at_once = when <= soon && fade <= DECLICK;
        let unheard = instance.request.is_none()
            && instance.life.start > start - if fade > DECLICK { 0.0 } else { 1e-9 };
        let idle = when <= soon && (instance.request.is_some() || instance.playhead.is_paused());
        if at_once || unheard || idle {
            return self.end(slot, cut.ending());
        }
        let forestalled = |other: &Cut| other.thief.is_none() && other.span.end <= span.end;
        if !instance.cuts.iter().any(forestalled) {
            instance.cuts.push(cut);
            instance.plan_end();
            if let Some(rendering) = &mut instance.rendering {
                rendering.fade_out(span, self.now);
            }
            self.ducking_is_stale = true;
        }
    }

    /// Returns whether the slot is now empty.
    pub(super) fn end_if_over(&mut self, slot: usize) -> bool {
        let Some(instance) = self.instances.get_mut(slot) else {
            return true;
        };
        let over = instance.life.end <= self.now;
        if over {
            let ending = instance.ending();
            self.end(slot, ending);
        }
        over
    }

    pub(super) fn end(&mut self, slot: usize, ending: Ending) {
        self.virtualize(slot, DECLICK);
        let Some(instance) = self.instances.remove(slot) else {
            return;
        };
        if instance.request.is_some() {
            self.waiting.retain(|&each| each != slot);
        } else {
            instance.event.running.1.update(|count| count - 1);
            self.ducking_is_stale |= instance.life.end > self.now;
        }
        if instance.has_stolen && !instance.has_reached(instance.life.start, self.now) {
            self.withdrawn_thieves.push(instance.serial);
        }
        self.stolen += u32::from(ending == Ending::Stolen);
        let had_sound = !instance.media.is_empty();
        self.dropped.count(
            ending,
            instance.was_real || !had_sound,
            instance.distance_volume > 0.0,
        );
        match ending {
            Ending::Finished => instance.handle.finish(&self.finished_name),
            other => instance.handle.finish(&other.name().into()),
        }
    }
}
