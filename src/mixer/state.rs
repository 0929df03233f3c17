use std::mem::take;

use super::Owner;
use super::bus::{Bus, BusRef, BusSettings};
use super::ducking::Ducker;
use super::envelope::{DECLICK, Envelope};
use super::routing;
use crate::definition::{
    BusDefinition, DuckingRule, MixerSnapshot, Parameters, SoundBank, check_buses, default_buses,
};
use crate::error::{Error, Result};
use crate::event::{EngineParameters, Setting};
use crate::units::{AudioTime, Decibels, Seconds};

/// What the calls since the last `plan` have changed.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct MixChanges {
    /// Buses, effects, links or duckers came or went.
    pub wiring: bool,
    pub levels: bool,
    /// A rate or a pause.
    pub pace: bool,
    pub parameters: bool,
    /// A volume or a mute, which sends obey too.
    pub player_volumes: bool,
    /// Which sounds count for which ducker.
    pub ducking: bool,
}

/// Its calls record what is wanted, and `plan` turns that into envelopes.
#[derive(Debug)]
pub struct Mixer {
    pub buses: Vec<Bus>,
    pub duckers: Vec<Ducker>,
    /// After every bus, so that the engine can leave without a click.
    pub output: Envelope,
    paused: bool,
    pub(super) parameters: EngineParameters,
    pub(super) changes: MixChanges,
    /// Whether each bus's `level` and `reach` allow for every call so far.
    levels_are_derived: bool,
    first_sound: AudioTime,
    /// Of owners, links and duckers.
    last_id: u32,
}

impl Default for Mixer {
    fn default() -> Self {
        let mut mixer = Self {
            buses: Vec::new(),
            duckers: Vec::new(),
            output: Envelope::new(1.0),
            paused: false,
            parameters: EngineParameters::default(),
            changes: MixChanges::default(),
            levels_are_derived: false,
            first_sound: AudioTime::NEVER,
            last_id: 0,
        };
        mixer.install(default_buses());
        mixer
    }
}

impl Mixer {
    pub fn find(&self, id: &str) -> Result<usize> {
        self.index_of(id).ok_or_else(|| {
            let known = self.bus_ids().collect::<Vec<_>>().join(", ");
            let message = format!("unknown bus \"{id}\" (known: {known})");
            Error::new("unknown-bus", message)
        })
    }

    /// As `find`, with an error that also names the definition that asked.
    pub fn find_for(&self, id: &str, kind: &str, user: &str) -> Result<usize> {
        let blame = |error: Error| Error::new(error.code, format!("{kind} \"{user}\": {error}"));
        self.find(id).map_err(blame)
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        routing::index_of(&self.buses, id)
    }

    pub fn bus_ids(&self) -> impl Iterator<Item = &str> {
        let present = self.buses.iter().filter(|bus| !bus.retired);
        present.map(|bus| bus.definition.id.as_str())
    }

    pub fn refer_to(&self, index: usize) -> BusRef {
        let _user = self.buses[index].users.clone();
        BusRef { index, _user }
    }

    pub fn is_at_or_below(&self, bus: usize, ancestor: usize) -> bool {
        routing::lineage(&self.buses, bus).any(|above| above == ancestor)
    }

    /// What the player's settings leave of a sound on `bus`, where it is sent to `target`.
    pub fn player_volume(&self, bus: usize, target: usize) -> f64 {
        routing::player_volume(&self.buses, Some(bus), target, true)
    }

    /// From when a new sound on `bus` is clear of a mute, or the like, that is still fading.
    pub fn settled_at(&self, bus: usize) -> AudioTime {
        routing::lineage(&self.buses, bus).fold(AudioTime::ZERO, |latest, above| {
            latest.max(self.buses[above].settled_at)
        })
    }

    pub fn has_changes(&self) -> bool {
        self.changes != MixChanges::default()
    }

    /// Whether a bus may have no nodes yet.
    pub fn needs_wiring(&self) -> bool {
        self.changes.wiring
    }

    pub fn new_owner(&mut self) -> Owner {
        self.last_id += 1;
        self.last_id
    }

    /// Replaces the tree, or changes nothing. Buses that stay keep their settings.
    pub fn set_buses(&mut self, definitions: Vec<BusDefinition>) -> Result<()> {
        check_buses(&definitions)
            .map_err(|fault| fault.into_error("invalid-definition", "mixer"))?;
        self.install(definitions);
        Ok(())
    }

