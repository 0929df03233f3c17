//! Tells of each cue once, as a sound passes it.

use super::backend::{Files, Observer};
use super::cut::NEARLY;
use super::layer::Layer;
use super::phrase::Met;
use super::sound::Sound;
use crate::definition::{Cue, SampleAudioClip};
use crate::units::{AudioTime, Seconds};

/// After a long stall, a short loop tells of one cue no more often than this.
const MOST_REPEATS: f64 = 1000.0;

impl<B: Files> Sound<B> {
    /// Passes the cues that lie before `position`, and tells of them if they are `heard`. Call it
    /// before each change of pace, which forgets when the past was.
    pub fn pass_cues(&mut self, position: Seconds, heard: bool) {
        if !self.play.controls.wants_cues || self.is_starting() {
            return;
        }
        let (graph, transport) = (&self.play.event.graph, self.transport);
        self.timeline.phrase.walk(&mut |met| {
            if let Met::Layer(layer) = met {
                let (sample, mut looped) = (&graph.samples[layer.sample], None);
                if let Some((_, duration)) = self.media.stream_place(layer.sample) {
                    looped = sample.looping.then_some((Seconds::ZERO, duration));
                }
                pass(layer, sample, looped, position, &mut |cue, position| {
                    let time = transport.time + (position - transport.position) / transport.rate;
                    if heard {
                        self.play.observer.cue(cue, time);
                    }
                });
            }
            true
        });
    }

    pub fn tell_cues(&mut self, until: AudioTime) {
        let until = (until - self.paused_for(until)).min(self.life.end);
        // So that rounding cannot lose a cue at the very end.
        let margin = Seconds(if until == self.life.end { 1e-9 } else { 0.0 });
        if until > self.life.start {
            self.pass_cues(self.transport.position_at(until) + margin, true);
        }
    }

    /// A stream keeps its own time, so its layer is set by it.
    pub fn follow_streams(&mut self, now: AudioTime) {
        let position = self.transport.position_at(now - self.paused_for(now));
        self.timeline.phrase.walk(&mut |met| {
            if let Met::Layer(layer) = met
                && let Some((place, _)) = self.media.stream_place(layer.sample)
            {
                layer.pace.anchor.1 = layer.pace.anchor.1 + (place - layer.pace.at(position).0);
            }
            false
        });
    }
}

fn pass(
    layer: &mut Layer,
    sample: &SampleAudioClip,
    stream_loop: Option<(Seconds, Seconds)>,
    position: Seconds,
    tell: &mut dyn FnMut(&Cue, Seconds),
) {
    if layer.begin >= position {
        return;
    }
    // A loop that is cut must not tell of its start again, just as the next lap does.
    let cut = (layer.cut.as_ref()).filter(|_| sample.looping);
    let position = cut.map_or(position, |cut| position.min(cut.closes.0 - NEARLY));
    let from = layer.cued_until;
    layer.cued_until = from.max(layer.pace.at(position).0);
    for cue in sample.cues() {
        let (mut place, mut lap) = (cue.time, Seconds::ENDLESS);
        let mut looped = stream_loop;
        if let Some(region) = layer.region {
            (place, looped) = (place.max(region.start).min(region.end), region.looped);
        }
        if let Some((start, end)) = looped.filter(|&(start, end)| place >= start && end > start) {
            lap = end - start;
            let skipped =
                ((layer.cued_until - place) / lap - MOST_REPEATS).max((from - place) / lap);
            place = place + lap * skipped.ceil().max(0.0);
        }
        while place < layer.cued_until {
            if place >= from {
                tell(cue, layer.pace.position_of(place));
            }
            place = place + lap;
        }
    }
}
