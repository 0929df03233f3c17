use serde::{Deserialize, Serialize};

use super::check::{self, Checked};
use super::{AnimationCurve, tagged_enum};
use crate::data::Fault;
use crate::units::{Cents, Decibels, Seconds};

pub const MAX_CLIP_DEPTH: usize = 32;
pub const MAX_CLIPS: usize = 2048;

tagged_enum! {
    /// A node of an event's tree. Leaves make sound; containers arrange, choose or layer.
    Clip {
        Sample(SampleAudioClip) = "SampleAudioClip",
        Silence(SilenceAudioClip) = "SilenceAudioClip",
        Sequence(SequenceContainerAudioClip) = "SequenceContainerAudioClip",
        Random(RandomContainerAudioClip) = "RandomContainerAudioClip",
        Switch(SwitchContainerAudioClip) = "SwitchContainerAudioClip",
        Blend(BlendContainerAudioClip) = "BlendContainerAudioClip",
    }
}

/// Adds the four fields that every sounding clip has. `#[serde(flatten)]` would hide misspelt keys.
macro_rules! sounding_clip {
    ($(#[$meta:meta])* $name:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
        pub struct $name {
            $($fields)*
            /// Decibels, added to everything below.
            #[serde(default)]
            #[cfg_attr(feature = "schema", schemars(range(min = -1000, max = 60)))]
            pub gain: Decibels,
            /// Cents, added to everything below.
            #[serde(default)]
            #[cfg_attr(feature = "schema", schemars(range(min = -9600, max = 9600)))]
            pub pitch: Cents,
            /// Each trigger adds up to this many decibels, either way.
            #[serde(default)]
            #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 60)))]
            pub gain_random: Decibels,
            /// Each trigger adds up to this many cents, either way.
            #[serde(default)]
            #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 9600)))]
            pub pitch_random: Cents,
        }

        impl $name {
            fn variation(&self) -> Variation {
                Variation {
                    gain: self.gain,
                    pitch: self.pitch,
                    gain_random: self.gain_random,
                    pitch_random: self.pitch_random,
                }
            }
        }
    };
}

sounding_clip! {
    /// One audio file, or a region of one. Times are seconds in the file.
    SampleAudioClip {
        #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
        pub url: String,
        /// Tried in order when `url` cannot be loaded or decoded.
        #[serde(default)]
        pub fallback_urls: Vec<String>,
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
        pub start: Seconds,
        /// The end of the file when absent.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
        pub end: Option<Seconds>,
        /// Seconds of pre-roll between `start` and the attack, which `at` allows for.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10)))]
        pub attack: Seconds,
        #[serde(default, rename = "loop")]
        pub looping: bool,
        /// `start` when absent.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
        pub loop_start: Option<Seconds>,
        /// `end` when absent.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
        pub loop_end: Option<Seconds>,
        /// Plays through a media element instead of being decoded whole.
        #[serde(default)]
        pub stream: bool,
    }
}

/// Dead air.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", deny_unknown_fields)]
pub struct SilenceAudioClip {
    /// Seconds, whatever pitch it inherits.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub duration: Seconds,
}

sounding_clip! {
    /// Its children in order, with no gaps. It never gets past a child that loops.
    SequenceContainerAudioClip {
        #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
        pub children: Vec<Clip>,
    }
}

sounding_clip! {
    /// One child for each trigger.
    RandomContainerAudioClip {
        #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
        pub children: Vec<Clip>,
        /// One for each child; all equal when absent.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(inner(range(min = 0))))]
        pub weights: Option<Vec<f64>>,
        /// How many of the latest picks are ruled out. One child always remains.
        #[serde(default)]
        pub avoid_repeating_last: u32,
    }
}

sounding_clip! {
    /// The child whose index is nearest to a parameter's value.
    SwitchContainerAudioClip {
        #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
        pub children: Vec<Clip>,
        #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
        pub parameter: String,
    }
}

sounding_clip! {
    /// All of its children at once, each at the volume that its curve gives for a parameter.
    BlendContainerAudioClip {
        #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
        pub children: Vec<Clip>,
        #[serde(default)]
        pub parameter: Option<String>,
        /// By child. A child with no curve is fully on.
        #[serde(default)]
        pub curves: Vec<Option<AnimationCurve>>,
        /// Follows the parameter while sounding, instead of reading it once at the trigger.
        #[serde(default)]
        pub live: bool,
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Variation {
    pub gain: Decibels,
    pub pitch: Cents,
    pub gain_random: Decibels,
    pub pitch_random: Cents,
}

impl Clip {
    pub fn children(&self) -> &[Clip] {
        match self {
            Clip::Sample(_) | Clip::Silence(_) => &[],
            Clip::Sequence(clip) => &clip.children,
            Clip::Random(clip) => &clip.children,
            Clip::Switch(clip) => &clip.children,
            Clip::Blend(clip) => &clip.children,
        }
    }

    pub fn variation(&self) -> Variation {
        match self {
            Clip::Silence(_) => Variation::default(),
            Clip::Sample(clip) => clip.variation(),
            Clip::Sequence(clip) => clip.variation(),
            Clip::Random(clip) => clip.variation(),
            Clip::Switch(clip) => clip.variation(),
            Clip::Blend(clip) => clip.variation(),
        }
    }

    pub fn check(&self) -> Checked {
        let (depth, count) = self.measure();
        if depth > MAX_CLIP_DEPTH || count > MAX_CLIPS {
            return Err(Fault::new(format!(
                "is {depth} clips deep and holds {count}; \
                 the limits are {MAX_CLIP_DEPTH} deep and {MAX_CLIPS} in all"
            )));
        }
        self.check_node(false)
    }

    fn measure(&self) -> (usize, usize) {
        let below = self.children().iter().map(Clip::measure);
        below.fold((1, 1), |(depth, count), child| {
            (depth.max(child.0 + 1), count + child.1)
        })
    }

    fn check_node(&self, in_sequence: bool) -> Checked {
        let variation = self.variation();
        check::gain("gain", variation.gain.0)?;
        check::pitch("pitch", variation.pitch.0)?;
        check::between("gainRandom", variation.gain_random.0, 0, 60)?;
        check::between("pitchRandom", variation.pitch_random.0, 0, 9600)?;
        match self {
            Clip::Sample(clip) => return clip.check(in_sequence),
            Clip::Silence(clip) => return check::not_negative("duration", clip.duration.0),
            Clip::Sequence(_) => {}
            Clip::Random(clip) => clip.check()?,
            Clip::Switch(clip) => check::named("parameter", &clip.parameter)?,
            Clip::Blend(clip) => clip.check()?,
        }
        check::require(!self.children().is_empty(), "children", "must not be empty")?;
        let in_sequence = in_sequence || matches!(self, Clip::Sequence(_));
        check::each("children", self.children(), |child| {
            child.check_node(in_sequence)
        })
    }
}

impl SampleAudioClip {
    pub fn urls(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.url).chain(&self.fallback_urls)
    }

    fn check(&self, in_sequence: bool) -> Checked {
        check::named("url", &self.url)?;
        let all_named = !self.fallback_urls.iter().any(String::is_empty);
        check::require(all_named, "fallbackUrls", "must not hold an empty URL")?;
        check::not_negative("start", self.start.0)?;
        check::between("attack", self.attack.0, 0, 10)?;
        for (field, time) in [
            ("end", self.end),
            ("loopStart", self.loop_start),
            ("loopEnd", self.loop_end),
        ] {
            check::not_negative(field, time.unwrap_or_default().0)?;
        }

        let end = self.end.unwrap_or(Seconds::ENDLESS);
        let loop_start = self.loop_start.unwrap_or(self.start);
        let loop_end = self.loop_end.unwrap_or(end);
        let has_loop_region = self.loop_start.is_some() || self.loop_end.is_some();
        check::require(end > self.start, "end", "must be after start")?;
        check::require(
            self.looping || !has_loop_region,
            "loop",
            "must be true for a loop region",
        )?;
        check::require(
            loop_start >= self.start,
            "loopStart",
            "must not be before start",
        )?;
        check::require(loop_end <= end, "loopEnd", "must not be after end")?;
        check::require(loop_end > loop_start, "loopEnd", "must be after loopStart")?;

        let whole_file = self.start == Seconds::ZERO && self.end.is_none() && !has_loop_region;
        check::require(
            !self.stream || (whole_file && !in_sequence),
            "stream",
            "cannot be timed to the sample, so it takes no region and cannot be in a sequence",
        )
    }
}

impl RandomContainerAudioClip {
    fn check(&self) -> Checked {
        let Some(weights) = &self.weights else {
            return Ok(());
        };
        let matching = weights.len() == self.children.len();
        check::require(matching, "weights", "must hold one weight for each child")?;
        check::each("weights", weights, |&weight| {
            check::not_negative("", weight)
        })?;
        let total: f64 = weights.iter().sum();
        let usable = total > 0.0 && total.is_finite();
        check::require(usable, "weights", "must add up to a finite number above 0")
    }
}

impl BlendContainerAudioClip {
    fn check(&self) -> Checked {
        let matching = self.curves.len() <= self.children.len();
        check::require(matching, "curves", "must not outnumber the children")?;
        if self.live || self.curves.iter().any(Option::is_some) {
            let name = self.parameter.as_deref().unwrap_or("");
            check::require(
                !name.is_empty(),
                "parameter",
                "must be named for curves to follow",
            )?;
        }
        check::each("curves", &self.curves, |curve| {
            curve.as_ref().map_or(Ok(()), AnimationCurve::check)
        })
    }
}