    /// Applies a checked bank whole or not at all, in place of what `owner` added before.
    pub fn apply_bank(&mut self, owner: Owner, mut bank: SoundBank) -> Result<()> {
        match bank.buses.take() {
            Some(buses) => self.set_buses(buses)?,
            None => bank
                .check_fit(&self.definitions(Some(owner)))
                .map_err(|fault| {
                    fault.into_error("unknown-bus", &format!("SoundBank \"{}\"", bank.id))
                })?,
        }
        // With its bus names known good, nothing from here on can fail.
        self.remove_owned(owner);
        for (name, value) in &bank.parameters.0 {
            self.define_parameter(name, Setting::of(*value));
        }
        for binding in bank.bindings {
            self.add_binding(owner, binding)?;
        }
        routing::add_bound_sends(&mut self.buses);
        for rule in bank.duckers {
            self.add_ducker(owner, rule)?;
        }
        Ok(())
    }

    pub fn set_bus(&mut self, index: usize, settings: BusSettings) {
        let old = std::mem::replace(&mut self.buses[index].settings, settings);
        if (old.rate, old.paused) != (settings.rate, settings.paused) {
            self.change_pace();
        }
        self.changes.player_volumes |= old.player_volume() != settings.player_volume();
        self.change_levels();
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.change_pace();
    }

    pub fn add_ducker(&mut self, owner: Owner, rule: DuckingRule) -> Result<()> {
        let trigger = self.find_for(&rule.trigger_bus_id, "ducker of", &rule.target_bus_id)?;
        let target = self.find_for(&rule.target_bus_id, "ducker by", &rule.trigger_bus_id)?;
        let id = self.new_owner();
        // Taking over from one just removed keeps a reloaded bank from ducking twice over.
        let mut old = self.duckers.iter_mut();
        match old.find(|old| old.removed && (old.trigger, old.target) == (trigger, target)) {
            Some(old) => {
                (old.owner, old.rule, old.removed) = (owner, rule, false);
                old.changed_from = AudioTime::ZERO;
            }
            None => (self.duckers).push(Ducker::new(id, owner, rule, (trigger, target))),
        }
        (self.changes.wiring, self.changes.ducking) = (true, true);
        Ok(())
    }

    pub fn remove_owned(&mut self, owner: Owner) {
        for bus in &mut self.buses {
            bus.bindings.remove(&|binding| binding.owner == owner);
            self.changes.wiring |= bus.outputs.len() > 1 + bus.definition.sends.len();
        }
        routing::add_bound_sends(&mut self.buses);
        for ducker in self.duckers.iter_mut().filter(|each| each.owner == owner) {
            (ducker.removed, self.changes.ducking) = (true, true);
        }
        self.change_levels();
    }

    pub fn apply_snapshot(&mut self, snapshot: &MixerSnapshot, duration: Seconds) -> Result<()> {
        let mut targets = Vec::new();
        for (id, gain) in &snapshot.gains.0 {
            targets.push((
                self.find_for(id, "snapshot", &snapshot.id)?,
                Decibels(*gain),
            ));
        }
        for (index, gain) in targets {
            self.buses[index].snapshot_db = gain;
            self.buses[index].new_snapshots.push((gain, duration));
        }
        self.change_levels();
        Ok(())
    }

    /// Where snapshots have brought these buses, or all of them, by `time`.
    pub fn capture_snapshot(
        &self,
        id: &str,
        bus_ids: Option<Vec<String>>,
        time: AudioTime,
    ) -> Result<Parameters> {
        let mut gains = Parameters::default();
        for bus_id in bus_ids.unwrap_or_else(|| self.bus_ids().map(str::to_owned).collect()) {
            let bus = &self.buses[self.find_for(&bus_id, "snapshot", id)?];
            gains.set(&bus_id, bus.snapshot_db_at(time).0);
        }
        Ok(gains)
    }

    /// Fades the whole mix out. Returns when it is silent.
    pub fn fade_out(&mut self, now: AudioTime, soon: AudioTime) -> AudioTime {
        self.find_sounding(soon);
        match self.buses.iter().any(|bus| bus.sounding) {
            true => self.output.ramp(soon, DECLICK, 0.0),
            false => self.output.ramp(now, Seconds::ZERO, 0.0),
        }
        self.changes.levels = true;
        self.output.last().time
    }

