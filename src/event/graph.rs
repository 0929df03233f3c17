use crate::definition::Variation;
use crate::definition::{AnimationCurve, Clip, SampleAudioClip};

/// A checked clip tree, arranged for resolving: voices refer to its samples and curves by index.
#[derive(Debug, Default)]
pub struct ClipGraph {
    pub samples: Vec<SampleAudioClip>,
    pub(super) blend_curves: Vec<(String, AnimationCurve)>,
    /// Children come before their parent, so the root is last.
    pub(super) nodes: Vec<Node>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub variation: Variation,
    pub children: Vec<usize>,
    pub kind: Kind,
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
    Switch(String),
    Blend {
        curves: Vec<Option<usize>>,
        live: bool,
    },
}

impl ClipGraph {
    pub fn new(root: &Clip) -> Self {
        let mut graph = Self::default();
        graph.add(root);
        graph
    }

    /// The product of some blend curves, at the parameters' present values.
    pub fn blend_volume(&self, curves: &[usize], parameter: &dyn Fn(&str) -> f64) -> f64 {
        let volumes = curves.iter().map(|&index| {
            let (name, curve) = &self.blend_curves[index];
            curve.volume_at(parameter(name))
        });
        volumes.product()
    }

    fn add(&mut self, clip: &Clip) -> usize {
        let (first_sample, first_node) = (self.samples.len(), self.nodes.len());
        let children: Vec<_> = clip.children().iter().map(|each| self.add(each)).collect();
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
            Clip::Switch(switch) => Kind::Switch(switch.parameter.clone()),
            Clip::Blend(blend) => Kind::Blend {
                curves: (blend.curves.iter())
                    .map(|curve| {
                        self.blend_curves
                            .push((blend.parameter.clone()?, curve.clone()?));
                        Some(self.blend_curves.len() - 1)
                    })
                    .collect(),
                live: blend.live,
            },
        };
        self.nodes.push(Node {
            variation: clip.variation(),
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
