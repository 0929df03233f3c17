//! A rig as plain data: its nodes, and the vertices that they carry.

use serde::Deserialize;

use super::geometry::{Transform, Vector, least_by};
use crate::error::{Error, Result};

/// One transform for each node.
pub type Pose = Vec<Transform>;

/// Parents come before their children, and each subtree is contiguous.
#[derive(Debug, Clone, Deserialize)]
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub bone: bool,
    /// Some clip has a track for it.
    pub animated: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Influence {
    pub node: usize,
    pub weight: f64,
    pub local: Vector,
}

/// A skinned vertex, a rigid one, or a joint.
#[derive(Debug, Clone, Copy, Default)]
pub struct Point(pub [Influence; 4]);

impl Point {
    pub fn fixed(node: usize, local: Vector) -> Self {
        let mut influences = [Influence::default(); 4];
        influences[0] = Influence {
            node,
            weight: 1.0,
            local,
        };
        Self(influences)
    }

    pub fn influences(&self) -> impl Iterator<Item = &Influence> {
        self.0.iter().filter(|influence| influence.weight > 0.0)
    }

    pub fn at(&self, transform_of: impl Fn(usize) -> Transform) -> Vector {
        self.influences().fold(Vector::default(), |sum, each| {
            sum + transform_of(each.node).to_world(each.local) * each.weight
        })
    }
}

#[derive(Debug)]
pub struct Rig {
    pub nodes: Vec<Node>,
    /// The pose that it was loaded in.
    pub rest: Pose,
    /// For each node, the outermost of the vertices that it moves most.
    pub hulls: Vec<Vec<Point>>,
    /// Nodes in each subtree, its top included.
    sizes: Vec<usize>,
}

/// Directions in which a node's outermost vertices are kept.
const HULL_DIRECTIONS: usize = 160;

impl Rig {
    pub fn new(nodes: Vec<Node>, rest: Pose, vertices: &[Point]) -> Result<Self> {
        let count = nodes.len();
        let ordered = |(index, node): (usize, &Node)| node.parent.is_none_or(|up| up < index);
        let attached = |vertex: &Point| vertex.influences().all(|each| each.node < count);
        if count == 0
            || rest.len() != count
            || !nodes.iter().enumerate().all(ordered)
            || !vertices.iter().all(attached)
        {
            return Err(Error::new(
                "invalid-rig",
                "the rig's nodes and skin do not agree",
            ));
        }

        let mut sizes = vec![1; count];
        for (index, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                sizes[parent] += sizes[index];
            }
        }
        let mut rig = Self {
            nodes,
            rest,
            hulls: Vec::new(),
            sizes,
        };
        let mut carried = vec![Vec::new(); count];
        for vertex in vertices {
            let strongest = least_by(vertex.influences(), |each| -each.weight);
            if let Some(owner) = strongest.and_then(|each| rig.joint_over(each.node)) {
                carried[owner].push((vertex.at(|node| rig.rest[node]), vertex));
            }
        }
        rig.hulls = carried.iter().map(|points| hull(points)).collect();
        Ok(rig)
    }

    /// `node`, its parent, and so on.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn subtree(&self, node: usize) -> std::ops::Range<usize> {
        node..node + self.sizes[node]
    }

    /// The bone or animated node that carries `node`. Scenery has none.
    pub fn joint_over(&self, node: usize) -> Option<usize> {
        self.ancestry(node).find(|&node| {
            let Node {
                name,
                parent,
                bone,
                animated,
            } = &self.nodes[node];
            // FBXLoader nests a copy of each bone in it for every further mesh that it moves.
            let copy =
                !name.is_empty() && parent.is_some_and(|parent| self.nodes[parent].name == *name);
            *animated || (*bone && !copy)
        })
    }

    /// Accepts a name as the file has it, although three.js drops punctuation on loading, and
    /// without a prefix such as `mixamorig:` when that leaves no doubt.
    pub fn find(&self, name: &str) -> Result<usize> {
        let plain = |name: &str| -> String {
            let letters = name.chars().filter(|letter| letter.is_alphanumeric());
            letters.flat_map(char::to_lowercase).collect()
        };
        let names = || self.nodes.iter().map(|node| node.name.as_str());
        let found = names().position(|other| other == name).or_else(|| {
            let wanted = plain(name);
            let exact = names().position(|other| !wanted.is_empty() && plain(other) == wanted);
            exact.or_else(|| {
                let ends = |other: &&str| !wanted.is_empty() && plain(other).ends_with(&wanted);
                let first = names().find(ends)?;
                let alone = names().filter(ends).all(|other| other == first);
                names().position(|other| alone && other == first)
            })
        });
        found.ok_or_else(|| {
            let joints = self.nodes.iter().filter(|node| node.bone || node.animated);
            let known: Vec<_> = joints.map(|node| node.name.as_str()).collect();
            let message = format!(
                "the rig has no bone named \"{name}\" (it has: {})",
                known.join(", ")
            );
            Error::new("unknown-bone", message)
        })
    }
}

fn hull(points: &[(Vector, &Point)]) -> Vec<Point> {
    let golden_angle = std::f64::consts::PI * (3.0 - 5f64.sqrt());
    let mut kept: Vec<usize> = (0..HULL_DIRECTIONS)
        .filter_map(|index| {
            let y = 1.0 - 2.0 * index as f64 / (HULL_DIRECTIONS - 1) as f64;
            let (sin, cos) = (golden_angle * index as f64).sin_cos();
            let radius = (1.0 - y * y).sqrt();
            let direction = Vector::new(radius * cos, y, radius * sin);
            least_by(0..points.len(), |&point| points[point].0.dot(direction))
        })
        .collect();
    kept.sort_unstable();
    kept.dedup();
    kept.iter().map(|&index| *points[index].1).collect()
}
