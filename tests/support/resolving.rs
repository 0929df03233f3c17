use heelstrike::definition::{Clip, EventDescription, SampleAudioClip};
use heelstrike::event::{ClipGraph, History, Pick, Resolution, Setting};
use heelstrike::units::AudioTime;

pub fn graph_of(clip: &Clip) -> ClipGraph {
    ClipGraph::new(&EventDescription::new("test", clip.clone()))
}

/// With every parameter at 1.
pub fn resolve(graph: &ClipGraph, seed: i64, history: &mut History) -> Resolution {
    let inputs = vec![Setting::of(1.0); graph.parameters.len()];
    graph.resolve(graph.root, seed, (&inputs, AudioTime::ZERO), history)
}

pub fn sample_of<'a>(graph: &'a ClipGraph, pick: &Pick) -> &'a SampleAudioClip {
    &graph.samples[graph.nodes[pick.node].samples.start]
}
