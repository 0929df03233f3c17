//! Parameters that depend on where you are.

use super::Vector;

/// A box, grown by `radius`. So a sphere is a box of no size.
#[derive(Debug, Clone, Copy)]
pub struct Zone {
    pub min: Vector,
    pub max: Vector,
    pub radius: f64,
    /// How far outside it its value reaches 0.
    pub fade: f64,
}

/// By parameter, in order of name. Each zone is with the number of its owner.
#[derive(Debug, Default)]
pub struct Zones(Vec<(String, Vec<(u32, Zone)>)>);

impl Zone {
    #[inline(always)]
    fn value_at(&self, place: Vector) -> f64 {
        let (below, above) = (self.min.minus(place), place.minus(self.max));
        let outside = Vector {
            x: beyond(below.x, above.x),
            y: beyond(below.y, above.y),
            z: beyond(below.z, above.z),
        };
        match outside.length() - self.radius {
            ..=0.0 => 1.0,
            distance if distance < self.fade => 1.0 - distance / self.fade,
            _ => 0.0,
        }
    }
}

/// At most one of the two is above 0.
#[inline(always)]
fn beyond(below: f64, above: f64) -> f64 {
    let most = if below > above { below } else { above };
    if most > 0.0 { most } else { 0.0 }
}

impl Zones {
    pub fn add(&mut self, owner: u32, parameter: &str, zone: Zone) {
        let index = self.search(parameter).unwrap_or_else(|index| {
            self.0.insert(index, (parameter.to_owned(), Vec::new()));
            index
        });
        self.0[index].1.push((owner, zone));
    }

    pub fn remove(&mut self, owner: u32, parameter: &str) {
        if let Ok(index) = self.search(parameter) {
            self.0[index].1.retain(|each| each.0 != owner);
            if self.0[index].1.is_empty() {
                self.0.remove(index);
            }
        }
    }

    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|each| each.0.as_str())
    }

    /// The highest among the parameter's zones. `None` if it has none.
    pub fn value_at(&self, parameter: &str, place: Vector) -> Option<f64> {
        let mut highest = 0.0;
        for (_, zone) in &self.0[self.search(parameter).ok()?].1 {
            let value = zone.value_at(place);
            highest = if value > highest { value } else { highest };
        }
        Some(highest)
    }

    fn search(&self, parameter: &str) -> Result<usize, usize> {
        (self.0).binary_search_by(|each| each.0.as_str().cmp(parameter))
    }
}
