//! Legacy components as definitions.

mod routing;

use serde::{Deserialize, Serialize};

use super::{INVALID, Rule, SoundController, SoundEmitter, SoundTrack};
use crate::data::{self, Declared, Fault};
use crate::definition::check;
use crate::definition::{
    AudioEmitter, AudioEventTrigger, BlendContainerAudioClip, Clip, RandomContainerAudioClip,
    SampleAudioClip, TriggerRule,
};
use crate::error::Result;
use crate::units::Decibels;

/// Of an emitter's tracks, and of a controller's rules.
const MAX_ITEMS: usize = 2000;

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Settings {
    /// When absent, every channel is taken on trust.
    pub known_bus_ids: Option<Vec<String>>,
    pub aliases: Vec<Alias>,
}

/// What the host answered for an asset alias.
#[derive(Debug, Deserialize)]
pub struct Alias {
    pub alias: String,
    pub url: Option<String>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
}

/// What replaces one entity's components. One that had nothing to play is replaced by `None`.
#[derive(Debug, Serialize)]
pub struct Converted {
    #[serde(serialize_with = "data::serialize")]
    pub emitter: Option<AudioEmitter>,
    #[serde(serialize_with = "data::serialize")]
    pub trigger: Option<AudioEventTrigger>,
    pub warnings: Vec<Warning>,
}

/// Converts the components of one entity.
pub struct Converter<'a> {
    settings: &'a Settings,
    /// The entity's id, if the components belong to one.
    entity: Option<&'a str>,
    warnings: Vec<Warning>,
}

impl<'a> Converter<'a> {
    pub fn new(settings: &'a Settings, entity: Option<&'a str>) -> Self {
        Self {
            settings,
            entity,
            warnings: Vec::new(),
        }
    }

    pub fn convert(
        mut self,
        emitter: Option<&SoundEmitter>,
        controller: Option<&SoundController>,
    ) -> Result<Converted> {
        let unplaced = SoundEmitter {
            is_attenuated: false,
            ..SoundEmitter::default()
        };
        let trigger = controller.map(|rules| self.trigger(rules, emitter.unwrap_or(&unplaced)));
        let trigger = trigger.transpose()?.flatten();
        let emitter = emitter
            .map(|emitter| self.emitter(emitter))
            .transpose()?
            .flatten();
        Ok(Converted {
            emitter,
            trigger,
            warnings: self.warnings,
        })
    }

    fn emitter(&mut self, emitter: &SoundEmitter) -> Result<Option<AudioEmitter>> {
        self.limit("SoundEmitter", emitter.tracks.len(), "tracks")?;
        let mut samples = Vec::new();
        for (index, track) in emitter.tracks.iter().enumerate() {
            samples.extend(self.sample(&format!("SoundEmitter.tracks[{index}]"), track)?);
        }
        let Some(first) = samples.first() else {
            return Ok(None);
        };
        let id = self.event_id(&first.url);
        let mut children: Vec<_> = samples.into_iter().map(Clip::Sample).collect();
        let root = match children.len() {
            1 => children.remove(0),
            count => {
                let problem = format!(
                    "has {count} tracks, which become one blend with every layer fully on; \
                     give each its own emitter if they should fade separately"
                );
                self.warn("several-tracks", "SoundEmitter", &problem);
                Clip::Blend(BlendContainerAudioClip {
                    children,
                    ..Default::default()
                })
            }
        };
        let bus = self.bus("SoundEmitter.channel", &emitter.channel);
        let converted = AudioEmitter {
            event: Some(self.event(id, root, bus, emitter)?),
            event_id: None,
            autoplay: true,
            volume: self.volume("SoundEmitter", emitter.volume)?,
        };
        self.checked("SoundEmitter", converted.check())?;
        Ok(Some(converted))
    }

    fn sample(&mut self, path: &str, track: &SoundTrack) -> Result<Option<SampleAudioClip>> {
        let Some(name) = given(&track.url) else {
            self.warn("unusable-track", path, "has no url, and is dropped");
            return Ok(None);
        };
        if !track.start_when_ready {
            let problem = format!("(\"{name}\") did not start by itself, and now does");
            self.warn("track-autoplays", path, &problem);
        }
        let url = match track.using_asset_alias {
            true => self.resolve(path, name),
            false => name.to_owned(),
        };
        Ok(Some(SampleAudioClip {
            url,
            looping: track.looping,
            gain: gain_of(self.volume(path, track.volume)?),
            ..Default::default()
        }))
    }

