//! One sample, placed on a timeline.

use super::layout::{Findings, Layout};
use super::pace::Pace;
use super::region::Region;
use super::smoothing::PARAMETER_EASE;
use super::window::Window;
use crate::definition::BindingTarget;
use crate::event::{ClipGraph, Corners, Pick, Setting};
use crate::mixer::{Envelope, trace};
use crate::units::{AudioTime, Cents, Decibels, Seconds};

#[derive(Debug)]
pub struct Layer {
    /// No other layer of its timeline ever has the same.
    pub key: u32,
    pub node: usize,
    pub sample: usize,
    /// Endless until it is laid out.
    pub begin: Seconds,
    /// Endless for a loop or a stream.
    pub end: Seconds,
    /// The loudest that it is still to be.
    pub volume: f64,
    /// A stream has none.
    pub region: Option<Region>,
    pub pace: Pace,
    /// On the timeline, for one that ends with a section's lap. Its source loops until then.
    pub cut: Option<Box<Window>>,
    /// The cues before this unrolled place in the file have been told, or passed over.
    pub cued_until: Seconds,
    pub own_volume: f64,
    /// Its pace and its end as they would be with no Doppler shift, where that can differ.
    unshifted: Option<Box<(Pace, Seconds)>>,
}

impl Layer {
    pub fn new(key: u32, node: usize, sample: usize, layout: &Layout) -> Self {
        let region = |size| Region::of(&layout.graph.samples[sample], size);
        Self {
            key,
            node,
            sample,
            begin: Seconds::ENDLESS,
            end: Seconds::ENDLESS,
            volume: 0.0,
            region: (layout.size_of)(sample).map(region),
            pace: Pace::steady(Default::default(), 1.0),
            cut: None,
            cued_until: Seconds::ZERO,
            own_volume: 1.0,
            unshifted: None,
        }
    }

    /// It begins at `begin`, unless it already has.
    pub fn lay_out(&mut self, pick: &Pick, begin: Seconds, layout: &Layout, found: &mut Findings) {
        let is_ahead = self.begin >= layout.position;
        let has_moved = is_ahead && self.begin != begin;
        let is_over = self.end.max(self.unshifted_end()) <= layout.position;
        if !has_moved && (!layout.is_refresh || is_over) {
            return;
        }
        if is_ahead {
            self.begin = begin;
        }
        if self.begin == Seconds::ENDLESS {
            (self.end, self.unshifted) = (Seconds::ENDLESS, None);
            return;
        }
        let pitch = Cents(pick.pitch);
        let plays_once = self.region.is_some_and(|region| region.looped.is_none());
        match layout.graph.doppler.filter(|_| plays_once) {
            Some(input) => {
                let unshifted = pitch - Cents(layout.inputs[input].number.to);
                let pace = self.unshifted.as_ref().map_or(&self.pace, |each| &each.0);
                let timing = (is_ahead, has_moved || self.unshifted.is_none());
                if let Some(course) = self.new_course(pace, unshifted, timing, layout) {
                    self.unshifted = Some(Box::new(course));
                }
            }
            None => self.unshifted = None,
        }
        if let Some(course) = self.new_course(&self.pace, pitch, (is_ahead, has_moved), layout) {
            ((self.pace, self.end), found.has_changed) = (course, true);
        }
        if let (Some(lap), Some(region)) = (layout.lap, self.region) {
            let cut = lap.cut(region, self.begin, self.pace.at(lap.end).0);
            let end = cut.map_or_else(|| self.pace.position_of(region.end), |cut| cut.end());
            // Its source cannot start or stop looping once it has begun.
            if is_ahead || cut.is_some() == self.cut.is_some() {
                found.has_changed |= cut.as_ref() != self.cut.as_deref();
                (self.cut, self.end) = (cut.map(Box::new), end);
            } else if let Some(cut) = &mut self.cut {
                (cut.closes.0, self.end) = (end, end);
            }
        }
        let from = (layout.transport).time_of(if is_ahead { begin } else { layout.position });
        if has_moved {
            self.cued_until = self.pace.at(layout.position).0;
        }

        let (graph, mut loudest) = (layout.graph, 0.0);
        self.own_volume = Decibels(pick.gain).volume();
        let corners = self.corners(BindingTarget::Volume, graph, layout.inputs, from);
        corners.visit(&mut |time| {
            let volume = self.volume_at(graph, layout.inputs, time);
            loudest = if volume > loudest { volume } else { loudest };
            true
        });
        found.has_changed |= (loudest > 0.0) != (self.volume > 0.0);
        self.volume = loudest;
    }