    /// Notes that a voice will feed `bus` from `since`, until `remove_voice`.
    pub fn add_voice(&mut self, bus: usize, since: AudioTime) {
        let bus = &mut self.buses[bus];
        (bus.voices, bus.voices_since) = (bus.voices + 1, bus.voices_since.min(since));
        self.first_sound = self.first_sound.min(since);
    }

    /// The game may feed `bus` from now on, for good.
    pub fn open_input(&mut self, bus: usize, now: AudioTime) {
        if !std::mem::replace(&mut self.buses[bus].has_open_input, true) {
            self.add_voice(bus, now);
        }
    }

    pub fn remove_voice(&mut self, bus: usize) {
        let bus = &mut self.buses[bus];
        bus.voices -= 1;
        if bus.voices == 0 {
            bus.voices_since = AudioTime::NEVER;
        }
    }

    /// Brings each bus's `reach` up to date.
    pub fn derive_levels(&mut self) {
        if std::mem::replace(&mut self.levels_are_derived, true) {
            return;
        }
        let mut was_heard = Vec::new();
        for bus in &mut self.buses {
            was_heard.push(std::mem::replace(&mut bus.reach, f64::NAN) > 0.0);
            if !bus.retired {
                let own = bus.definition.gain_db.volume() * bus.settings.player_volume();
                bus.bindings.have_changed |= std::mem::replace(&mut bus.own_level, own) != own;
                bus.bindings.read(&|name| {
                    let setting = self.parameters.get(name);
                    setting.unwrap_or(&Setting::of(0.0)).number
                });
                bus.level = own * bus.bindings.volume_at(None, AudioTime::NEVER);
            }
        }
        for (index, was_heard) in was_heard.into_iter().enumerate() {
            self.changes.ducking |= was_heard != (routing::reach(&mut self.buses, index) > 0.0);
        }
    }

    /// Plans the ramps that the calls since the last time have asked for. `soon` is the earliest
    /// moment that can be hit exactly.
    pub fn plan(&mut self, now: AudioTime, soon: AudioTime) -> MixChanges {
        self.derive_levels();
        if self.changes.levels || self.changes.wiring {
            self.find_sounding(soon);
            for bus in &mut self.buses {
                bus.plan_levels(now, soon);
            }
            routing::plan_links(&mut self.buses, false, now, soon);
        }
        if self.changes.wiring {
            routing::relink(&mut self.buses, &mut self.last_id, now, soon);
            let has_let_go =
                |level: &Envelope| level.last().time <= now && level.last().value == 1.0;
            (self.duckers).retain(|ducker| !(ducker.removed && has_let_go(&ducker.level)));
        }
        take(&mut self.changes)
    }

    fn install(&mut self, definitions: Vec<BusDefinition>) {
        let fresh = routing::install(&mut self.buses, definitions);
        routing::add_bound_sends(&mut self.buses);
        let buses = &self.buses;
        for ducker in &mut self.duckers {
            if fresh.contains(&ducker.target) {
                ducker.level = Envelope::new(1.0);
            }
            ducker.removed |= buses[ducker.target].retired || fresh.contains(&ducker.trigger);
        }
        (self.changes.wiring, self.changes.ducking) = (true, true);
        self.changes.player_volumes = true;
        self.change_pace();
        self.change_levels();
    }

    pub(super) fn change_levels(&mut self) {
        (self.changes.levels, self.levels_are_derived) = (true, false);
    }

    fn change_pace(&mut self) {
        routing::inherit(&mut self.buses, self.paused);
        self.changes.pace = true;
    }

    fn find_sounding(&mut self, soon: AudioTime) {
        let mut sounding = vec![false; self.buses.len()];
        for (index, bus) in self.buses.iter().enumerate() {
            if bus.voices_since < soon || (bus.has_had_effects && self.first_sound < soon) {
                routing::mark_downstream(&self.buses, index, &mut sounding, true);
            }
        }
        for (bus, sounding) in self.buses.iter_mut().zip(sounding) {
            bus.sounding = sounding;
        }
    }
}
