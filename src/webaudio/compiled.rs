use std::cell::{Cell, RefCell};

use super::assets::{Asset, Named, Registry, Sources};
use crate::definition::{EventDescription, PanningModel};
use crate::event::ClipGraph;

/// An event as one engine plays it, with every name already looked up.
pub struct CompiledEvent {
    pub(super) description: EventDescription,
    pub(super) graph: ClipGraph,
    /// By sample.
    pub(super) sources: Vec<Sources>,
    /// Started instances of every event with this id.
    pub(super) running: Named<Cell<u32>>,
}

impl CompiledEvent {
    pub(super) fn new(
        description: EventDescription,
        assets: &mut Registry<RefCell<Asset>>,
        running: &mut Registry<Cell<u32>>,
    ) -> Self {
        assets.prune(|asset| matches!(*asset.borrow(), Asset::Ready(_)));
        running.prune(|_| false);
        let graph = ClipGraph::new(&description.root_clip);
        let samples = graph.samples.iter();
        Self {
            sources: samples
                .map(|sample| Sources(sample.urls().map(|url| assets.get(url)).collect()))
                .collect(),
            running: running.get(&description.id),
            description,
            graph,
        }
    }

    pub(super) fn panning(&self) -> PanningModel {
        if self.description.is_3d {
            self.description.panning_model
        } else {
            PanningModel::None
        }
    }
}
