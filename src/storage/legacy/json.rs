//! Legacy JSON. It is read key by key, because it is looser than our own: any other key is passed
//! over, and a number may be NaN or infinite, as it may be in a binary record.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Rule, SoundController, SoundEmitter, SoundTrack};
use crate::data::{self, Fault, Value};
use crate::definition::PanningModel;

#[derive(Deserialize)]
enum StoredPanning {
    #[serde(rename = "HRTF")]
    Hrtf,
    EqualPower,
}

impl SoundEmitter {
    pub fn from_json(json: &Value) -> Result<Self, Fault> {
        let (fields, absent) = (Fields::of(json)?, Self::default());
        let tracks = json
            .get("tracks")
            .map(|list| items(list, SoundTrack::from_json));
        Ok(Self {
            is_positioned: fields.get("isPositioned", absent.is_positioned)?,
            is_attenuated: fields.get("isAttenuated", absent.is_attenuated)?,
            channel: fields.get("channel", absent.channel)?,
            volume: fields.number("volume", absent.volume)?,
            tracks: (tracks.unwrap_or(Ok(absent.tracks)))
                .map_err(|fault| fault.in_field("tracks"))?,
            distance_min: fields.number("distanceMin", absent.distance_min)?,
            distance_max: fields.number("distanceMax", absent.distance_max)?,
            attenuation: fields.get("attenuation", absent.attenuation)?,
            panning_model: match fields.get("panningModel", StoredPanning::Hrtf)? {
                StoredPanning::Hrtf => PanningModel::Hrtf,
                StoredPanning::EqualPower => PanningModel::EqualPower,
            },
        })
    }
}

impl SoundTrack {
    pub fn from_json(json: &Value) -> Result<Self, Fault> {
        let fields = Fields::of(json)?;
        Ok(Self {
            url: fields.get("url", None)?,
            looping: fields.get("loop", false)?,
            // JSON writes NaN as null, and nothing depends on this field.
            time: match json.get("time") {
                Some(Value::Null) => 0.0,
                _ => fields.number("time", 0.0)?,
            },
            volume: fields.number("volume", 1.0)?,
            playing: fields.get("playing", false)?,
            start_when_ready: fields.get("startWhenReady", true)?,
            using_asset_alias: fields.get("usingAssetAlias", false)?,
        })
    }
}

impl SoundController {
    /// Also takes `{ rules }`, which is what a copy of the JavaScript class looks like.
    pub fn from_json(json: &Value) -> Result<Self, Fault> {
        items(json.get("rules").unwrap_or(json), Rule::from_json).map(Self)
    }
}

impl Rule {
    fn from_json(json: &Value) -> Result<Self, Fault> {
        let fields = Fields::of(json)?;
        let mut tracks = fields.get("tracks", Vec::new())?;
        tracks.extend(fields.get::<Option<String>>("url", None)?.map(Some));
        Ok(Self {
            tracks,
            start_event: fields.get("startEvent", None)?,
            stop_event: fields.get("stopEvent", None)?,
            looping: fields.get("loop", None)?.unwrap_or(false),
            volume: fields.number("volume", 1.0)?,
            channel: fields.get("channel", None)?,
        })
    }
}

struct Fields<'a>(&'a Value);

impl<'a> Fields<'a> {
    fn of(json: &'a Value) -> Result<Self, Fault> {
        match json {
            Value::Object(_) => Ok(Self(json)),
            _ => Err(Fault::new("must be an object")),
        }
    }

    fn get<T: DeserializeOwned>(&self, key: &str, absent: T) -> Result<T, Fault> {
        let field = self.0.get(key).map_or(Ok(absent), data::deserialize);
        field.map_err(|fault| fault.in_field(key))
    }

    fn number(&self, key: &str, absent: f64) -> Result<f64, Fault> {
        match self.0.get(key) {
            Some(&Value::Number(number)) => Ok(number),
            _ => self.get(key, absent),
        }
    }
}

fn items<T>(json: &Value, read: fn(&Value) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    let Value::List(items) = json else {
        return Err(Fault::new("must be an array"));
    };
    let item = |(index, item)| read(item).map_err(|fault| fault.in_item(index));
    items.iter().enumerate().map(item).collect()
}
