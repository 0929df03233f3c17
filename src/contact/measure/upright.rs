//! Notices a rig that the chosen up axis lays down.

use super::geometry::{Vector, highest, least_by, lowest, median};
use super::names;
use super::rig::{Pose, Rig};
use super::settings::Up;

/// The cosine of 45°. A body that is further than this from being over its feet is lying.
const UPRIGHT: f64 = 0.7;
/// A rig stands on a plane through its origin if it ends within this share of its extent from it,
/// and is cut by it if twice as much is beyond.
const ON_PLANE: f64 = 0.1;
/// Poses that are looked at, which bounds the work on a rig with many clips.
const POSES: usize = 50;

/// The axis along which the rig stands in most of `poses`, if that is not `up`.
pub fn other_axis(rig: &Rig, poses: &[&Pose], up: Up) -> Option<Up> {
    poses.first()?;
    let poses = || poses.iter().step_by(poses.len() / POSES + 1);
    let way = |axis: &Up| up.to_y(axis.vector());
    let is_joint = |&node: &usize| rig.joint_over(node) == Some(node);
    let joints: Vec<usize> = (0..rig.nodes.len()).filter(is_joint).collect();

    // A body is over the bones that are called its feet.
    let mut feet = joints.clone();
    feet.retain(|&node| names::says_foot(&rig.nodes[node].name));
    let over_feet = |way: Vector| {
        median(poses().map(|pose| {
            let middle = |nodes: &[usize]| Vector::mean(nodes.iter().map(|&at| pose[at].origin()));
            (middle(&joints) - middle(&feet)).unit().dot(way)
        }))
    };
    let by_feet = Up::ALL
        .into_iter()
        .find(|axis| !feet.is_empty() && over_feet(way(axis)) > UPRIGHT);

    // And most rigs stand on a plane through their origin.
    let shapes: Vec<Vec<Vector>> = poses()
        .map(|pose| {
            let skin = rig
                .hulls
                .iter()
                .flatten()
                .map(|point| point.at(|node| pose[node]));
            skin.chain(joints.iter().map(|&node| pose[node].origin()))
                .collect()
        })
        .collect();
    let bottom = |way: Vector| {
        median(shapes.iter().map(|places| {
            let heights = || places.iter().map(|place| place.dot(way));
            lowest(heights()) / (highest(heights()) - lowest(heights()))
        }))
    };
    let level = bottom(Vector::UP);
    if level.abs() < ON_PLANE {
        return None;
    }
    let by_plane = least_by(Up::ALL.into_iter(), |axis| bottom(way(axis)).abs())
        .filter(|axis| level < -2.0 * ON_PLANE && bottom(way(axis)).abs() < ON_PLANE);
    // A modelled character is placed with care, and a capture wanders round its origin.
    // The feet alone can mislead: along its length, a quadruped is over its hind feet.
    let axis = match rig.hulls.iter().all(Vec::is_empty) {
        true => by_feet.or(by_plane),
        false => by_plane.or(by_feet),
    };
    axis.filter(|&axis| axis != up)
}
