//! What measuring gives for one clip.

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct ClipReport {
    pub name: String,
    pub duration: f64,
    /// It ends as it began, so that a plant on the seam counts once.
    #[serde(rename = "loop")]
    pub looped: bool,
    pub curves: Vec<Curve>,
    pub contacts: Vec<Found>,
    pub warnings: Vec<String>,
}

/// One bone through the clip, sampled evenly from phase 0 to phase 1.
#[derive(Debug, Serialize, Deserialize)]
pub struct Curve {
    pub name: String,
    pub bone: String,
    pub kind: CurveKind,
    /// A sole's height over the floor, or a striking bone's reach, in legs.
    pub height: Vec<f64>,
    /// In legs a second: a sole's over the ground, or a striking bone's relative to the hips.
    pub speed: Vec<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CurveKind {
    Foot,
    Strike,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Found {
    pub name: String,
    pub phase: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strength: Option<f64>,
    pub bone: Option<String>,
}

impl ClipReport {
    /// Each contact is a phase and a strength.
    pub(super) fn add(&mut self, curve: Curve, contacts: impl Iterator<Item = (f64, f64)>) {
        for (phase, strength) in contacts {
            self.contacts.push(Found {
                name: curve.name.clone(),
                phase: (phase * 1e5).round() / 1e5,
                strength: Some((strength * 1e3).round() / 1e3),
                bone: Some(curve.bone.clone()),
            });
        }
        self.curves.push(curve);
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
