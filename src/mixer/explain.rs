//! Why a bus lets nothing through.

use super::routing;
use super::state::Mixer;
use crate::units::AudioTime;

/// The volume at and under which a sound counts as silent: -60 dB.
pub const INAUDIBLE: f64 = 0.001_001;

/// Takes each factor of a sound's level: a cause's code, the bus and the parameter that it is
/// about, and its linear volume.
pub type Blame<'a> = dyn FnMut(&'static str, &str, &str, f64) + 'a;

impl Mixer {
    /// Gives every factor on the way from `bus` to the output, by its parents.
    pub fn list_factors(&self, bus: usize, time: AudioTime, blame: &mut Blame) {
        for index in routing::lineage(&self.buses, bus) {
            let bus = &self.buses[index];
            let mut blame =
                |code, name: &str, volume| blame(code, &bus.definition.id, name, volume);
            blame("bus-muted", "", f64::from(!bus.settings.muted));
            blame("bus-volume", "", bus.settings.volume);
            blame("bus-gain", "", bus.definition.gain_db.volume());
            blame("snapshot", "", bus.snapshot_db_at(time).volume());
            for binding in bus.bindings.all.iter().filter(|each| each.scales_fader()) {
                let name = &binding.parameter;
                let code = if name.is_empty() {
                    "snapshot"
                } else {
                    "bus-binding"
                };
                blame(code, name, binding.volume_at(time));
            }
            for ducker in self.duckers.iter().filter(|each| each.target == index) {
                blame(
                    "ducked",
                    &ducker.rule.trigger_bus_id,
                    ducker.level.value_at(time),
                );
            }
        }
    }
}
