//! What measuring needs to know of a rig: its feet, their names, and how long its legs are.

use super::geometry::Vector;
use super::rig::Point;

#[derive(Debug)]
pub struct Foot {
    pub name: String,
    pub bone: usize,
    /// Its outermost vertices, or stand-ins for them. When empty, each clip makes its own.
    pub sole: Vec<Point>,
    /// Its bone and those below.
    pub joints: Vec<usize>,
}

#[derive(Debug)]
pub struct Body {
    pub feet: Vec<Foot>,
    pub hips: usize,
    /// The hips' height when it stands: the unit of every length in measuring.
    pub leg: f64,
    /// The way it faces in its first clip, or +z.
    pub forwards: Vector,
    /// Places at which a floor is to be expected: the rig's origin, and under the rest pose.
    pub floors: Vec<Vector>,
    /// It rests on one of those floors, so a clip that is far from them is probably in the air.
    pub grounded: bool,
    /// The nodes over the hips, one of which may be tilted with the floor.
    pub frames: Vec<usize>,
}
