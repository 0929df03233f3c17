use super::{DECLICK, Ducker, Envelope};
use crate::definition::Parameters;
use crate::definition::{
    BusDefinition, CompressorEffect, DuckingRule, Effect, MixerSnapshot, ParameterBinding,
    check_buses, default_buses,
};
use crate::error::{Error, Result};
use crate::units::Decibels;

/// Who added a binding or a ducker: one call, or one bank. Removal is by owner.
pub type Owner = u32;

#[derive(Debug)]
pub struct Bus {
    pub definition: BusDefinition,
    pub parent: Option<usize>,
    /// No longer in the mixer. It takes no new sounds, but carries the old ones to their end.
    pub retired: bool,
    /// The player's setting.
    pub volume: f64,
    pub muted: bool,
    pub rate: f64,
    pub paused: bool,
    /// Own gain, volume, mute and bindings. Snapshots and duckers ramp on their own, after it.
    pub fader: Envelope,
    pub snapshot: Envelope,
    snapshot_db: f64,
    /// Its rate times its ancestors'.
    pub total_rate: f64,
    /// Whether it, an ancestor or the whole mixer is paused.
    pub held: bool,
    /// Seconds by which effects delay its way to the output.
    pub delay: f64,
    /// The volume of its loudest way to the output, for ranking voices.
    pub reach: f64,
}

/// A bus keeps its index for as long as anything plays on it.
#[derive(Debug, Default)]
pub struct Mixer {
    pub buses: Vec<Bus>,
    pub duckers: Vec<Ducker>,
    pub paused: bool,
    /// Whether anything may be sounding. While not, levels jump, since nothing can click.
    pub audible: bool,
    duckers_made: u32,
    bindings: Vec<(Owner, ParameterBinding)>,
    defaults: Parameters,
    values: Parameters,
}

impl Bus {
    fn new() -> Self {
        Self {
            definition: BusDefinition::default(),
            parent: None,
            retired: true,
            volume: 1.0,
            muted: false,
            rate: 1.0,
            paused: false,
            fader: Envelope::new(1.0),
            snapshot: Envelope::new(1.0),
            snapshot_db: 0.0,
            total_rate: 1.0,
            held: false,
            delay: 0.0,
            reach: 1.0,
        }
    }
}

impl Mixer {
    pub fn with_default_buses() -> Self {
        let mut mixer = Self::default();
        mixer.install(default_buses(), &|_| false, 0.0);
        mixer
    }

    pub fn find(&self, id: &str) -> Result<usize> {
        self.index_of(id).ok_or_else(|| {
            let known = self.bus_ids().collect::<Vec<_>>().join(", ");
            Error::new(
                "unknown-bus",
                format!("unknown bus \"{id}\" (known: {known})"),
            )
        })
    }

    /// As `find`, with an error that also names the definition that asked.
    pub fn find_for(&self, id: &str, kind: &str, user: &str) -> Result<usize> {
        let blame = |error: Error| Error::new(error.code, format!("{kind} \"{user}\": {error}"));
        self.find(id).map_err(blame)
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        (self.buses.iter()).position(|bus| !bus.retired && bus.definition.id == id)
    }

    pub fn bus_ids(&self) -> impl Iterator<Item = &str> {
        let present = self.buses.iter().filter(|bus| !bus.retired);
        present.map(|bus| bus.definition.id.as_str())
    }

