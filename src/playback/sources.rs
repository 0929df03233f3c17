//! The sources of one voice, made as its layers come within the horizon.

use super::backend::{Moment, Nodes, SourcePlan};
use super::outlook::Outlook;
use super::pieces::Stretch;
use super::smoothing::PARAMETER_EASE;
use super::sound::Sound;
use crate::definition::BindingTarget;
use crate::mixer::{Envelope, Point};
use crate::units::{AudioTime, Seconds};

/// A sound of no more clips than this is scheduled whole, so that no stall can interrupt it.
const FEW_LAYERS: usize = 16;

pub struct Sources<B: Nodes> {
    /// In order of key.
    started: Vec<Source<B>>,
    voice_start: AudioTime,
    /// Nothing that is not scheduled begins before this.
    scheduled_until: AudioTime,
    /// When all have played out, or have been told to stop.
    end: AudioTime,
    /// The sum of the sound's revisions, when they were last in step with it.
    revision: Option<u32>,
}

struct Source<B: Nodes> {
    node: B::Source,
    /// Its stretch's.
    key: (u32, u32),
    /// Whether it takes over from the piece before it.
    fades_in: bool,
    when: AudioTime,
    until: AudioTime,
    rate: f64,
    /// Whether its layer is still where it was started.
    is_wanted: bool,
    /// Only where they can change.
    levels: Option<Envelope>,
    rates: Option<Envelope>,
}

impl<B: Nodes> Sources<B> {
    pub fn new(voice_start: AudioTime) -> Self {
        Self {
            started: Vec::new(),
            voice_start,
            scheduled_until: voice_start,
            end: AudioTime::NEVER,
            revision: None,
        }
    }

    pub fn have_fallen_behind(&self, moment: Moment) -> bool {
        self.scheduled_until < moment.soon
    }

    /// Keeps each source in step with its layer from `soon` on, gives one to each layer that
    /// begins within the horizon, and closes those that are over.
    pub fn follow(
        &mut self,
        sound: &Sound<B>,
        strip: &B::Strip,
        backend: &mut B,
        outlook: &Outlook,
    ) {
        let (timeline, moment) = (&sound.timeline, outlook.moment);
        let is_long = timeline.phrase.resolution.picks.len() > FEW_LAYERS
            || sound.play.event.graph.has_repeat
            || sound.play.event.has_pieces;
        let horizon = if is_long {
            outlook.horizon
        } else {
            AudioTime::NEVER
        };
        let revision = sound.revision.wrapping_add(sound.settings_revision);
        let known = self.revision.replace(revision);
        let has_changed = known != Some(revision);
        if !has_changed
            && (self.scheduled_until > horizon || self.scheduled_until == AudioTime::NEVER)
        {
            return;
        }
        let from = known.map_or(self.voice_start, |_| self.voice_start.max(moment.soon));
        if known.is_some() {
            self.keep_up(sound, has_changed, backend, outlook);
            self.close_unwanted(strip, backend, outlook);
        }
        let unplanned = timeline
            .unplanned_from
            .map(|position| sound.time_of(position));
        // A repeat with more laps than there is room for must not renew its voice on every pass.
        self.scheduled_until = unplanned.map_or(AudioTime::NEVER, |time| time.max(from));
        let (position, stopped_at) = (sound.transport.position_at(from), sound.last_start());
        let last = sound.transport.position_at(outlook.last);
        sound.each_stretch((position, last), &mut |stretch| {
            let when = sound.time_of(stretch.begin).max(from);
            let is_over = stretch.end <= position.max(stretch.begin);
            let is_stopped = when >= stopped_at && stretch.layer.begin >= position;
            let Err(place) = self.search(stretch.key()) else {
                return;
            };
            if is_over || is_stopped {
                return;
            }
            let start = (when, position, when > self.voice_start);
            let is_due = when <= horizon && (stretch.piece.is_none() || stretch.begin <= last);
            match is_due.then(|| Source::start(sound, stretch, start, strip, backend, moment)) {
                Some(Some(source)) => self.started.insert(place, source),
                Some(None) if stretch.piece.is_none() => {}
                _ => self.scheduled_until = self.scheduled_until.min(when),
            }
        });
        self.end = sound.played_out_at();
    }