    fn resolve(&mut self, path: &str, alias: &str) -> String {
        let answer = (self.settings.aliases.iter()).find(|known| known.alias == alias);
        let url = answer.and_then(|known| given(&known.url));
        if url.is_none() {
            let problem = format!(
                "names the asset alias \"{alias}\", which is kept as its URL; \
                 resolveAlias can give the real one"
            );
            self.warn("unresolved-alias", path, &problem);
        }
        url.unwrap_or(alias).to_owned()
    }

    fn trigger(
        &mut self,
        controller: &SoundController,
        emitter: &SoundEmitter,
    ) -> Result<Option<AudioEventTrigger>> {
        self.limit("SoundController", controller.0.len(), "rules")?;
        let mut rules = Vec::new();
        for (index, rule) in controller.0.iter().enumerate() {
            rules.extend(self.rule(index, rule, emitter)?);
        }
        let trigger = AudioEventTrigger { rules };
        self.checked("SoundController", trigger.check())?;
        Ok((!trigger.rules.is_empty()).then_some(trigger))
    }

    fn rule(
        &mut self,
        index: usize,
        rule: &Rule,
        emitter: &SoundEmitter,
    ) -> Result<Option<TriggerRule>> {
        let path = format!("SoundController[{index}]");
        let Some(start_event) = given(&rule.start_event) else {
            self.warn("unusable-rule", &path, "has no startEvent, and is dropped");
            return Ok(None);
        };
        let urls: Vec<_> = rule.tracks.iter().filter_map(given).collect();
        if urls.is_empty() {
            let problem = format!("(\"{start_event}\") names no url, and is dropped");
            self.warn("unusable-rule", &path, &problem);
            return Ok(None);
        }

        let mut volume = self.volume(&path, rule.volume)?;
        // The rule sounded through the emitter. If that is discarded, its volume must live on here.
        if emitter
            .tracks
            .iter()
            .all(|track| given(&track.url).is_none())
        {
            volume *= self.volume("SoundEmitter", emitter.volume)?;
        }
        let bus = match given(&rule.channel) {
            Some(_) => self.bus(&format!("{path}.channel"), &rule.channel),
            None => self.bus("SoundEmitter.channel", &emitter.channel),
        };
        let id = self.event_id(&format!("{index}:{start_event}"));
        let root = one_of(&urls, rule.looping, gain_of(volume));
        Ok(Some(TriggerRule {
            start_event: start_event.to_owned(),
            stop_event: given(&rule.stop_event).map(str::to_owned),
            event: Some(self.event(id, root, bus, emitter)?),
            event_id: None,
        }))
    }

    /// `maxInstances` counts by id, so entities that play one file must not share an id.
    fn event_id(&self, name: &str) -> String {
        match self.entity {
            Some(entity) => format!("legacy:{entity}:{name}"),
            None => format!("legacy:{name}"),
        }
    }

    /// A negative volume inverted the wave, and was as loud as its opposite.
    fn volume(&mut self, path: &str, volume: f64) -> Result<f64> {
        self.checked(path, check::volume("volume", volume.abs()))?;
        if volume < 0.0 {
            self.warn(
                "negative-volume",
                path,
                "has a negative volume, whose sign is dropped",
            );
        }
        Ok(volume.abs())
    }

    fn limit(&self, path: &str, count: usize, items: &str) -> Result<()> {
        let problem = format!("has {count} {items}, and the limit is {MAX_ITEMS}");
        self.checked(path, check::require(count <= MAX_ITEMS, "", &problem))
    }

    fn checked(&self, path: &str, checked: Result<(), Fault>) -> Result<()> {
        checked.map_err(|fault| fault.in_field(path).into_error(INVALID, &self.subject()))
    }

    /// Every rule reads the emitter again, so the same warning can come up more than once.
    fn warn(&mut self, code: &'static str, path: &str, problem: &str) {
        let message = format!("{}: {path} {problem}", self.subject());
        let warning = Warning { code, message };
        if path.contains('[') || !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn subject(&self) -> String {
        (self.entity).map_or("legacy sound".to_owned(), |id| format!("entity {id}"))
    }
}

/// One of `urls` for each trigger: evenly, and with repeats.
fn one_of(urls: &[&str], looping: bool, gain: Decibels) -> Clip {
    let sample = |url: &str, gain| {
        Clip::Sample(SampleAudioClip {
            url: url.to_owned(),
            looping,
            gain,
            ..Default::default()
        })
    };
    match urls {
        [only] => sample(only, gain),
        _ => Clip::Random(RandomContainerAudioClip {
            children: urls.iter().map(|url| sample(url, Decibels(0.0))).collect(),
            gain,
            ..Default::default()
        }),
    }
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

fn gain_of(volume: f64) -> Decibels {
    Decibels::of_volume(volume).max(Decibels::SILENCE)
}