    /// The bus, its parent, and so on up.
    pub fn lineage(&self, bus: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bus), |&bus| self.buses[bus].parent)
    }

    /// Replaces the tree, or changes nothing. Buses that stay keep their settings.
    pub fn set_buses(
        &mut self,
        definitions: Vec<BusDefinition>,
        in_use: &dyn Fn(usize) -> bool,
        now: f64,
    ) -> Result<()> {
        check_buses(&definitions)
            .map_err(|fault| fault.into_error("invalid-definition", "mixer"))?;
        self.install(definitions, in_use, now);
        Ok(())
    }

    fn install(
        &mut self,
        definitions: Vec<BusDefinition>,
        in_use: &dyn Fn(usize) -> bool,
        now: f64,
    ) {
        let stays = |bus: &Bus| definitions.iter().any(|new| new.id == bus.definition.id);
        let mut free: Vec<_> = (0..self.buses.len())
            .filter(|&index| {
                self.buses[index].retired && !stays(&self.buses[index]) && !in_use(index)
            })
            .collect();
        // A bus that leaves hands its sounds to its nearest ancestor that stays.
        let heirs: Vec<_> = (0..self.buses.len())
            .map(|index| self.lineage(index).find(|&above| stays(&self.buses[above])))
            .collect();
        self.buses.iter_mut().for_each(|bus| bus.retired = true);

        let mut fresh = Vec::new();
        for definition in definitions {
            let same = self
                .buses
                .iter()
                .position(|bus| bus.definition.id == definition.id);
            let index = same.unwrap_or_else(|| {
                let index = free.pop().unwrap_or(self.buses.len());
                match self.buses.get_mut(index) {
                    Some(slot) => *slot = Bus::new(),
                    None => self.buses.push(Bus::new()),
                }
                fresh.push(index);
                index
            });
            self.buses[index].definition = definition;
            self.buses[index].retired = false;
        }

        let root =
            (self.buses.iter()).position(|bus| !bus.retired && bus.definition.parent_id.is_none());
        for index in 0..self.buses.len() {
            let parent = self.buses[index].definition.parent_id.as_ref();
            let parent = parent.and_then(|id| self.index_of(id));
            let bus = &mut self.buses[index];
            bus.parent = parent;
            if bus.retired {
                bus.parent = heirs.get(index).copied().flatten().or(root);
                bus.definition.sends.clear();
                // Nothing could resume it.
                bus.paused = false;
            }
        }

        let buses = &self.buses;
        (self.duckers)
            .retain(|ducker| !buses[ducker.target].retired && !fresh.contains(&ducker.trigger));
        let mut bindings = std::mem::take(&mut self.bindings);
        bindings.retain(|(_, binding)| self.index_of(&binding.bus_id).is_some());
        self.bindings = bindings;
        self.settle(now);
        for index in fresh {
            let level = self.buses[index].fader.target();
            self.buses[index].fader = Envelope::new(level);
        }
    }

    /// A parameter that nobody defined or set reads 0.
    pub fn parameter(&self, name: &str) -> f64 {
        self.values
            .get(name)
            .or_else(|| self.defaults.get(name))
            .unwrap_or(0.0)
    }

    /// Gives a parameter the value that it has until it is set.
    pub fn define_parameter(&mut self, name: &str, default: f64) {
        self.defaults.set(name, default);
    }

    pub fn set_parameter(&mut self, name: &str, value: f64) {
        self.values.set(name, value);
    }

    /// Replaces any binding of the same parameter to the same bus.
    pub fn bind(&mut self, owner: Owner, binding: ParameterBinding) -> Result<()> {
        self.find_for(&binding.bus_id, "binding of", &binding.parameter)?;
        (self.bindings)
            .retain(|(_, old)| old.parameter != binding.parameter || old.bus_id != binding.bus_id);
        self.bindings.push((owner, binding));
        Ok(())
    }

    pub fn add_ducker(&mut self, owner: Owner, rule: DuckingRule, now: f64) -> Result<()> {
        let trigger = self.find_for(&rule.trigger_bus_id, "ducker of", &rule.target_bus_id)?;
        let target = self.find_for(&rule.target_bus_id, "ducker by", &rule.trigger_bus_id)?;
        // Taking over from one just removed keeps a reloaded bank from ducking twice over.
        let mut old = self.duckers.iter_mut();
        match old.find(|old| old.removed && (old.trigger, old.target) == (trigger, target)) {
            Some(old) => {
                (old.owner, old.rule, old.removed) = (owner, rule, false);
                old.plan(now);
            }
            None => {
                self.duckers_made += 1;
                let ducker = Ducker::new(self.duckers_made, owner, rule, trigger, target);
                self.duckers.push(ducker);
            }
        }
        Ok(())
    }

    pub fn remove_owned(&mut self, owner: Owner, now: f64) {
        self.bindings.retain(|(each, _)| *each != owner);
        (self.duckers).retain(|ducker| !ducker.removed || ducker.level.value_at(now) < 1.0);
        for ducker in &mut self.duckers {
            ducker.removed |= ducker.owner == owner;
        }
    }

    pub fn apply_snapshot(
        &mut self,
        snapshot: &MixerSnapshot,
        duration: f64,
        now: f64,
    ) -> Result<()> {
        let shortest = self.shortest_ramp();
        let mut targets = Vec::new();
        for (id, decibels) in &snapshot.gains.0 {
            targets.push((self.find_for(id, "snapshot", &snapshot.id)?, *decibels));
        }
        for (index, decibels) in targets {
            let bus = &mut self.buses[index];
            bus.snapshot_db = decibels;
            bus.snapshot
                .ramp(now, duration.max(shortest), Decibels(decibels).volume());
        }
        Ok(())
    }

    /// Where snapshots have brought a bus by `now`. A ramp within a click of its end has arrived.
    pub fn snapshot_db(&self, bus: usize, now: f64) -> f64 {
        let bus = &self.buses[bus];
        if bus.snapshot.value_at(now + DECLICK) == bus.snapshot.target() {
            bus.snapshot_db
        } else {
            Decibels::of_volume(bus.snapshot.value_at(now))
                .0
                .clamp(-1000.0, 60.0)
        }
    }

    /// Brings the faders, and all that buses inherit, in line with the settings.
    pub fn settle(&mut self, now: f64) {
        let shortest = self.shortest_ramp();
        for index in 0..self.buses.len() {
            let level = self.fader_level(&self.buses[index]);
            let (mut rate, mut held, mut delay) = (1.0, self.paused, 0.0);
            for above in self.lineage(index).map(|above| &self.buses[above]) {
                rate *= above.rate;
                held |= above.paused;
                let effects = above.definition.effects.iter();
                let compressors = effects.filter(|effect| matches!(effect, Effect::Compressor(_)));
                delay += compressors.count() as f64 * CompressorEffect::DELAY;
            }
            let bus = &mut self.buses[index];
            (bus.total_rate, bus.held, bus.delay, bus.reach) = (rate, held, delay, f64::NAN);
            if !bus.retired && level != bus.fader.target() {
                bus.fader.ramp(now, shortest, level);
            }
        }
        for index in 0..self.buses.len() {
            self.reach(index);
        }
    }

    fn shortest_ramp(&self) -> f64 {
        if self.audible { DECLICK } else { 0.0 }
    }

    pub fn has_reverb(&self) -> bool {
        let mut effects = self.buses.iter().flat_map(|bus| &bus.definition.effects);
        effects.any(|effect| matches!(effect, Effect::Reverb(_)))
    }

    fn fader_level(&self, bus: &Bus) -> f64 {
        let bound: f64 = (self.bindings.iter())
            .filter(|(_, binding)| binding.bus_id == bus.definition.id)
            .map(|(_, binding)| binding.curve.volume_at(self.parameter(&binding.parameter)))
            .product();
        let player = if bus.muted { 0.0 } else { bus.volume };
        bus.definition.gain_db.volume() * player * bound
    }

    fn reach(&mut self, index: usize) -> f64 {
        if self.buses[index].reach.is_nan() {
            let mut onward = self.buses[index]
                .parent
                .map_or(1.0, |parent| self.reach(parent));
            for send in 0..self.buses[index].definition.sends.len() {
                let send = &self.buses[index].definition.sends[send];
                let level = send.level_db.volume();
                if let Some(target) = self.index_of(&send.target_bus_id) {
                    onward = onward.max(level * self.reach(target));
                }
            }
            let bus = &mut self.buses[index];
            bus.reach = (onward * bus.fader.target() * bus.snapshot.target()).min(1e6);
        }
        self.buses[index].reach
    }
}
