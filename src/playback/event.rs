use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::backend::Files;
use super::id::InstanceId;
use super::overlaps::Overlaps;
use crate::definition::{BUILT_IN_PARAMETERS, BindingTarget, Clip, EventDescription, PanningModel};
use crate::event::ClipGraph;
use crate::units::AudioTime;

/// An event as one engine plays it, with every name already looked up.
pub struct CompiledEvent<B: Files> {
    pub description: EventDescription,
    pub graph: ClipGraph,
    /// By sample.
    pub files: Vec<B::File>,
    pub(super) group: Rc<LimitGroup>,
    /// The same for an event and those that have replaced it.
    pub(super) origin: Cell<u64>,
    pub(super) has_cues: bool,
    /// Whether an instance follows a parameter that changes as things move.
    pub(super) reads_space: bool,
    /// Whether parameters change a virtual instance's loudness or timing.
    pub(super) inputs_matter_unheard: bool,
}

impl<B: Files> CompiledEvent<B> {
    pub(super) fn new(
        description: EventDescription,
        backend: &B,
        groups: &mut LimitGroups,
    ) -> Self {
        let mut files = Vec::new();
        add_files(&description.root_clip, false, backend, &mut files);
        if let Some(release) = &description.release {
            add_files(release, false, backend, &mut files);
        }
        let graph = ClipGraph::new(&description);
        let is_of_space = |name: &String| BUILT_IN_PARAMETERS[1..].contains(&name.as_str());
        let mut targets = graph.bindings.iter().map(|binding| binding.target);
        groups.events += 1;
        Self {
            origin: Cell::new(groups.events),
            has_cues: graph.samples.iter().any(|sample| sample.cues.is_some()),
            reads_space: graph.is_live() && graph.parameters.iter().any(is_of_space),
            inputs_matter_unheard: graph.repeats_choose
                || targets.any(|each| matches!(each, BindingTarget::Volume | BindingTarget::Pitch)),
            graph,
            files,
            group: groups.named(&description.id),
            description,
        }
    }

    pub fn uses_hrtf(&self) -> bool {
        let is_placed = self.description.is_3d || self.graph.has_scatter;
        is_placed && self.description.panning_model == PanningModel::Hrtf
    }
}

fn add_files<B: Files>(clip: &Clip, in_sequence: bool, backend: &B, files: &mut Vec<B::File>) {
    if let Clip::Sample(sample) = clip {
        files.push(backend.file(sample, in_sequence || sample.looping));
    }
    let is_gapless = matches!(clip, Clip::Repeat(repeat) if repeat.interval.is_none());
    let in_sequence = in_sequence || is_gapless || matches!(clip, Clip::Sequence(_));
    for child in clip.children() {
        add_files(child, in_sequence, backend, files);
    }
}

/// The started instances of every event with one id, which is what `maxInstances` goes by.
pub struct LimitGroup {
    id: String,
    pub members: RefCell<Overlaps>,
    /// The starts that a cooldown counts from.
    pub starts: RefCell<Vec<(AudioTime, InstanceId)>>,
}

#[derive(Default)]
pub struct LimitGroups {
    /// In order of id.
    groups: Vec<Rc<LimitGroup>>,
    count_after_sweep: usize,
    /// How many have been compiled.
    events: u64,
}

impl LimitGroups {
    pub fn has(&self, id: &str) -> bool {
        self.groups.iter().any(|group| group.id == id)
    }

    fn named(&mut self, id: &str) -> Rc<LimitGroup> {
        if self.groups.len() > 2 * self.count_after_sweep {
            self.groups.retain(|group| Rc::strong_count(group) > 1);
            self.count_after_sweep = self.groups.len();
        }
        let found = (self.groups).binary_search_by(|group| group.id.as_str().cmp(id));
        let index = found.unwrap_or_else(|index| {
            let (id, (members, starts)) = (id.to_owned(), Default::default());
            (self.groups).insert(
                index,
                Rc::new(LimitGroup {
                    id,
                    members,
                    starts,
                }),
            );
            index
        });
        self.groups[index].clone()
    }
}