    /// Where it would end with no Doppler shift, which is when what follows it begins.
    pub fn unshifted_end(&self) -> Seconds {
        self.unshifted.as_ref().map_or(self.end, |each| each.1)
    }

    /// What takes the place of `old`, and the end that follows from it. `None` if nothing changes.
    fn new_course(
        &self,
        old: &Pace,
        pitch: Cents,
        (is_ahead, has_moved): (bool, bool),
        layout: &Layout,
    ) -> Option<(Pace, Seconds)> {
        let start = self.region.map_or(Seconds::ZERO, |region| region.start);
        let (anchor, rate) = match old.at(layout.position) {
            _ if is_ahead => ((self.begin, start), None),
            (file_time, rate) => ((layout.position, file_time), Some(rate)),
        };
        let pace = self.pace_from(anchor, rate, pitch, layout);
        let is_as_before =
            pace.ramp.is_empty() && old.is_steady_from(anchor.0) && pace.rate == old.at(anchor.0).1;
        let end = match self.region {
            Some(region) if region.looped.is_none() => pace.position_of(region.end),
            _ => Seconds::ENDLESS,
        };
        (has_moved || !is_as_before).then_some((pace, end))
    }

    pub fn is_bound(&self, target: BindingTarget, graph: &ClipGraph) -> bool {
        let bindings = &graph.nodes[self.node].above.bindings;
        (bindings.iter()).any(|&each| graph.bindings[each].target == target)
    }

    pub fn volume_at(&self, graph: &ClipGraph, inputs: &[Setting], time: AudioTime) -> f64 {
        graph.bound(
            self.node,
            BindingTarget::Volume,
            self.own_volume,
            (inputs, time),
        )
    }

    pub fn corners(
        &self,
        target: BindingTarget,
        graph: &ClipGraph,
        inputs: &[Setting],
        from: AudioTime,
    ) -> Corners {
        let mut corners = Corners::after(from);
        for &index in &graph.nodes[self.node].above.bindings {
            let binding = &graph.bindings[index];
            if binding.target == target {
                corners.add_curve(&inputs[binding.input].number, &binding.curve);
            }
        }
        corners
    }

    /// `present_rate` is what a layer that is sounding has to ease away from.
    fn pace_from(
        &self,
        anchor: (Seconds, Seconds),
        present_rate: Option<f64>,
        own_pitch: Cents,
        layout: &Layout,
    ) -> Pace {
        let (&Layout { graph, inputs, .. }, target) = (layout, BindingTarget::Pitch);
        let rate_at = |time| {
            let pitch = graph.bound(
                self.node,
                target,
                (own_pitch + layout.pitch).0,
                (inputs, time),
            );
            // A source's rate is 32-bit; lengths must be worked out from the very same number.
            f64::from(Cents(pitch).rate() as f32)
        };
        let from = layout.transport.time_of(anchor.0);
        let mut pace = Pace::steady(anchor, rate_at(from));
        if self.is_bound(target, graph) {
            pace.rate = present_rate.unwrap_or(pace.rate);
            let mut rates = Envelope::starting(from, pace.rate);
            let line = trace(&self.corners(target, graph, inputs, from), &rate_at);
            rates.follow(&line, PARAMETER_EASE);
            if let points @ [_, _, ..] = rates.points() {
                for point in points {
                    let position = layout.transport.position_at(point.time);
                    pace.ramp.push((position.max(anchor.0), point.value));
                }
            }
        }
        pace
    }
}