    fn search(&self, key: (u32, u32)) -> Result<usize, usize> {
        self.started.binary_search_by(|source| source.key.cmp(&key))
    }

    fn keep_up(&mut self, sound: &Sound<B>, has_changed: bool, backend: &mut B, outlook: &Outlook) {
        let moment = outlook.moment;
        let from = self.voice_start.max(moment.soon);
        for source in self.started.iter_mut().filter(|_| has_changed) {
            source.is_wanted = source.when < from || (source.when == from && from > moment.now);
        }
        let [position, last] = [from, outlook.last].map(|time| sound.transport.position_at(time));
        sound.each_stretch((position, last), &mut |stretch| {
            if let (true, Ok(index)) = (has_changed, self.search(stretch.key())) {
                let source = &mut self.started[index];
                source.is_wanted |= source.when == sound.time_of(stretch.begin).max(from)
                    && (source.when < sound.last_start() || source.fades_in);
                if source.is_wanted && source.until > moment.soon {
                    source.follow(sound, stretch, source.when < moment.soon, backend, moment);
                }
            }
        });
    }

    fn close_unwanted(&mut self, strip: &B::Strip, backend: &mut B, outlook: &Outlook) {
        for index in (0..self.started.len()).rev() {
            let source = &mut self.started[index];
            if !source.is_wanted {
                backend.stop_source(&mut source.node, AudioTime::ZERO, outlook.moment.now);
            }
            if !source.is_wanted || source.until <= outlook.silent_before {
                backend.close_source(strip, self.started.remove(index).node);
            }
        }
    }

    pub fn stop(&mut self, time: AudioTime, backend: &mut B, moment: Moment) {
        if time < self.end {
            self.end = time;
            for source in &mut self.started {
                backend.stop_source(&mut source.node, time, moment.now);
            }
        }
    }

    pub fn close(self, strip: &B::Strip, backend: &mut B) {
        for source in self.started {
            backend.close_source(strip, source.node);
        }
    }
}

impl<B: Nodes> Source<B> {
    /// It starts at `when`, where its layer is at `position`. `None` if its piece has not come.
    fn start(
        sound: &Sound<B>,
        stretch: &Stretch,
        (when, position, follows_another): (AudioTime, Seconds, bool),
        strip: &B::Strip,
        backend: &mut B,
        moment: Moment,
    ) -> Option<Self> {
        let (graph, layer) = (&sound.play.event.graph, stretch.layer);
        let fades_in = follows_another && stretch.begin > layer.begin;
        let (file_time, rate) = layer.pace.at(position.max(stretch.begin));
        let level = level_of(sound, (stretch, fades_in), when);
        // A built loop has been cross-faded into its own start, over its overlap.
        let mut looped = layer.region.and_then(|region| {
            let (start, end) = region.looped?;
            Some((start + region.overlap, end + region.overlap))
        });
        let may_fade = (looped.is_some() && layer.cut.is_some()) || stretch.piece.is_some();
        if let (Some(region), Some(_)) = (layer.region, &layer.cut) {
            looped = looped.or(Some((region.start, region.end)));
        }
        let played_once = layer.region.filter(|_| looped.is_none());
        let mut plan = SourcePlan {
            when,
            rate: rate * sound.transport.rate,
            level: (!sound.timeline.has_one_volume).then_some(level),
            offset: layer
                .region
                .map_or(file_time, |region| region.wrap(file_time)),
            end: played_once.and_then(|region| (!region.reaches_file_end).then_some(region.end)),
            looped,
        };
        let audio = match stretch.piece {
            None => &sound.media.get(layer.sample)?.1,
            Some(piece) => {
                (plan.offset, plan.looped) = (file_time - piece.origin, None);
                plan.end = Some(piece.silent_at - piece.origin);
                &backend.piece(&sound.play.event.files[layer.sample], piece.index, true)?
            }
        };
        let envelope =
            |is_needed: bool, value| is_needed.then(|| Envelope::starting(moment.now, value));
        let mut source = Self {
            node: backend.start_source(strip, audio, &plan, moment.now)?,
            key: stretch.key(),
            fades_in,
            when,
            until: AudioTime::NEVER,
            rate: plan.rate,
            is_wanted: true,
            levels: envelope(
                may_fade || layer.is_bound(BindingTarget::Volume, graph),
                level,
            ),
            rates: envelope(layer.is_bound(BindingTarget::Pitch, graph), plan.rate),
        };
        source.follow(sound, stretch, false, backend, moment);
        Some(source)
    }

