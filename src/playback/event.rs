use std::cell::RefCell;
use std::rc::Rc;

use super::backend::Files;
use super::overlaps::Overlaps;
use crate::definition::{Clip, EventDescription, PanningModel};
use crate::event::ClipGraph;

/// An event as one engine plays it, with every name already looked up.
pub struct CompiledEvent<B: Files> {
    pub description: EventDescription,
    pub(super) graph: ClipGraph,
    /// By sample.
    pub files: Vec<B::File>,
    pub(super) group: Rc<LimitGroup>,
}

impl<B: Files> CompiledEvent<B> {
    pub(super) fn new(
        description: EventDescription,
        backend: &B,
        groups: &mut LimitGroups,
    ) -> Self {
        let mut files = Vec::new();
        add_files(&description.root_clip, false, backend, &mut files);
        Self {
            graph: ClipGraph::new(&description.root_clip),
            files,
            group: groups.named(&description.id),
            description,
        }
    }

    pub fn panning(&self) -> PanningModel {
        match self.description.is_3d {
            true => self.description.panning_model,
            false => PanningModel::None,
        }
    }
}

fn add_files<B: Files>(clip: &Clip, in_sequence: bool, backend: &B, files: &mut Vec<B::File>) {
    if let Clip::Sample(sample) = clip {
        files.push(backend.file(sample, in_sequence || sample.looping));
    }
    let in_sequence = in_sequence || matches!(clip, Clip::Sequence(_));
    for child in clip.children() {
        add_files(child, in_sequence, backend, files);
    }
}

/// The started instances of every event with one id, which is what `maxInstances` goes by.
pub struct LimitGroup {
    id: String,
    pub members: RefCell<Overlaps>,
}

#[derive(Default)]
pub struct LimitGroups {
    /// In order of id.
    groups: Vec<Rc<LimitGroup>>,
    count_after_sweep: usize,
}

impl LimitGroups {
    fn named(&mut self, id: &str) -> Rc<LimitGroup> {
        if self.groups.len() > 2 * self.count_after_sweep {
            self.groups.retain(|group| Rc::strong_count(group) > 1);
            self.count_after_sweep = self.groups.len();
        }
        let found = (self.groups).binary_search_by(|group| group.id.as_str().cmp(id));
        let index = found.unwrap_or_else(|index| {
            let (id, members) = (id.to_owned(), RefCell::default());
            (self.groups).insert(index, Rc::new(LimitGroup { id, members }));
            index
        });
        self.groups[index].clone()
    }
}
