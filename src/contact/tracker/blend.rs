//! Makes several clips that share contact names sound like one walker.

use super::lane::Lane;

/// The share of the total weight by which a clip must outweigh the leader to take over.
const HYSTERESIS: f64 = 0.1;
/// After a change of leader, a step this near another, in mean gaps between steps, is its double.
const DOUBLE_STEP: f64 = 0.5;
/// The same for a step of the same foot, in strides.
const DOUBLE_FOOT: f64 = 0.375;
/// Seconds. Clips that end have no rhythm to keep, so only a near coincidence is a double.
const FLAM: f64 = 0.06;

/// A contact name, and the lane that speaks for it.
#[derive(Debug, Default)]
pub struct Name {
    pub text: String,
    pub leader: Option<usize>,
    /// The leader took over from another on this frame.
    pub handed_over: bool,
    /// Summed over the lanes that have the name.
    pub weight: f64,
    pub moving_weight: f64,
    heaviest: Option<(usize, f64)>,
}

impl Name {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            ..Self::default()
        }
    }
}

/// `playing` lists the lanes that have a playhead on this frame.
pub fn elect(names: &mut [Name], lanes: &[Lane], playing: &[usize]) {
    for name in names.iter_mut() {
        (name.weight, name.moving_weight, name.heaviest) = (0.0, 0.0, None);
    }
    for &index in playing {
        let lane = &lanes[index];
        let weight = lane.moving_weight();
        for &name in &lane.names {
            let name = &mut names[name];
            name.weight += lane.weight;
            name.moving_weight += weight;
            if weight > name.heaviest.map_or(0.0, |(_, most)| most) {
                name.heaviest = Some((index, weight));
            }
        }
    }
    for name in names {
        name.handed_over = false;
        if let Some((challenger, weight)) = name.heaviest {
            let leader = name.leader.map(|index| &lanes[index]);
            let held = leader
                .filter(|lane| lane.present)
                .map_or(0.0, Lane::moving_weight);
            if held == 0.0 || weight > held + HYSTERESIS * name.moving_weight {
                name.handed_over = name.leader.is_some();
                name.leader = Some(challenger);
            }
        } else if name.weight == 0.0 {
            name.leader = None;
        }
    }
}

/// How near, in game seconds, another lane's contact may come before it doubles this one.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub same_name: f64,
    pub other_name: f64,
}

impl Room {
    pub fn around(lane: &Lane, name: usize) -> Self {
        if lane.is_one_off() || lane.rate == 0.0 {
            return Self {
                same_name: FLAM,
                other_name: 0.0,
            };
        }
        let cycle = 1.0 / lane.rate.abs();
        let strides = lane.marks.iter().filter(|mark| mark.name == name).count();
        Self {
            same_name: DOUBLE_FOOT * cycle / strides as f64,
            other_name: DOUBLE_STEP * cycle / lane.marks.len() as f64,
        }
    }
}
