//! Notices a rig that the chosen up axis lays down.

use super::geometry::{Vector, highest, least_by, lowest, median};
use super::names;
use super::rig::{Pose, Rig};
use super::settings::Up;

/// The cosine of 60°. A body that is further than this from being over its feet is lying.
const UPRIGHT: f64 = 0.5;
/// A rig stands on a plane through its origin if its joints end within this share of their extent
/// from it, and is cut by it if twice as much of them is beyond.
const ON_PLANE: f64 = 0.1;

/// The axis along which the rig stands, if that is not `up` in any of `poses`.
pub fn other_axis(rig: &Rig, poses: &[&Pose], up: Up) -> Option<Up> {
    poses.first()?;
    let is_joint = |&node: &usize| rig.joint_over(node) == Some(node);
    let joints: Vec<usize> = (0..rig.nodes.len()).filter(is_joint).collect();
    let mut feet = joints.clone();
    feet.retain(|&node| names::says_foot(&rig.nodes[node].name));
    let middle =
        |nodes: &[usize], pose: &Pose| Vector::mean(nodes.iter().map(|&node| pose[node].origin()));
    let rises = |pose: &Pose| (middle(&joints, pose) - middle(&feet, pose)).unit();
    let way = |axis: &Up| up.to_y(axis.vector());

    let bottom = |way: Vector| {
        median(poses.iter().map(|pose| {
            let heights = || joints.iter().map(|&node| pose[node].origin().dot(way));
            lowest(heights()) / (highest(heights()) - lowest(heights()))
        }))
    };
    if bottom(Vector::UP).abs() < ON_PLANE {
        return None;
    }

    if feet.len() >= 2 && feet.len() * 2 < joints.len() {
        let stands = poses.iter().any(|pose| rises(pose).y > UPRIGHT);
        let usual = Vector::mean(poses.iter().map(|pose| rises(pose)));
        let best = least_by(Up::ALL.into_iter(), |axis| -way(axis).dot(usual));
        return best.filter(|axis| !stands && way(axis).dot(usual) > UPRIGHT);
    }
    let best = least_by(Up::ALL.into_iter(), |axis| bottom(way(axis)).abs());
    best.filter(|axis| bottom(Vector::UP) < -2.0 * ON_PLANE && bottom(way(axis)).abs() < ON_PLANE)
}
