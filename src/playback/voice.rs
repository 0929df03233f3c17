//! The nodes of one real sound, kept in step with it.

use super::backend::{Change, Control, Moment, Nodes, Panning};
use super::fade::Fade;
use super::id::InstanceId;
use super::outlook::Outlook;
use super::smoothing::{CONTROL_GLIDE, Motion, PARAMETER_EASE, Smoothed};
use super::sound::{Claim, Sound, VOICE_FADE};
use super::sources::Sources;
use crate::definition::PanningModel;
use crate::mixer::{DECLICK, Envelope, trace};
use crate::units::{AudioTime, Seconds, Span};

/// A tenth of a decibel, which no ear can tell.
const LEVEL_STEP: f64 = 0.0115;
/// Under a degree, the least turn that an ear can tell.
const PAN_STEP: f64 = 0.008;

pub struct Voice<B: Nodes> {
    pub id: InstanceId,
    bus: usize,
    /// When it is heard, as its nodes have been told.
    pub life: Span,
    claim: Claim,
    strip: B::Strip,
    level: Smoothed,
    pan: Smoothed,
    fade: Fade,
    /// Its fade to a sound that takes the voice over.
    hand_over: Option<Span>,
    sources: Sources<B>,
    controls: Vec<(Control, Envelope)>,
    /// The sound's, when it was opened.
    voice_revision: u32,
    /// The sound's, when its controls were last written.
    settings_revision: Option<u32>,
}

impl<B: Nodes> Voice<B> {
    /// Sounds from the claim's start, or from `soon` if that has passed.
    pub fn open(
        sound: &Sound<B>,
        claim: Claim,
        backend: &mut B,
        outlook: &Outlook,
    ) -> Option<Self> {
        let Moment { now, soon } = outlook.moment;
        let start = if claim.span.start >= now {
            claim.span.start
        } else {
            soon
        };
        let fade_in = |length| {
            Fade::coming_in(
                Span {
                    start,
                    end: start + length,
                },
                now,
            )
        };
        let (bus, panning) = (sound.play.bus.index, panning_of(sound, claim, outlook));
        let mut voice = Self {
            id: sound.play.id,
            bus,
            life: Span::endless(start),
            claim: Claim {
                span: Span::endless(claim.span.start),
                ..claim
            },
            strip: backend.open_strip(bus, &panning, start, now)?,
            level: Smoothed::UNWRITTEN,
            pan: Smoothed::UNWRITTEN,
            fade: match sound.transport.position_at(start) > Seconds::ZERO {
                true if start > sound.life.start => fade_in(VOICE_FADE),
                // An offset lands in mid-sound too, but is wanted at once.
                true => fade_in(DECLICK / 4.0),
                false => Fade::default(),
            },
            hand_over: None,
            sources: Sources::new(start),
            controls: Vec::new(),
            voice_revision: sound.voice_revision,
            settings_revision: None,
        };
        let controls = sound.needed_controls();
        if !controls.is_empty() {
            backend.add_controls(&mut voice.strip, &controls);
        }
        for control in controls {
            let envelope = Envelope::starting(now, sound.control_at(control, start));
            voice.controls.push((control, envelope));
        }
        voice.write(sound, claim, backend, outlook, false);
        Some(voice)
    }

    /// Its own, and those that it sends to.
    pub fn buses(&self) -> impl Iterator<Item = usize> {
        let sends = self.controls.iter().filter_map(|each| match each.0 {
            Control::Send(bus) => Some(bus),
            _ => None,
        });
        sends.chain([self.bus])
    }

    /// False once its sound has another claim or needs other nodes, or a stall has outlasted what
    /// was scheduled.
    pub fn can_go_on(&self, sound: &Sound<B>, claim: Claim, moment: Moment) -> bool {
        self.voice_revision == sound.voice_revision
            && (self.claim.model, self.claim.span.start) == (claim.model, claim.span.start)
            && claim.span.end <= self.claim.span.end
            && !self.sources.have_fallen_behind(moment)
    }

    pub fn follow(&mut self, sound: &Sound<B>, claim: Claim, backend: &mut B, outlook: &Outlook) {
        self.write(
            sound,
            claim,
            backend,
            outlook,
            self.is_sounding(outlook.moment),
        );
    }

    /// The part of `follow` that moving changes, for every frame.
    pub fn follow_movement(&mut self, sound: &Sound<B>, backend: &mut B, outlook: &Outlook) {
        let motion = match self.is_sounding(outlook.moment) {
            true => Motion::Drift(strip_level(sound) * LEVEL_STEP),
            false => Motion::Jump,
        };
        self.write_strip(sound, backend, outlook, motion);
    }

    /// Fades it out, unless it has not begun or ends sooner. It is silent at the end of its `life`.
    pub fn wind_down(&mut self, fade: Seconds, backend: &mut B, moment: Moment) {
        let (start, end) = (moment.soon, moment.soon + fade);
        if !self.is_sounding(moment) {
            self.life.end = AudioTime(f64::NEG_INFINITY);
        } else if end < self.life.end {
            let mut fades_out = self.fade.fades_out().to_vec();
            fades_out.push(Span { start, end });
            self.write_fade(fades_out, backend, moment, true);
            self.life.end = end;
        }
        (self.sources).stop(self.life.end.max(AudioTime::ZERO), backend, moment);
    }

