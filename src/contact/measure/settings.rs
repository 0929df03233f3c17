use std::collections::BTreeMap;

use serde::Deserialize;

use super::geometry::Vector;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Contact names and their bones. When empty, the feet are found.
    pub bones: BTreeMap<String, String>,
    pub up: Up,
    pub method: Method,
    /// Plants that each foot must have in each clip.
    pub expect: Option<u32>,
    pub strikes: Vec<Strike>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Up {
    X,
    #[default]
    Y,
    Z,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "-z")]
    MinusZ,
}

impl Up {
    pub const ALL: [Self; 6] = [Up::X, Up::Y, Up::Z, Up::MinusX, Up::MinusY, Up::MinusZ];

    pub fn name(self) -> &'static str {
        ["x", "y", "z", "-x", "-y", "-z"][self as usize]
    }

    pub fn vector(self) -> Vector {
        let sign = if (self as usize) < 3 { 1.0 } else { -1.0 };
        let along = |axis: usize| sign * f64::from(self as usize % 3 == axis);
        Vector::new(along(0), along(1), along(2))
    }

    /// Turns, and never mirrors, so that this axis becomes +y.
    pub fn to_y(self, Vector { x, y, z }: Vector) -> Vector {
        match self {
            Up::X => Vector::new(-y, x, z),
            Up::Y => Vector::new(x, y, z),
            Up::Z => Vector::new(x, z, -y),
            Up::MinusX => Vector::new(y, -x, z),
            Up::MinusY => Vector::new(-x, -y, z),
            Up::MinusZ => Vector::new(x, -z, y),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// The sole reaches the floor and stops slipping over it.
    #[default]
    Sole,
    /// The bone enters the lowest 5% of its own travel.
    Band,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub name: String,
    pub bone: String,
    #[serde(default)]
    pub at: Moment,
    /// Without it, every clip in which the bone moves fast enough.
    pub clip: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Moment {
    #[default]
    Speed,
    Reach,
}
