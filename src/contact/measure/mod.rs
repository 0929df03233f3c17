//! Finds contacts in a rig's sampled motion.
//!
//! [`survey`], [`feet`] and [`anatomy`] find the feet once. For each clip, [`timeline`] finds the
//! loop, [`track`] follows the soles over the ground, [`treads`], [`ground`] and [`support`] work
//! out what they stand on, [`plants`] picks the moments, and [`doubts`] says where they may be
//! wrong. Every length is in legs, so that nothing depends on the rig's scale.

mod anatomy;
mod band;
mod bare;
mod body;
mod doubts;
mod feet;
mod geometry;
mod ground;
mod limits;
mod motion;
mod names;
mod path;
mod plants;
mod report;
mod rig;
mod settings;
mod slide;
mod slope;
mod strength;
mod strike;
mod support;
mod survey;
mod timeline;
mod track;
mod treads;
mod upright;
mod walk;

use body::Body;
pub use geometry::{Transform, Vector};
pub use motion::Motion;
use report::counted;
pub use report::{ClipReport, Curve, CurveKind, Found};
pub use rig::{Influence, Node, Point, Pose, Rig};
use settings::Method;
pub use settings::{Settings, Up};
use strike::Swing;
use timeline::Timeline;
use walk::Walk;

use crate::error::{Error, Result};

pub struct Measurer {
    rig: Rig,
    body: Body,
    settings: Settings,
    strike_bones: Vec<usize>,
    /// Doubts about the whole rig.
    pub warnings: Vec<String>,
}

impl Measurer {
    /// `clips` holds a few poses of each of the rig's clips, from which the feet are found.
    pub fn new(rig: Rig, clips: &[Vec<Pose>], settings: Settings) -> Result<Self> {
        let body = anatomy::body_of(&rig, clips, &settings)?;
        let strikes = settings.strikes.iter().map(|strike| rig.find(&strike.bone));
        let strike_bones = strikes.collect::<Result<_>>()?;
        let warnings = doubts::about_rig(&rig, clips, &body, &settings);
        Ok(Self {
            warnings,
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

    /// `first_key` is the time of the clip's first keyframe.
    pub fn measure(&self, name: &str, motion: &Motion, first_key: f64) -> Result<ClipReport> {
        let mut report = ClipReport {
            name: name.to_owned(),
            duration: motion.duration,
            looped: false,
            curves: Vec::new(),
            contacts: Vec::new(),
            warnings: Vec::new(),
        };
        if motion.duration > 0.0 && motion.samples() > 2 && self.body.leg > 0.0 {
            let timeline = Timeline::new(&self.body, motion, first_key);
            report.looped = timeline.looped;
            self.add_plants(&mut report, &timeline);
            self.check_count(&report)?;
            self.add_strikes(&mut report, motion);
        } else {
            self.check_count(&report)?;
        }
        report.contacts.sort_by(|a, b| a.phase.total_cmp(&b.phase));
        Ok(report)
    }

    fn add_plants(&self, report: &mut ClipReport, timeline: &Timeline) {
        let walk = Walk::new(&report.name, &self.body, timeline);
        for (index, foot) in self.body.feet.iter().enumerate() {
            let (height, plants) = match self.settings.method {
                Method::Sole => {
                    let plants = walk.plants(index).map(|plant| plant.at);
                    (walk.ground.heights[index].clone(), plants.collect())
                }
                Method::Band => band::measure(foot.bone, &self.body, timeline),
            };
            let slips = walk.tracks.soles[index].slip.iter();
            let slip = slips.map(|slip| slip.length()).collect();
            let [height, slip] = [height, slip].map(|values| timeline.curve(&values));
            let curve = self.curve(&foot.name, foot.bone, CurveKind::Foot, height, slip);
            let strength = |at: f64| strength::of_plant(&walk.tracks, index, at as usize, timeline);
            report.add(
                curve,
                plants.iter().map(|&at| (timeline.phase(at), strength(at))),
            );
        }
        if self.settings.method == Method::Sole {
            let counted = self.settings.expect.is_some();
            report.warnings = doubts::about(&report.name, &self.body, &walk, counted);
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
                let strength = strength::of_strike(swing.fastest());
                let contact = swing
                    .sample_at(strike.at)
                    .map(|at| (at as f64 / (motion.samples() - 1) as f64, strength));
                let curve = self.curve(
                    &strike.name,
                    bone,
                    CurveKind::Strike,
                    swing.reach,
                    swing.speed,
                );
                report.add(curve, contact.into_iter());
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
