use std::ops::Range;

use crate::definition::{
    AnimationCurve, Binding, BindingTarget, Clip, EventDescription, SampleAudioClip, Scatter,
    Variation,
};
use crate::units::{Cents, Decibels, Seconds};

/// The name of `ClipGraph::doppler`, which no binding of a game's may use.
pub const DOPPLER: &str = "$doppler";

/// An event's checked clips, arranged for resolving: everything is referred to by index.
#[derive(Debug, Default)]
pub struct ClipGraph {
    pub samples: Vec<SampleAudioClip>,
    /// Every parameter that it reads. Its inputs are their values, in this order.
    pub parameters: Vec<String>,
    /// The event's own come first. A live blend is a binding of each child's volume.
    pub bindings: Vec<Bound>,
    /// How many of them are the event's own.
    pub event_bindings: usize,
    /// Children come before their parent.
    pub nodes: Vec<Node>,
    pub root: usize,
    pub release: Option<usize>,
    /// The input that holds the Doppler shift in cents. It is bound to the pitch of every sample.
    pub doppler: Option<usize>,
    pub has_repeat: bool,
    pub has_scatter: bool,
    /// Whether a repeat holds a switch or a blend, whose parameter can change laps to come.
    pub repeats_choose: bool,
}

#[derive(Debug)]
pub struct Bound {
    pub input: usize,
    pub target: BindingTarget,
    pub curve: AnimationCurve,
}

#[derive(Debug)]
pub struct Node {
    pub above: Inherited,
    /// Those at and below it.
    pub samples: Range<usize>,
    pub(super) variation: Variation,
    pub(super) children: Vec<usize>,
    pub(super) kind: Kind,
}

/// What a clip has from itself and from the clips above it.
#[derive(Debug, Clone, Default)]
pub struct Inherited {
    pub gain: Decibels,
    pub pitch: Cents,
    pub bindings: Vec<usize>,
    is_repeated: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RepeatPlan {
    pub count: Option<u32>,
    pub interval: Option<Seconds>,
    pub interval_random: Seconds,
    pub scatter: Option<Scatter>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Sample(usize),
    Silence(f64),
    Sequence,
    Random {
        weights: Vec<f64>,
        avoid: usize,
        history_key: String,
    },
    Switch {
        input: usize,
        names: Vec<String>,
    },
    /// The curves are those that are read once, at the trigger.
    Blend {
        input: usize,
        curves: Vec<Option<AnimationCurve>>,
    },
    Repeat(RepeatPlan),
}

impl ClipGraph {
    pub fn new(event: &EventDescription) -> Self {
        let (mut graph, mut above) = (Self::default(), Inherited::default());
        graph.bind_all(event.bindings(), &mut above);
        graph.event_bindings = graph.bindings.len();
        // The rest act on the voice as a whole, but only a source has a pitch.
        (above.bindings).retain(|&each| graph.bindings[each].target == BindingTarget::Pitch);
        if event.doppler.is_some_and(|factor| factor > 0.0) {
            let as_it_is = AnimationCurve::through([(-9600.0, -9600.0), (9600.0, 9600.0)]);
            (above.bindings).push(graph.bind(DOPPLER, BindingTarget::Pitch, &as_it_is));
            graph.doppler = Some(graph.input(DOPPLER));
        }
        graph.root = graph.add(&event.root_clip, above.clone());
        graph.release = (event.release.as_ref()).map(|clip| graph.add(clip, above));
        graph
    }

    /// Whether parameters can change an instance after its trigger.
    pub fn is_live(&self) -> bool {
        !self.bindings.is_empty() || self.repeats_choose
    }

    /// Whether a switch on this input has no child of this name.
    pub fn lacks_case(&self, index: usize, name: &str) -> bool {
        self.nodes.iter().any(|node| match &node.kind {
            Kind::Switch { input, names } => *input == index && names.iter().all(|n| n != name),
            _ => false,
        })
    }

    /// Whether both play the same files in the same tree, so that one's indices fit the other.
    pub fn has_shape_of(&self, other: &Self, or_rebuilt: bool) -> bool {
        let is_alike = |(a, b): (&Node, &Node)| match (&a.kind, &b.kind) {
            (&Kind::Sample(one), &Kind::Sample(two)) => {
                let (one, two) = (&self.samples[one], &other.samples[two]);
                (one.url == two.url && one.stream == two.stream)
                    || (or_rebuilt && one.built.is_some() && two.built.is_some())
            }
            (Kind::Repeat(one), Kind::Repeat(two)) => {
                one.scatter.is_some() == two.scatter.is_some()
            }
            (one, two) => {
                std::mem::discriminant(one) == std::mem::discriminant(two)
                    && a.children == b.children
            }
        };
        self.root == other.root
            && (self.nodes.iter().zip(&other.nodes).take(self.root + 1)).all(is_alike)
    }

