use super::layer::Layer;
use super::layout::{Findings, Layout};
use super::phrase::Phrase;
use crate::definition::BindingTarget;
use crate::event::Resolution;
use crate::units::{Cents, Seconds};

/// A resolved event whose files have known lengths. Positions on it count from the event's start,
/// and a bus's rate plays no part in them.
#[derive(Debug)]
pub struct Timeline {
    pub phrase: Phrase,
    /// From the first layer's start to its attack.
    pub attack: Seconds,
    /// Of its layers that are laid out.
    pub last_begin: Seconds,
    /// The earliest begin of a lap that is not.
    pub unplanned_from: Option<Seconds>,
    /// It will end, but not all of its laps are laid out yet.
    pub lacks_an_end: bool,
    /// The instance's, when it was last laid out.
    pub pitch: Cents,
    /// The volume of the loudest layer.
    pub loudest: f64,
    /// That, before any binding.
    pub loudest_unbound: f64,
    /// Whether every layer has the same volume, for good.
    pub has_one_volume: bool,
    /// False while it has had only silences and scattered laps.
    pub has_layers: bool,
    last_key: u32,
}

impl Timeline {
    /// It has no layers until it is laid out.
    pub fn new(resolution: Resolution) -> Self {
        Self {
            phrase: Phrase::new(resolution),
            attack: Seconds::ZERO,
            last_begin: Seconds::ZERO,
            unplanned_from: None,
            lacks_an_end: false,
            pitch: Cents(0.0),
            loudest: 0.0,
            loudest_unbound: 0.0,
            has_one_volume: false,
            has_layers: false,
            last_key: 0,
        }
    }

    /// Endless when it loops. Streams don't count: their elements say when they end.
    pub fn length(&self) -> Seconds {
        self.phrase.over_at
    }

    pub fn is_endless(&self) -> bool {
        let never_ends = self.phrase.resolution.ends_after.is_none() || !self.lacks_an_end;
        never_ends && self.length() == Seconds::ENDLESS
    }

    /// Visits the layers that its own voice plays.
    pub fn each_layer<'a>(&'a self, visit: &mut dyn FnMut(&'a Layer)) {
        self.phrase.each_layer(false, visit);
    }

    /// Lays out all that lies ahead. Returns whether a layer came, went, moved, or was turned on
    /// or off.
    pub fn lay_out(&mut self, layout: &Layout) -> bool {
        let mut found = Findings {
            last_key: self.last_key,
            ..Findings::default()
        };
        self.phrase.lay_out(Seconds::ZERO, layout, &mut found);
        (self.last_key, self.pitch) = (found.last_key, layout.pitch);
        (self.unplanned_from, self.lacks_an_end) = (found.unplanned_from, found.lacks_an_end);

        let (graph, mut first_begin, mut first_volume) = (layout.graph, Seconds::ENDLESS, None);
        (self.last_begin, self.loudest, self.loudest_unbound) = (Seconds::ZERO, 0.0, 0.0);
        self.has_one_volume = !graph.has_repeat;
        self.phrase.each_layer(false, &mut |layer| {
            if layer.begin < first_begin {
                first_begin = layer.begin;
                self.attack = graph.samples[layer.sample].attack / layer.pace.rate;
            }
            if layer.begin < Seconds::ENDLESS {
                self.last_begin = self.last_begin.max(layer.begin);
            }
            if layer.volume > self.loudest {
                self.loudest = layer.volume;
            }
            if layer.own_volume > self.loudest_unbound {
                self.loudest_unbound = layer.own_volume;
            }
            self.has_layers = true;
            self.has_one_volume &= *first_volume.get_or_insert(layer.volume) == layer.volume
                && !layer.is_bound(BindingTarget::Volume, graph)
                && graph.samples[layer.sample].piece_length().is_none();
        });
        found.has_changed
    }

    /// Whether it has layers, and the region of each lies past its file's end.
    pub fn misses_its_files(&self) -> bool {
        let mut misses = self.has_layers && self.unplanned_from.is_none();
        self.each_layer(&mut |layer| {
            misses &= (layer.region)
                .is_some_and(|each| each.start > Seconds::ZERO && each.end <= each.start);
        });
        misses
    }
}