    fn follow(
        &mut self,
        sound: &Sound<B>,
        stretch: &Stretch,
        is_sounding: bool,
        backend: &mut B,
        moment: Moment,
    ) {
        let (graph, transport) = (&sound.play.event.graph, sound.transport);
        let layer = stretch.layer;
        self.until = sound.time_of(stretch.end);
        if layer.cut.is_some() {
            backend.cut_source(&mut self.node, self.until, moment.now);
        }
        let (from, start) = match is_sounding {
            true => (moment.soon, moment.soon),
            false => (moment.now, self.when),
        };
        // Until it starts, it waits at its first value.
        let line_from = |value| vec![Point { time: from, value }];
        if let Some(levels) = &mut self.levels {
            let level_at = |time| level_of(sound, (stretch, self.fades_in), time);
            let mut line = line_from(level_at(start));
            let mut corners = layer.corners(BindingTarget::Volume, graph, &sound.inputs, start);
            for position in layer.cut.iter().flat_map(|cut| cut.corners()) {
                corners.add(transport.time_of(position));
            }
            for place in stretch.piece.iter().flat_map(|piece| piece.corners()) {
                corners.add(transport.time_of(layer.pace.position_of(place)));
            }
            corners.visit(&mut |time| {
                let value = level_at(time);
                line.push(Point { time, value });
                time < self.until
            });
            levels.follow(&line, PARAMETER_EASE * f64::from(is_sounding));
            if let Some(line) = levels.take_rewrite(moment.now) {
                backend.set_source_level(&mut self.node, line);
            }
        }
        let position = transport.position_at(start);
        let rate = layer.pace.at(position).1 * transport.rate;
        if let Some(rates) = &mut self.rates {
            let mut line = line_from(rate);
            line.push(Point {
                time: start,
                value: rate,
            });
            for &(position, rate) in layer.pace.ramp.iter().filter(|each| each.0 > position) {
                let (time, value) = (transport.time_of(position), rate * transport.rate);
                line.push(Point { time, value });
                if time >= self.until {
                    break;
                }
            }
            rates.follow(&line, Seconds::ZERO);
            if let Some(line) = rates.take_rewrite(moment.now) {
                backend.ramp_rate(&mut self.node, line, moment.now);
            }
        } else if std::mem::replace(&mut self.rate, rate) != rate {
            backend.set_rate(&self.node, rate, moment.soon);
        }
    }
}

fn level_of<B: Nodes>(
    sound: &Sound<B>,
    (stretch, fades_in): (&Stretch, bool),
    time: AudioTime,
) -> f64 {
    let (layer, position) = (stretch.layer, sound.transport.position_at(time));
    let share = (stretch.piece).map_or(1.0, |piece| {
        piece.share_at(layer.pace.at(position).0, fades_in)
    });
    let left = layer
        .cut
        .as_ref()
        .map_or(1.0, |cut| cut.volume_at(position));
    share * left * layer.volume_at(&sound.play.event.graph, &sound.inputs, time)
}
