//! The little vector algebra and statistics that measuring needs. Up is +y.

use std::ops::{Add, Mul, Range, Sub};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vector {
    pub const UP: Self = Self::new(0.0, 1.0, 0.0);

    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    pub fn from_floats(floats: &[f32]) -> Self {
        Self::new(floats[0].into(), floats[1].into(), floats[2].into())
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Zero stays zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }

    /// What is left without the part along the unit vector `up`.
    pub fn across(self, up: Self) -> Self {
        self - up * self.dot(up)
    }

    pub fn mean(vectors: impl Iterator<Item = Self>) -> Self {
        let (sum, count) = vectors.fold((Self::default(), 0.0), |(sum, n), v| (sum + v, n + 1.0));
        sum * (1.0 / f64::max(count, 1.0))
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// A node's world matrix: its three axes, then its origin.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Transform(pub [Vector; 4]);

impl Transform {
    pub fn origin(&self) -> Vector {
        self.0[3]
    }

    pub fn to_world(self, local: Vector) -> Vector {
        let [x, y, z, origin] = self.0;
        origin + x * local.x + y * local.y + z * local.z
    }

    /// A node that is scaled to nothing has only its origin.
    pub fn to_local(self, world: Vector) -> Vector {
        let [x, y, z, origin] = self.0;
        let (offset, volume) = (world - origin, x.cross(y).dot(z));
        if volume == 0.0 {
            return Vector::default();
        }
        let along = |a: Vector, b: Vector| a.cross(b).dot(offset) / volume;
        Vector::new(along(y, z), along(z, x), along(x, y))
    }
}

/// The value that `share` of the values lie below.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let index = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(index, f64::total_cmp).1)
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    quantile(values, 0.5).unwrap_or(0.0)
}

/// Of pairs of a value and its weight.
pub fn weighted_median(pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut pairs: Vec<(f64, f64)> = pairs.collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = pairs.iter().map(|pair| pair.1).sum::<f64>() / 2.0;
    let middle = pairs.iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    middle.map_or(0.0, |pair| pair.0)
}

pub fn lowest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

pub fn highest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::NEG_INFINITY, f64::max)
}

/// The first item with the least `key`.
pub fn least_by<T>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    let keyed = items.map(|item| (key(&item), item));
    keyed
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}

/// The stretches over which `flags` are true.
pub fn runs(flags: impl Iterator<Item = bool>) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (index, _) in flags.enumerate().filter(|&(_, flag)| flag) {
        match runs.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}