    fn input(&mut self, parameter: &str) -> usize {
        let known = self.parameters.iter().position(|name| name == parameter);
        known.unwrap_or_else(|| {
            self.parameters.push(parameter.to_owned());
            self.parameters.len() - 1
        })
    }

    fn bind(&mut self, parameter: &str, target: BindingTarget, curve: &AnimationCurve) -> usize {
        let (input, curve) = (self.input(parameter), curve.clone());
        self.bindings.push(Bound {
            input,
            target,
            curve,
        });
        self.bindings.len() - 1
    }

    fn bind_all(&mut self, bindings: &[Binding], above: &mut Inherited) {
        for each in bindings {
            (above.bindings).push(self.bind(&each.parameter, each.target, &each.curve));
        }
    }

    fn add(&mut self, clip: &Clip, mut above: Inherited) -> usize {
        let (first_sample, first_node) = (self.samples.len(), self.nodes.len());
        let variation = clip.variation();
        (above.gain, above.pitch) = (above.gain + variation.gain, above.pitch + variation.pitch);
        above.is_repeated |= matches!(clip, Clip::Repeat(_));
        self.bind_all(clip.bindings(), &mut above);

        let mut children = Vec::new();
        for (index, child) in clip.children().iter().enumerate() {
            let mut inherited = above.clone();
            if let Clip::Blend(blend) = clip
                && let (true, Some(name), Some(Some(curve))) =
                    (blend.live, &blend.parameter, blend.curves.get(index))
            {
                (inherited.bindings).push(self.bind(name, BindingTarget::Volume, curve));
            }
            children.push(self.add(child, inherited));
        }
        let kind = match clip {
            Clip::Sample(sample) => {
                self.samples.push(sample.clone());
                Kind::Sample(first_sample)
            }
            Clip::Silence(silence) => Kind::Silence(silence.duration.0),
            Clip::Sequence(_) => Kind::Sequence,
            Clip::Random(random) => {
                let weights = random.weights.clone();
                let weights = weights.unwrap_or_else(|| vec![1.0; children.len()]);
                let playable = weights.iter().filter(|&&weight| weight > 0.0).count();
                Kind::Random {
                    avoid: (random.avoid_repeating_last as usize).min(playable.saturating_sub(1)),
                    history_key: self.history_key(children.len(), first_node),
                    weights,
                }
            }
            Clip::Switch(switch) => {
                self.repeats_choose |= above.is_repeated;
                Kind::Switch {
                    input: self.input(&switch.parameter),
                    names: switch.names.clone().unwrap_or_default(),
                }
            }
            Clip::Blend(blend) => match &blend.parameter {
                Some(name) if !blend.live => {
                    self.repeats_choose |= above.is_repeated;
                    Kind::Blend {
                        input: self.input(name),
                        curves: blend.curves.clone(),
                    }
                }
                _ => Kind::Blend {
                    input: 0,
                    curves: Vec::new(),
                },
            },
            Clip::Repeat(repeat) => {
                self.has_repeat = true;
                self.has_scatter |= repeat.scatter.is_some();
                Kind::Repeat(RepeatPlan {
                    count: repeat.count,
                    interval: repeat.interval,
                    interval_random: repeat.interval_random,
                    scatter: repeat.scatter,
                })
            }
        };
        self.nodes.push(Node {
            above,
            samples: first_sample..self.samples.len(),
            variation,
            children,
            kind,
        });
        self.nodes.len() - 1
    }

    /// Names a random container by what it plays, the nodes from `first_node` on (32-bit FNV-1a).
    /// So events which share a pool share its history, and a saved history outlives changes of
    /// gain, pitch or nesting. Saved games hold these keys: the recipe must never change.
    fn history_key(&self, child_count: usize, first_node: usize) -> String {
        let mut hash = 0x811C_9DC5_u32;
        let mut feed = |bytes: &[u8]| {
            for &byte in bytes {
                hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            }
        };
        feed(&(child_count as u32).to_le_bytes());
        for node in &self.nodes[first_node..] {
            // Adding zero turns -0 into 0, as a trip through JSON does.
            match node.kind {
                Kind::Sample(index) => {
                    feed(self.samples[index].url.as_bytes());
                    feed(&(self.samples[index].start.0 + 0.0).to_le_bytes());
                }
                Kind::Silence(duration) => feed(&(duration + 0.0).to_le_bytes()),
                // Tells a container from one inside it that has the same files.
                Kind::Random { .. } => feed(b"?"),
                _ => {}
            }
        }
        format!("r{hash}")
    }
}

impl Node {
    pub fn repeat(&self) -> Option<RepeatPlan> {
        match self.kind {
            Kind::Repeat(plan) => Some(plan),
            _ => None,
        }
    }
}
