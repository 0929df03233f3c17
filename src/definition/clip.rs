use super::check::{self, Checked};
use super::variation::sounding_clip;
use super::{AnimationCurve, SampleAudioClip, Variation};
use crate::data::{Fault, Limit, record, union};
use crate::units::Seconds;

pub const MAX_CLIP_DEPTH: usize = 32;
pub const MAX_CLIPS: usize = 2048;

union! {
    /// A node of an event's tree. Leaves make sound; containers arrange, choose or layer.
    pub enum Clip, checked by check_size {
        [1] Sample(SampleAudioClip),
        [2] Silence(SilenceAudioClip),
        [3] Sequence(SequenceContainerAudioClip),
        [4] Random(RandomContainerAudioClip),
        [5] Switch(SwitchContainerAudioClip),
        [6] Blend(BlendContainerAudioClip),
    }
}

record! {
    /// Dead air, which pitch does not shorten.
    pub struct SilenceAudioClip: Tagged {
        [1] "duration" duration: Seconds, Limit::NOT_NEGATIVE;
    }
}

sounding_clip! {
    /// Its children in order, with no gaps. It never gets past a child that loops.
    pub struct SequenceContainerAudioClip, checked by check_timing {
        [1] "children" children: Vec<Clip>, Limit::NOT_EMPTY;
    }
}

sounding_clip! {
    /// One child for each trigger.
    pub struct RandomContainerAudioClip, checked by check_weights {
        [1] "children" children: Vec<Clip>, Limit::NOT_EMPTY;
        /// One for each child; all equal when absent.
        [2] "weights" weights: Option<Vec<f64>> = Null, Limit::Each(&Limit::NOT_NEGATIVE);
        /// How many of the latest picks are ruled out. One child always remains.
        [3] "avoidRepeatingLast" avoid_repeating_last: u32 = Number(0.0);
    }
}

sounding_clip! {
    /// The child whose index is nearest to a parameter's value at the trigger.
    pub struct SwitchContainerAudioClip {
        [1] "children" children: Vec<Clip>, Limit::NOT_EMPTY;
        [2] "parameter" parameter: String, Limit::NOT_EMPTY;
    }
}

sounding_clip! {
    /// All of its children at once, each at the volume that its curve gives for a parameter.
    pub struct BlendContainerAudioClip, checked by check_curves {
        [1] "children" children: Vec<Clip>, Limit::NOT_EMPTY;
        [2] "parameter" parameter: Option<String> = Null;
        /// Each child's linear volume for the parameter's value. A child with no curve is fully on.
        [3] "curves" curves: Vec<Option<AnimationCurve>> = Empty;
        /// Follows the parameter while sounding, instead of reading it once at the trigger.
        [4] "live" live: bool = Flag(false);
    }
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

    fn check_size(&self) -> Checked {
        let (depth, count) = self.measure();
        if depth > MAX_CLIP_DEPTH || count > MAX_CLIPS {
            return Err(Fault::new(format!(
                "is {depth} clips deep and holds {count}; \
                 the limits are {MAX_CLIP_DEPTH} deep and {MAX_CLIPS} in all"
            )));
        }
        Ok(())
    }

    fn measure(&self) -> (usize, usize) {
        let below = self.children().iter().map(Clip::measure);
        below.fold((1, 1), |(depth, count), child| {
            (depth.max(child.0 + 1), count + child.1)
        })
    }
}

impl SequenceContainerAudioClip {
    fn check_timing(&self) -> Checked {
        check_none_streamed(&self.children)
    }
}

fn check_none_streamed(children: &[Clip]) -> Checked {
    check::each("children", children, |child| match child {
        Clip::Sample(sample) => sample.check_not_streamed(),
        _ => check_none_streamed(child.children()),
    })
}

impl RandomContainerAudioClip {
    fn check_weights(&self) -> Checked {
        let Some(weights) = &self.weights else {
            return Ok(());
        };
        let matching = weights.len() == self.children.len();
        check::require(matching, "weights", "must hold one weight for each child")?;
        let total: f64 = weights.iter().sum();
        let usable = total > 0.0 && total.is_finite();
        check::require(usable, "weights", "must add up to a finite number above 0")
    }
}

impl BlendContainerAudioClip {
    fn check_curves(&self) -> Checked {
        let matching = self.curves.len() <= self.children.len();
        check::require(matching, "curves", "must not outnumber the children")?;
        let follows = self.live || self.curves.iter().any(Option::is_some);
        let named = self.parameter.as_ref().is_some_and(|name| !name.is_empty());
        check::require(
            named || !follows,
            "parameter",
            "must be named for curves to follow",
        )
    }
}
