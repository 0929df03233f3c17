//! Version 1 of a clip tree. Released files depend on every order here.

use serde::{Deserialize, Serialize};

use super::form::{Form, Stored, in_json_field, record};
use crate::data::Fault;
use crate::definition::{
    AnimationCurve, BlendContainerAudioClip, Clip, MAX_CLIP_DEPTH, MAX_CLIPS,
    RandomContainerAudioClip, SampleAudioClip, SequenceContainerAudioClip, SilenceAudioClip,
    SwitchContainerAudioClip,
};
use crate::units::{Cents, Decibels, Seconds};

record!(Sample for SampleAudioClip {
    url: String,
    fallback_urls: Vec<String>,
    start: Seconds,
    end: Option<Seconds>,
    attack: Seconds,
    looping: bool,
    loop_start: Option<Seconds>,
    loop_end: Option<Seconds>,
    stream: bool,
    gain: Decibels,
    pitch: Cents,
    gain_random: Decibels,
    pitch_random: Cents,
});

record!(Silence for SilenceAudioClip {
    duration: Seconds,
});

record!(Sequence for SequenceContainerAudioClip {
    gain: Decibels,
    pitch: Cents,
    gain_random: Decibels,
    pitch_random: Cents,
} unstored {
    children: Vec::new(),
});

record!(Random for RandomContainerAudioClip {
    weights: Option<Vec<f64>>,
    avoid_repeating_last: u32,
    gain: Decibels,
    pitch: Cents,
    gain_random: Decibels,
    pitch_random: Cents,
} unstored {
    children: Vec::new(),
});

record!(Switch for SwitchContainerAudioClip {
    parameter: String,
    gain: Decibels,
    pitch: Cents,
    gain_random: Decibels,
    pitch_random: Cents,
} unstored {
    children: Vec::new(),
});

record!(Blend for BlendContainerAudioClip {
    parameter: Option<String>,
    curves: Vec<Option<AnimationCurve>>,
    live: bool,
    gain: Decibels,
    pitch: Cents,
    gain_random: Decibels,
    pitch_random: Cents,
} unstored {
    children: Vec::new(),
});

/// One clip. A container has the number of its children, which follow it. The boxes keep a long
/// list of the smallest node from taking the memory of the largest.
#[derive(Serialize, Deserialize)]
pub enum Node {
    Sample(Box<Sample>),
    Silence(Silence),
    Sequence(Box<Sequence>, usize),
    Random(Box<Random>, usize),
    Switch(Box<Switch>, usize),
    Blend(Box<Blend>, usize),
}

/// A tree is a flat list, parents first.
impl Stored for Clip {
    type Form = Vec<Node>;

    fn store(&self) -> Vec<Node> {
        let mut nodes = Vec::new();
        flatten(self, &mut nodes);
        nodes
    }

    fn restore(nodes: Vec<Node>) -> Result<Self, Fault> {
        if nodes.len() > MAX_CLIPS {
            return Err(Fault::new(format!("holds over {MAX_CLIPS} clips")));
        }
        let mut nodes = nodes.into_iter();
        let root = grow(&mut nodes, MAX_CLIP_DEPTH)?;
        match nodes.next() {
            None => Ok(root),
            Some(_) => Err(Fault::new("holds clips that are outside its tree")),
        }
    }

    fn items(nodes: &Vec<Node>) -> usize {
        let inside = |node: &Node| match node {
            Node::Sample(form) => SampleAudioClip::items(form),
            Node::Random(form, _) => RandomContainerAudioClip::items(form),
            Node::Blend(form, _) => BlendContainerAudioClip::items(form),
            Node::Silence(_) | Node::Sequence(..) | Node::Switch(..) => 0,
        };
        nodes.iter().map(|node| 1 + inside(node)).sum()
    }
}

fn flatten(clip: &Clip, nodes: &mut Vec<Node>) {
    let count = clip.children().len();
    nodes.push(match clip {
        Clip::Sample(clip) => Node::Sample(clip.store().into()),
        Clip::Silence(clip) => Node::Silence(clip.store()),
        Clip::Sequence(clip) => Node::Sequence(clip.store().into(), count),
        Clip::Random(clip) => Node::Random(clip.store().into(), count),
        Clip::Switch(clip) => Node::Switch(clip.store().into(), count),
        Clip::Blend(clip) => Node::Blend(clip.store().into(), count),
    });
    for child in clip.children() {
        flatten(child, nodes);
    }
}

fn grow(nodes: &mut std::vec::IntoIter<Node>, depth_left: usize) -> Result<Clip, Fault> {
    if depth_left == 0 {
        return Err(Fault::new(format!("is over {MAX_CLIP_DEPTH} clips deep")));
    }
    let node = nodes.next().ok_or_else(|| Fault::new("is missing"))?;
    let mut children = |count: usize| {
        let child = |index| grow(nodes, depth_left - 1).map_err(|fault| fault.in_item(index));
        let grown: Result<Vec<Clip>, Fault> = (0..count).map(child).collect();
        grown.map_err(|fault| fault.in_field("children"))
    };
    Ok(match node {
        Node::Sample(form) => Clip::Sample(Stored::restore(*form)?),
        Node::Silence(form) => Clip::Silence(Stored::restore(form)?),
        Node::Sequence(form, count) => Clip::Sequence(SequenceContainerAudioClip {
            children: children(count)?,
            ..Stored::restore(*form)?
        }),
        Node::Random(form, count) => Clip::Random(RandomContainerAudioClip {
            children: children(count)?,
            ..Stored::restore(*form)?
        }),
        Node::Switch(form, count) => Clip::Switch(SwitchContainerAudioClip {
            children: children(count)?,
            ..Stored::restore(*form)?
        }),
        Node::Blend(form, count) => Clip::Blend(BlendContainerAudioClip {
            children: children(count)?,
            ..Stored::restore(*form)?
        }),
    })
}
