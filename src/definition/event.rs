use serde::{Deserialize, Serialize};

use super::check::{self, Checked};
use super::{AnimationCurve, Clip};

/// A playable sound: what it is made of, where it goes, and how many may play at once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub struct EventDescription {
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub id: String,
    pub root_clip: Clip,
    #[serde(default = "default_bus")]
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub bus_id: String,
    /// Whether it fades with distance and pans around the listener.
    #[serde(default, rename = "is3D")]
    pub is_3d: bool,
    /// Nearer than this, it gets no louder.
    #[serde(default = "check::one")]
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub distance_min: f64,
    /// From here on, it is silent.
    #[serde(default = "default_distance_max")]
    #[cfg_attr(feature = "schema", schemars(extend("exclusiveMinimum" = 0)))]
    pub distance_max: f64,
    /// Linear volume by distance. When absent: inverse distance, lowered to reach 0 at `distanceMax`.
    #[serde(default)]
    pub attenuation: Option<AnimationCurve>,
    #[serde(default)]
    pub panning_model: PanningModel,
    /// How many instances with this id may play at once; any number when absent.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub max_instances: Option<u32>,
    /// Which instance gives way at `maxInstances`.
    #[serde(default)]
    pub steal_mode: StealMode,
    /// When voices run short, a higher priority is heard before any lower one.
    #[serde(default)]
    pub priority: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum PanningModel {
    #[serde(rename = "HRTF")]
    Hrtf,
    #[default]
    EqualPower,
    /// Fades with distance but never pans.
    None,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum StealMode {
    #[default]
    Oldest,
    Quietest,
    Farthest,
    /// The new instance does not play.
    Newest,
}

impl EventDescription {
    /// An event with every default.
    pub fn new(id: impl Into<String>, root_clip: Clip) -> Self {
        Self {
            id: id.into(),
            root_clip,
            bus_id: default_bus(),
            is_3d: false,
            distance_min: check::one(),
            distance_max: default_distance_max(),
            attenuation: None,
            panning_model: PanningModel::default(),
            max_instances: None,
            steal_mode: StealMode::default(),
            priority: 0,
        }
    }

    pub fn check(&self) -> Checked {
        check::named("id", &self.id)?;
        check::named("busId", &self.bus_id)?;
        check::not_negative("distanceMin", self.distance_min)?;
        check::finite("distanceMax", self.distance_max)?;
        let has_range = self.distance_max > self.distance_min;
        check::require(has_range, "distanceMax", "must be greater than distanceMin")?;
        check::require(
            self.max_instances != Some(0),
            "maxInstances",
            "must be at least 1",
        )?;
        if let Some(curve) = &self.attenuation {
            check::inside("attenuation", curve.check())?;
        }
        check::inside("rootClip", self.root_clip.check())
    }

    /// The linear volume that a distance leaves.
    #[inline]
    pub fn volume_at(&self, distance: f64) -> f64 {
        let (near, far) = (self.distance_min, self.distance_max);
        if distance >= far {
            return 0.0;
        }
        let distance = if distance > near { distance } else { near };
        let remaining = (far - distance) / (far - near);
        match &self.attenuation {
            Some(curve) => curve.volume_at(distance),
            // An inverse law from zero would be silent everywhere.
            None if near == 0.0 => remaining,
            None => remaining * near / distance,
        }
    }
}

fn default_bus() -> String {
    "effects".to_owned()
}

fn default_distance_max() -> f64 {
    100.0
}
