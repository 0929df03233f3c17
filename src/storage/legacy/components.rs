//! Each type serializes to its legacy JSON, with every default filled in.

use serde::Serialize;

use super::Attenuation;
use crate::definition::PanningModel;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SoundEmitter {
    pub is_positioned: bool,
    pub is_attenuated: bool,
    pub channel: Option<String>,
    pub volume: f64,
    pub tracks: Vec<SoundTrack>,
    pub distance_min: f64,
    pub distance_max: f64,
    pub attenuation: Attenuation,
    #[serde(serialize_with = "crate::data::serialize")]
    pub panning_model: PanningModel,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SoundTrack {
    pub url: Option<String>,
    #[serde(rename = "loop")]
    pub looping: bool,
    pub time: f64,
    pub volume: f64,
    pub playing: bool,
    pub start_when_ready: bool,
    pub using_asset_alias: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SoundController(pub Vec<Rule>);

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    pub tracks: Vec<Option<String>>,
    pub start_event: Option<String>,
    pub stop_event: Option<String>,
    #[serde(rename = "loop")]
    pub looping: bool,
    pub volume: f64,
    pub channel: Option<String>,
}

impl Default for SoundEmitter {
    fn default() -> Self {
        Self {
            is_positioned: false,
            is_attenuated: true,
            channel: None,
            volume: 1.0,
            tracks: Vec::new(),
            distance_min: 1.0,
            distance_max: 10_000.0,
            attenuation: Attenuation::Linear,
            panning_model: PanningModel::Hrtf,
        }
    }
}
