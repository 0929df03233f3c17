//! The nodes that a voice has only if its instance needs them, and what each is set to.

use super::backend::{Control, Files};
use super::sound::Sound;
use crate::definition::{BindingTarget, PanningModel};
use crate::event::{Bound, Corners};
use crate::units::{AudioTime, Hertz, quarter_sine};

const HIGHEST_CUTOFF: f64 = 96_000.0;
/// Where occlusion's filter starts from: one this high does nothing at the usual sample rates.
const OPEN_CUTOFF: f64 = 24_000.0;
const LOWEST_CUTOFF: f64 = 0.01;

impl<B: Files> Sound<B> {
    /// In the order in which sound passes through them.
    pub fn needed_controls(&self) -> Vec<Control> {
        let (own, mut controls) = (&self.play.controls, Vec::new());
        let is_bound = |target| {
            self.event_bindings()
                .iter()
                .any(|each| each.target == target)
        };
        for (control, is_needed) in [
            (
                Control::Lowpass,
                self.is_filtered() || is_bound(BindingTarget::Lowpass),
            ),
            (Control::Highpass, is_bound(BindingTarget::Highpass)),
            (
                Control::Pan,
                self.can_pan() && (own.pan.is_some() || is_bound(BindingTarget::Pan)),
            ),
        ] {
            if is_needed {
                controls.push(control);
            }
        }
        if !controls.is_empty()
            || own.has_faded
            || own.is_muffled
            || own.window.is_some()
            || own.fades_in()
            || is_bound(BindingTarget::Volume)
        {
            controls.insert(0, Control::Volume);
        }
        for send in &own.sends {
            if !controls.contains(&Control::Send(send.bus.index)) {
                controls.push(Control::Send(send.bus.index));
            }
        }
        controls
    }

    pub fn control_at(&self, control: Control, time: AudioTime) -> f64 {
        let own = &self.play.controls;
        let cutoff = |hertz: f64| {
            Hertz(hertz.clamp(LOWEST_CUTOFF, HIGHEST_CUTOFF))
                .as_pitch()
                .0
        };
        match control {
            Control::Volume => {
                // A panner moves one side into the other, where they add. This keeps the power.
                let moved = quarter_sine(self.control_at(Control::Pan, time).abs());
                let volume = if own.has_faded {
                    own.volume.value_at(time)
                } else {
                    1.0
                };
                let volume = volume * own.fade_in.value_at(time) / (1.0 + moved).sqrt();
                let position = self.transport.position_at(time);
                let framed = own.window.map_or(1.0, |window| window.volume_at(position));
                let volume = volume * framed * self.occlusion_volume(time);
                self.bound(BindingTarget::Volume, volume, time)
            }
            Control::Lowpass => {
                let bound = cutoff(self.bound(BindingTarget::Lowpass, HIGHEST_CUTOFF, time));
                let (open, closed) = (
                    cutoff(OPEN_CUTOFF),
                    cutoff(self.play.event.occlusion.lowpass.0),
                );
                match open + (closed - open) * own.occlusion.value_at(time) {
                    occluded if self.is_filtered() && occluded < bound => occluded,
                    _ => bound,
                }
            }
            Control::Highpass => cutoff(self.bound(BindingTarget::Highpass, 0.0, time)),
            Control::Pan if self.can_pan() => {
                (self.bound(BindingTarget::Pan, own.pan.unwrap_or(0.0), time)).clamp(-1.0, 1.0)
            }
            Control::Pan => 0.0,
            Control::Send(bus) => {
                let (mut level, mut player_volume) = (1.0, 1.0);
                for send in own.sends.iter().filter(|send| send.bus.index == bus) {
                    level = self.event_bindings()[send.binding].combine(level, &self.inputs, time);
                    player_volume = send.volume;
                }
                level * player_volume
            }
        }
    }

    /// Where any control changes course. With `all`, where its loudness does: its clips' bindings
    /// count then, and its window does not.
    pub fn corners(&self, from: AudioTime, all: bool) -> Corners {
        let mut corners = Corners::after(from);
        corners.add_glide(&self.play.controls.volume);
        corners.add_glide(&self.play.controls.fade_in);
        corners.add_glide(&self.play.controls.occlusion);
        if let Some(window) = self.play.controls.window.filter(|_| !all) {
            for position in window.corners() {
                let time = self.transport.time_of(position);
                if time < AudioTime::NEVER {
                    corners.add(time);
                }
            }
        }
        for binding in if all {
            &self.play.event.graph.bindings
        } else {
            self.event_bindings()
        } {
            corners.add_curve(&self.inputs[binding.input].number, &binding.curve);
        }
        corners
    }

    /// `own`, with what the event's bindings of `target` make of it.
    pub fn bound(&self, target: BindingTarget, own: f64, time: AudioTime) -> f64 {
        let bindings = self
            .event_bindings()
            .iter()
            .filter(|each| each.target == target);
        bindings.fold(own, |value, each| each.combine(value, &self.inputs, time))
    }

    pub fn event_bindings(&self) -> &[Bound] {
        let graph = &self.play.event.graph;
        &graph.bindings[..graph.event_bindings]
    }

    fn is_filtered(&self) -> bool {
        self.play.controls.is_muffled && self.play.event.occlusion.filters()
    }

    fn can_pan(&self) -> bool {
        self.play.panning() == PanningModel::None
    }
}
