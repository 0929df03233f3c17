//! Finds contacts in a rig's sampled motion.
//!
//! [`survey`] and [`body`] find the feet once. For each clip, [`path`] follows the soles,
//! [`ground`] works out what they stand on, and [`plants`] picks the moments. Every length is in
//! legs, so that nothing depends on the rig's scale.

mod bare;
mod body;
mod geometry;
mod ground;
mod names;
mod path;
mod plants;
mod rig;
mod settings;
mod slide;
mod slope;
mod stairs;
mod strike;
mod survey;

use serde::{Deserialize, Serialize};

use body::Body;
pub use geometry::{Transform, Vector};
use ground::Ground;
pub use rig::{Influence, Motion, Node, Point, Pose, Rig};
use settings::Method;
pub use settings::{Settings, Up};
use strike::Swing;

use crate::error::{Error, Result};

/// Legs by which a foot may miss its starting place at the end of a loop…
const SEAM: f64 = 0.06;
/// …plus what it covers in this many seconds, since many loops leave out their last frame.
const MISSING_FRAME: f64 = 1.0 / 20.0;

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
    pub bone: Option<String>,
}

pub struct Measurer {
    rig: Rig,
    body: Body,
    settings: Settings,
    strike_bones: Vec<usize>,
}

impl Measurer {
    /// `clips` holds a few poses of each of the rig's clips, from which the feet are found.
    pub fn new(rig: Rig, clips: &[Vec<Pose>], settings: Settings) -> Result<Self> {
        let body = Body::new(&rig, clips, &settings)?;
        let strikes = settings.strikes.iter().map(|strike| rig.find(&strike.bone));
        let strike_bones = strikes.collect::<Result<_>>()?;
        Ok(Self {
            rig,
            body,
            settings,
            strike_bones,
        })
    }

    /// Each foot's contact name and bone.
    pub fn feet(&self) -> impl Iterator<Item = (&str, &str)> {
        let feet = self.body.feet.iter();
        feet.map(|foot| (foot.name.as_str(), self.rig.nodes[foot.bone].name.as_str()))
    }

