//! When a hand, a blade or a kicking foot strikes.

use super::body::Body;
use super::geometry::{Vector, highest, least_by, lowest};
use super::motion::Motion;
use super::rig::Point;
use super::settings::Moment;

/// Legs a second, relative to the hips. A bone that never goes this fast strikes nothing.
const SLOWEST: f64 = 1.0;
/// A limb that is held out has arrived once within this share of its full reach.
const ARRIVED: f64 = 0.02;
/// Seconds either side over which a speed is taken: short beside a jab.
const SMOOTHING: f64 = 0.01;

pub struct Swing {
    /// Its distance from the hips as seen from above, in legs.
    pub reach: Vec<f64>,
    /// Its speed relative to the hips, in legs a second.
    pub speed: Vec<f64>,
    /// The part of that speed which takes it away from the hips.
    outwards: Vec<f64>,
}

impl Swing {
    pub fn of(bone: usize, body: &Body, motion: &Motion) -> Self {
        let [tip, hips] = [bone, body.hips].map(|node| Point::fixed(node, Vector::default()));
        let mut swing = Self {
            reach: Vec::new(),
            speed: Vec::new(),
            outwards: Vec::new(),
        };
        for sample in 0..motion.samples() {
            let offset =
                (motion.place(sample, &tip) - motion.place(sample, &hips)).across(Vector::UP);
            let [own, carried] =
                [tip, hips].map(|point| motion.velocity(sample, &point, SMOOTHING));
            let velocity = (own - carried) * (1.0 / body.leg);
            swing.reach.push(offset.length() / body.leg);
            swing.speed.push(velocity.length());
            swing.outwards.push(velocity.dot(offset.unit()));
        }
        swing
    }

    pub fn fastest(&self) -> f64 {
        highest(self.speed.iter().copied())
    }

    pub fn is_fast(&self) -> bool {
        self.fastest() > SLOWEST
    }

    pub fn sample_at(&self, moment: Moment) -> Option<usize> {
        match moment {
            // A punch may come back faster than it went out.
            Moment::Speed => least_by(0..self.speed.len(), |&at| {
                -self.speed[at] - self.outwards[at].min(0.0)
            }),
            Moment::Reach => {
                let (near, far) = (
                    lowest(self.reach.iter().copied()),
                    highest(self.reach.iter().copied()),
                );
                self.reach
                    .iter()
                    .position(|&reach| reach >= far - ARRIVED * (far - near))
            }
        }
    }
}
