use std::cell::Cell;

use super::assets::{Named, Registry};
use super::host::{Host, SampleFile};
use crate::definition::{Clip, EventDescription, PanningModel};
use crate::event::ClipGraph;

/// An event as one engine plays it, with every name already looked up.
pub struct CompiledEvent {
    pub(super) description: EventDescription,
    pub(super) graph: ClipGraph,
    /// By sample.
    pub(super) files: Vec<SampleFile>,
    /// Started instances of every event with this id.
    pub(super) running: Named<Cell<u32>>,
}

impl CompiledEvent {
    pub(super) fn new(
        description: EventDescription,
        host: &Host,
        running: &mut Registry<Cell<u32>>,
    ) -> Self {
        running.prune(|_| false);
        let graph = ClipGraph::new(&description.root_clip);
        let mut files = Vec::new();
        add_files(&description.root_clip, false, host, &mut files);
        Self {
            files,
            running: running.get(&description.id),
            description,
            graph,
        }
    }

    pub fn files(&self) -> js_sys::Array {
        self.files.iter().collect()
    }

    pub(super) fn panning(&self) -> PanningModel {
        if self.description.is_3d {
            self.description.panning_model
        } else {
            PanningModel::None
        }
    }
}

fn add_files(clip: &Clip, in_sequence: bool, host: &Host, files: &mut Vec<SampleFile>) {
    if let Clip::Sample(sample) = clip {
        let urls = sample.urls().map(wasm_bindgen::JsValue::from).collect();
        let cuts = [
            Some(sample.start),
            sample.end,
            sample.loop_start,
            sample.loop_end,
        ];
        let cuts = cuts
            .iter()
            .flatten()
            .map(|time| wasm_bindgen::JsValue::from(time.0))
            .collect();
        files.push(host.sample_file(&urls, sample.stream, in_sequence || sample.looping, &cuts));
    }
    let in_sequence = in_sequence || matches!(clip, Clip::Sequence(_));
    for child in clip.children() {
        add_files(child, in_sequence, host, files);
    }
}