    /// The nodes, sorted, that a [`Motion`] must hold.
    pub fn watched(&self) -> Vec<usize> {
        let mut nodes = [&self.strike_bones[..], &self.body.frames, &[self.body.hips]].concat();
        for foot in &self.body.feet {
            nodes.extend(&foot.joints);
            nodes.extend(
                foot.sole
                    .iter()
                    .flat_map(Point::influences)
                    .map(|each| each.node),
            );
        }
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    pub fn measure(&self, name: &str, motion: &Motion) -> Result<ClipReport> {
        let mut report = ClipReport {
            name: name.to_owned(),
            duration: motion.duration,
            looped: false,
            curves: Vec::new(),
            contacts: Vec::new(),
            warnings: Vec::new(),
        };
        if motion.duration > 0.0 && motion.samples() > 2 && self.body.leg > 0.0 {
            report.looped = self.loops(motion);
            self.add_plants(&mut report, motion);
            self.check_count(&report)?;
            self.add_strikes(&mut report, motion);
        } else {
            self.check_count(&report)?;
        }
        report.contacts.sort_by(|a, b| a.phase.total_cmp(&b.phase));
        Ok(report)
    }

    /// Compared in the hips' frame, so that root motion and turning make no difference.
    fn loops(&self, motion: &Motion) -> bool {
        let (last, hips) = (motion.samples() - 1, self.body.hips);
        let place = |sample: usize, bone: usize| {
            let local = motion
                .transform(sample, hips)
                .to_local(motion.origin(sample, bone));
            motion.transform(0, hips).to_world(local)
        };
        let frame = motion.span(MISSING_FRAME).min(last);
        self.body.feet.iter().all(|foot| {
            let apart = |a: usize, b: usize| (place(a, foot.bone) - place(b, foot.bone)).length();
            apart(0, last) < SEAM * self.body.leg + apart(0, frame).min(apart(last - frame, last))
        })
    }

    /// Whether the hips turn to face backwards. Feet that sweep round with them take no strides.
    fn spins(&self, motion: &Motion) -> bool {
        let hips = |sample| motion.transform(sample, self.body.hips);
        let ahead = hips(0).to_local(hips(0).origin() + self.body.forwards);
        (0..motion.samples()).map(hips).any(|hips| {
            (hips.to_world(ahead) - hips.origin())
                .unit()
                .dot(self.body.forwards)
                < -0.5
        })
    }

    fn add_plants(&self, report: &mut ClipReport, motion: &Motion) {
        let ground = Ground::under(&self.body, motion);
        let (looped, travels) = (report.looped, ground.travels);
        let swings = ground.feet.iter().all(|foot| plants::strides(foot) > 0);
        let cyclic = looped && travels && ground.solid && swings && !self.spins(motion);
        for (foot, footing) in self.body.feet.iter().zip(ground.feet) {
            let mut height = footing.height.clone();
            let plants = match self.settings.method {
                Method::Sole if ground.solid => plants::by_sole(&footing, motion, looped, travels),
                Method::Sole => Vec::new(),
                Method::Band => {
                    let of_bone = |sample| motion.origin(sample, foot.bone).y / self.body.leg;
                    height = (0..motion.samples()).map(of_bone).collect();
                    let bottom = geometry::lowest(height.iter().copied());
                    height.iter_mut().for_each(|height| *height -= bottom);
                    plants::by_band(&height, looped)
                }
            };
            let strides = if cyclic { plants::strides(&footing) } else { 0 };
            let suspect = match self.settings.method {
                Method::Sole => cyclic,
                Method::Band => looped,
            };
            if suspect && plants.len() != strides as usize && self.settings.expect.is_none() {
                report.warnings.push(format!(
                    "clip \"{}\": foot \"{}\" has {}, but its motion shows {}",
                    report.name,
                    foot.name,
                    counted(plants.len(), "plant"),
                    counted(strides as usize, "stride"),
                ));
            }
            let curve = self.curve(&foot.name, foot.bone, CurveKind::Foot, height, footing.slip);
            report.add(curve, &plants);
        }
    }

    fn add_strikes(&self, report: &mut ClipReport, motion: &Motion) {
        for (strike, &bone) in self.settings.strikes.iter().zip(&self.strike_bones) {
            let swing = Swing::of(bone, &self.body, motion);
            if strike
                .clip
                .as_ref()
                .map_or(swing.is_fast(), |clip| *clip == report.name)
            {
                let samples =
                    Vec::from_iter(swing.sample_at(strike.at).map(|sample| sample as f64));
                let curve = self.curve(
                    &strike.name,
                    bone,
                    CurveKind::Strike,
                    swing.reach,
                    swing.speed,
                );
                report.add(curve, &samples);
            }
        }
    }

    fn check_count(&self, report: &ClipReport) -> Result<()> {
        let Some(expected) = self.settings.expect else {
            return Ok(());
        };
        let refuse = |problem: String| {
            let message = format!(
                "clip \"{}\": {problem}, not the {expected} expected",
                report.name
            );
            Err(Error::new("unexpected-count", message))
        };
        if self.body.feet.is_empty() && expected > 0 {
            return refuse("no feet were found, so it has no plants".to_owned());
        }
        for foot in &self.body.feet {
            let count = report
                .contacts
                .iter()
                .filter(|found| found.name == foot.name)
                .count();
            if count != expected as usize {
                return refuse(format!(
                    "foot \"{}\" has {}",
                    foot.name,
                    counted(count, "plant")
                ));
            }
        }
        Ok(())
    }

    fn curve(
        &self,
        name: &str,
        bone: usize,
        kind: CurveKind,
        height: Vec<f64>,
        speed: Vec<f64>,
    ) -> Curve {
        let (name, bone) = (name.to_owned(), self.rig.nodes[bone].name.clone());
        Curve {
            name,
            bone,
            kind,
            height,
            speed,
        }
    }
}

impl ClipReport {
    fn add(&mut self, curve: Curve, samples: &[f64]) {
        for sample in samples {
            self.contacts.push(Found {
                name: curve.name.clone(),
                phase: (sample / (curve.height.len() - 1) as f64 * 1e5).round() / 1e5,
                bone: Some(curve.bone.clone()),
            });
        }
        self.curves.push(curve);
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
