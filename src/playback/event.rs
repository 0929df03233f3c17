use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::arrangement::Arranged;
use super::backend::{Files, Loading};
use super::id::InstanceId;
use super::overlaps::Overlaps;
use crate::definition::{
    BUILT_IN_PARAMETERS, BindingTarget, Clip, EventDescription, Keyframe, Occlusion, PanningModel,
};
use crate::event::ClipGraph;
use crate::space::Directivity;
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
    pub(super) has_pieces: bool,
    /// Whether an instance follows a parameter that changes as things move.
    pub(super) reads_space: bool,
    /// Whether parameters change a virtual instance's loudness or timing.
    pub(super) inputs_matter_unheard: bool,
    pub(super) reads_speed: bool,
    /// No inputs make it louder by more than about this. `None` if they leave its volume alone.
    pub(super) most_volume: Option<f64>,
    pub(super) directivity: Option<Directivity>,
    pub(super) occlusion: Occlusion,
    /// Whether occlusion makes any difference to it.
    pub(super) reads_occlusion: bool,
    /// Only for the event that leads an arrangement.
    pub(super) arranged: Option<Arranged<Self>>,
}

impl<B: Files> CompiledEvent<B> {
    pub(super) fn new(
        description: EventDescription,
        is_joined: bool,
        backend: &B,
        groups: &mut LimitGroups,
    ) -> Self {
        let mut files = Vec::new();
        add_files(&description.root_clip, is_joined, backend, &mut files);
        if let Some(release) = &description.release {
            add_files(release, false, backend, &mut files);
        }
        let graph = ClipGraph::new(&description);
        let is_of_space = |name: &String| BUILT_IN_PARAMETERS[1..].contains(&name.as_str());
        let reads = |name| graph.parameters.iter().any(|each| each == name);
        let (mut inputs_matter_unheard, mut most_volume) = (graph.repeats_choose, None);
        for binding in graph
            .bindings
            .iter()
            .filter(|each| Some(each.input) != graph.doppler)
        {
            inputs_matter_unheard |= binding.target == BindingTarget::Pitch;
            if binding.target == BindingTarget::Volume {
                let higher =
                    |most: f64, key: &Keyframe| if key.value > most { key.value } else { most };
                *most_volume.get_or_insert(1.0) *= binding.curve.keys.iter().fold(1.0, higher);
                inputs_matter_unheard = true;
            }
        }
        let occlusion = description.occlusion.unwrap_or_default();
        groups.events += 1;
        Self {
            origin: Cell::new(groups.events),
            has_cues: graph.samples.iter().any(|sample| sample.cues.is_some()),
            has_pieces: (graph.samples.iter()).any(|sample| sample.piece_length().is_some()),
            reads_space: graph.doppler.is_some()
                || (graph.is_live() && graph.parameters.iter().any(is_of_space)),
            inputs_matter_unheard,
            reads_speed: graph.doppler.is_some() || reads("$speed"),
            most_volume,
            directivity: description.cone.map(Directivity::of),
            occlusion,
            reads_occlusion: occlusion.is_audible() || reads("$occlusion"),
            arranged: None,
            graph,
            files,
            group: groups.named(&description.id),
            description,
        }
    }

    /// Whether all of its files have loaded, or `None` while any is under way.
    pub(super) fn load(&self, backend: &B, is_new_play: bool) -> Option<bool> {
        let mut outcome = Some(true);
        for file in self.files.iter().filter(|file| !backend.streams(file)) {
            match backend.load(file, is_new_play) {
                Loading::Done(..) => {}
                Loading::UnderWay => outcome = outcome.filter(|has_loaded| !has_loaded),
                Loading::Failed => outcome = Some(false),
            }
        }
        outcome
    }

    /// Whether other instances may play on behalf of one of its own.
    pub(super) fn has_helpers(&self) -> bool {
        self.graph.has_scatter || self.graph.release.is_some() || self.arranged.is_some()
    }

    pub fn uses_hrtf(&self) -> bool {
        let is_placed = self.description.is_3d || self.graph.has_scatter;
        is_placed && self.description.panning_model == PanningModel::Hrtf
    }
}

fn add_files<B: Files>(clip: &Clip, in_sequence: bool, backend: &B, files: &mut Vec<B::File>) {
    if let Clip::Sample(sample) = clip {
        // A stream cannot be joined to anything.
        let streams = sample.stream && !in_sequence;
        // A built loop has an overlap to close it.
        let meets_itself = sample.looping && sample.built.is_none();
        files.push(backend.file(sample, streams, in_sequence || meets_itself));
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