    pub fn close(self, backend: &mut B) {
        self.sources.close(&self.strip, backend);
        backend.close_strip(self.strip);
    }

    fn is_sounding(&self, moment: Moment) -> bool {
        self.life.start < moment.soon
    }

    /// Levels go first, so that a source never starts without them.
    fn write(
        &mut self,
        sound: &Sound<B>,
        claim: Claim,
        backend: &mut B,
        outlook: &Outlook,
        is_sounding: bool,
    ) {
        let moment = outlook.moment;
        let motion = match is_sounding && outlook.is_running {
            true => Motion::Glide(CONTROL_GLIDE),
            false => Motion::Jump,
        };
        self.write_strip(sound, backend, outlook, motion);
        if self.settings_revision.replace(sound.settings_revision) != Some(sound.settings_revision)
        {
            self.write_controls(sound, backend, moment, is_sounding);
        }

        if claim.span.end != self.claim.span.end {
            let start = claim.span.end.max(moment.soon);
            let end = start + VOICE_FADE;
            self.hand_over = Some(Span { start, end });
        }
        let mut fades_out = Vec::new();
        fades_out.extend(self.hand_over);
        for stop in &sound.play.stops.0 {
            fades_out.push(stop.fade);
        }
        self.claim = claim;
        self.life.end = (fades_out.iter()).fold(sound.life.end, |end, fade| end.min(fade.end));
        self.write_fade(fades_out, backend, moment, is_sounding);

        self.sources.follow(sound, &self.strip, backend, outlook);
        self.sources
            .stop(sound.play.stops.certain_end(), backend, moment);
    }

    fn write_strip(
        &mut self,
        sound: &Sound<B>,
        backend: &mut B,
        outlook: &Outlook,
        motion: Motion,
    ) {
        let (level, moment) = (strip_level(sound), outlook.moment);
        if let Some(change) = self.level.change_to(level, motion, moment) {
            backend.set_level(&mut self.strip, level, change);
        }
        let panning = panning_of(sound, self.claim, outlook);
        let change = match (panning, motion) {
            (Panning::None, _) => None,
            (Panning::EqualPower(pan), Motion::Jump) => self.pan.change_to(pan, motion, moment),
            (Panning::EqualPower(pan), _) => {
                self.pan.change_to(pan, Motion::Drift(PAN_STEP), moment)
            }
            // These panners cross-fade between directions by themselves.
            (Panning::Hrtf(..), _) => Some(Change::Jump(moment.now)),
        };
        if let Some(change) = change {
            backend.set_panning(&mut self.strip, &panning, change);
        }
    }

    fn write_controls(
        &mut self,
        sound: &Sound<B>,
        backend: &mut B,
        moment: Moment,
        is_sounding: bool,
    ) {
        let (from, ease) = match is_sounding {
            true => (moment.soon, PARAMETER_EASE),
            false => (moment.now, Seconds::ZERO),
        };
        for (index, (control, envelope)) in self.controls.iter_mut().enumerate() {
            let value_at = |time| sound.control_at(*control, time);
            envelope.follow(&trace(&sound.corners(from, false), &value_at), ease);
            if let Some(line) = envelope.take_rewrite(moment.now) {
                backend.set_control(&mut self.strip, index, line);
            }
        }
    }

    fn write_fade(
        &mut self,
        fades_out: Vec<Span>,
        backend: &mut B,
        moment: Moment,
        is_sounding: bool,
    ) {
        let from = if is_sounding { moment.soon } else { moment.now };
        self.fade.set_fades_out(fades_out, from, is_sounding);
        if let Some(rewrite) = self.fade.take_rewrite(moment.now) {
            backend.set_fade(&mut self.strip, rewrite);
        }
    }
}

fn strip_level<B: Nodes>(sound: &Sound<B>) -> f64 {
    let (own, timeline) = (&sound.play.controls, &sound.timeline);
    let layers = if timeline.has_one_volume {
        timeline.loudest
    } else {
        1.0
    };
    let volume = if own.has_faded { 1.0 } else { own.volume.to };
    layers * (own.gain * volume * sound.play.emitter.volume.get()) * sound.distance_volume
}

fn panning_of<'a, B: Nodes>(sound: &Sound<B>, claim: Claim, outlook: &'a Outlook) -> Panning<'a> {
    let listener = &outlook.listener;
    let position = || sound.play.position_for(listener);
    let spread = sound.play.event.description.spread.unwrap_or(0.0);
    match claim.model {
        PanningModel::None => Panning::None,
        PanningModel::EqualPower => Panning::EqualPower(listener.pan_of(position(), spread)),
        PanningModel::Hrtf => {
            Panning::Hrtf(listener, listener.apparent_position(position(), spread))
        }
    }
}
