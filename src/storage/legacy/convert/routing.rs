//! Where a converted sound goes: its bus, its place, and how it fades.

use super::{Converter, given};
use crate::definition::{AnimationCurve, Clip, EventDescription, PanningModel, check};
use crate::error::Result;
use crate::storage::legacy::{Attenuation, SoundEmitter};

const FALLBACK_BUS: &str = "effects";
const MAX_INSTANCES: u32 = 256;

/// An event is silent from its `distanceMax` on, so one that never fades needs this one.
const UNREACHABLE_DISTANCE: f64 = 1e15;

impl Converter<'_> {
    /// An event that is placed and fades as `emitter` did.
    pub(super) fn event(
        &mut self,
        id: String,
        root: Clip,
        bus_id: String,
        emitter: &SoundEmitter,
    ) -> Result<EventDescription> {
        let mut event = EventDescription {
            bus_id,
            is_3d: emitter.is_positioned || emitter.is_attenuated,
            panning_model: match emitter.is_positioned {
                true => PanningModel::Hrtf,
                false => PanningModel::None,
            },
            max_instances: Some(MAX_INSTANCES),
            ..EventDescription::new(id, root)
        };
        let (near, far) = (emitter.distance_min, emitter.distance_max);
        if emitter.is_attenuated && near != f64::INFINITY && far != f64::INFINITY {
            self.fade(&mut event, emitter)?;
        } else if event.is_3d {
            event.attenuation = Some(AnimationCurve::through([(0.0, 1.0)]));
            event.distance_max = UNREACHABLE_DISTANCE;
        } else if near >= 0.0 && far > near && far.is_finite() {
            (event.distance_min, event.distance_max) = (near, far);
        }
        Ok(event)
    }

    fn fade(&mut self, event: &mut EventDescription, emitter: &SoundEmitter) -> Result<()> {
        let (near, far) = (emitter.distance_min, emitter.distance_max);
        self.checked("SoundEmitter", check::finite("distanceMin", near))?;
        self.checked("SoundEmitter", check::finite("distanceMax", far))?;
        let (function, far) = if far > near {
            (emitter.attenuation, far)
        } else {
            let problem = "is not beyond distanceMin, so the sound cuts off at distanceMin";
            self.warn("no-range", "SoundEmitter.distanceMax", problem);
            (Attenuation::Linear, just_past(near))
        };
        event.attenuation = Some(function.curve(near, far));
        event.distance_min = near.max(0.0);
        event.distance_max = if far > 0.0 { far } else { just_past(0.0) };
        Ok(())
    }

    pub(super) fn bus(&mut self, path: &str, channel: &Option<String>) -> String {
        let channel = given(channel).unwrap_or(FALLBACK_BUS);
        let buses = self.settings.known_bus_ids.as_ref();
        let known = |id: &str| buses.is_none_or(|buses| buses.iter().any(|bus| bus == id));
        if known(channel) {
            return channel.to_owned();
        }
        let mut problem =
            format!("\"{channel}\" is not a known bus, and becomes \"{FALLBACK_BUS}\"");
        if !known(FALLBACK_BUS) {
            problem += ", which the mixer must be given before this can play";
        }
        self.warn("unknown-channel", path, &problem);
        FALLBACK_BUS.to_owned()
    }
}

fn just_past(distance: f64) -> f64 {
    distance + distance.abs().max(1.0) * 1e-6
}
