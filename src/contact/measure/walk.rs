//! All that is worked out about the feet in one clip.

use super::body::Body;
use super::ground::Ground;
use super::names;
use super::plants::{Foot, Landing};
use super::support::Support;
use super::timeline::Timeline;
use super::track::Tracks;

pub struct Walk<'a> {
    pub timeline: &'a Timeline,
    pub tracks: Tracks,
    pub ground: Ground,
    /// For each foot, in the lap that is reported.
    pub landings: Vec<Vec<Landing>>,
}

impl<'a> Walk<'a> {
    pub fn new(clip: &str, body: &Body, timeline: &'a Timeline) -> Self {
        let tracks = Tracks::new(body, timeline);
        let mut ground = Ground::under(body, &tracks, timeline);
        // Nothing in the motion tells running on the spot from running in the air.
        if ground.support == Support::Slight && names::says_airborne(clip) {
            ground.support = Support::Nothing;
        }
        let feet = tracks.soles.iter().zip(&ground.heights);
        let landings = feet.map(|(sole, height)| {
            let mut landings = Foot {
                sole,
                height,
                timeline,
                tracks: &tracks,
            }
            .landings();
            landings.retain(|landing| timeline.lap().contains(&(landing.at as usize)));
            landings
        });
        Self {
            timeline,
            landings: landings.collect(),
            tracks,
            ground,
        }
    }

    /// The landings that follow a step, whether or not there is a floor.
    pub fn steps(&self, foot: usize) -> impl Iterator<Item = &Landing> {
        let landings = self.landings[foot].iter();
        landings.filter(|landing| landing.clearness >= 1.0)
    }

    pub fn plants(&self, foot: usize) -> impl Iterator<Item = &Landing> {
        let has_floor = self.ground.support != Support::Nothing;
        self.steps(foot).filter(move |_| has_floor)
    }

    /// A loop that keeps going. Feet that sweep round with a spinning body take no strides.
    pub fn is_gait(&self) -> bool {
        let Tracks {
            speeds,
            speed,
            travels,
            spins,
            ..
        } = &self.tracks;
        let steady = speeds.iter().all(|&each| each > speed / 2.0);
        self.timeline.looped && *travels && steady && !spins
    }
}
