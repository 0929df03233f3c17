/// Past this, a coordinate would overflow WebAudio's 32-bit arithmetic.
const FARTHEST: f64 = 1e18;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vector {
    /// `None` for NaN and the like, so that callers keep their last good value.
    #[inline(always)]
    pub fn checked(x: f64, y: f64, z: f64) -> Option<Self> {
        (x.abs() + y.abs() + z.abs() < FARTHEST).then_some(Self { x, y, z })
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
            z: self.z + other.z,
        }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
            z: self.z - other.z,
        }
    }

    #[inline(always)]
    pub fn times(self, factor: f64) -> Self {
        Self {
            x: self.x * factor,
            y: self.y * factor,
            z: self.z * factor,
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// From 0 to 180. It is 0 if either has no length.
    pub(super) fn degrees_to(self, other: Self) -> f64 {
        match self.length() * other.length() {
            0.0 => 0.0,
            lengths => 90.0 - ((self.dot(other) / lengths).clamp(-1.0, 1.0).asin()).to_degrees(),
        }
    }

    pub(super) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    pub(super) fn unit(self) -> Option<Self> {
        let length = self.length();
        Self::checked(self.x / length, self.y / length, self.z / length)
    }
}
