//! Chooses the feet, between the limbs that a rig stands on and the bones that are called feet.

use super::geometry::{Vector, median};
use super::names::{self, Side};
use super::rig::Pose;
use super::survey::Survey;

/// Front feet are at least this far ahead of hind feet, in heights of the rig. Hems and low hands
/// hang round the feet.
const BODY_LENGTH: f64 = 0.3;

/// The bone of each foot.
pub fn find(survey: &Survey) -> Vec<usize> {
    let (rig, lowest, named) = (survey.rig, survey.lowest_limbs(), named_feet(survey));
    let within =
        |tops: &[usize], node: &usize| tops.iter().any(|&top| rig.subtree(top).contains(node));
    let others: Vec<usize> = lowest
        .iter()
        .copied()
        .filter(|limb| !within(&named, limb))
        .collect();
    let agree = others.len() < lowest.len();
    let lows = survey.usual_lows(&(0..rig.nodes.len()));
    let lands = |&foot: &usize| rig.subtree(foot).any(|part| lows[part] < survey.sole());

    let trust_names = if named.is_empty() {
        false
    } else if named.iter().all(lands) {
        // A quadruped's front feet may be called hands.
        let apart = |pose: &Pose| {
            let middle =
                |bones: &[usize]| Vector::mean(bones.iter().map(|&bone| pose[bone].origin()));
            (middle(&others) - middle(&named))
                .across(Vector::UP)
                .length()
        };
        let more_legs = !others.is_empty()
            && lowest.len().is_multiple_of(2)
            && median(survey.poses().map(apart)) > BODY_LENGTH * survey.height;
        !(agree && more_legs)
    } else {
        // Arms may be called feet. They are held in the air while other limbs carry the body.
        let kneels = named.iter().any(|foot| within(&lowest, foot));
        !agree && (kneels || !survey.poses().any(|pose| survey.carry(&lowest, pose)))
    };
    // An animal's "ankle" is far up its leg, above the bone that is its foot.
    let end_of = |&foot: &usize| {
        let ends = lowest.iter().filter(|limb| within(&[foot], limb));
        match ends.collect::<Vec<_>>()[..] {
            [&end] if names::says_foot(&rig.nodes[end].name) => end,
            _ => foot,
        }
    };
    if trust_names {
        named.iter().map(end_of).collect()
    } else {
        lowest
    }
}

/// Left and right bones that are called feet. Those that hang from the hips come before IK
/// controls, which must at least move.
fn named_feet(survey: &Survey) -> Vec<usize> {
    let nodes = &survey.rig.nodes;
    let called = |node: usize| {
        names::says_foot(&nodes[node].name)
            && survey
                .rig
                .subtree(node)
                .any(|part| !survey.points[part].is_empty())
    };
    let tops = (0..nodes.len())
        .filter(|&node| called(node) && !survey.rig.ancestry(node).skip(1).any(called));
    let (legs, mut loose): (Vec<usize>, Vec<usize>) =
        tops.partition(|node| survey.rig.subtree(survey.hips).contains(node));
    loose.retain(|&node| nodes[node].animated);
    let paired = |feet: &Vec<usize>| {
        let on = |side| {
            let sides = feet.iter().map(|&foot| names::side(&nodes[foot].name));
            sides.filter(|&other| other == Some(side)).count()
        };
        !feet.is_empty() && [Side::Left, Side::Right].map(|side| 2 * on(side)) == [feet.len(); 2]
    };
    [legs, loose].into_iter().find(paired).unwrap_or_default()
}
