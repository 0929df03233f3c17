//! The limits that several fields share, and the parts that rules between fields are made of.

pub use crate::data::Checked;
use crate::data::{Fault, Limit, between};

/// The top is louder than any sane mix, and far from overflowing a 32-bit sample.
pub const GAIN: Limit = between!(-1000, 60);
/// Eight octaves either way.
pub const PITCH: Limit = between!(-9600, 9600);
pub const VOLUME: Limit = between!(0, 1000);

pub fn require(holds: bool, field: &str, problem: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Fault::new(problem).in_field(field))
    }
}

pub fn named(field: &str, name: &str) -> Checked {
    require(!name.is_empty(), field, "must not be empty")
}

/// A name that becomes a key in JSON.
pub fn key(field: &str, name: &str) -> Checked {
    named(field, name)?;
    require(
        name != "__proto__",
        field,
        "must not be __proto__, which JavaScript reserves",
    )
}

pub fn finite(field: &str, value: f64) -> Checked {
    require(value.is_finite(), field, "must be a finite number")
}

pub fn not_negative(field: &str, value: f64) -> Checked {
    finite(field, value)?;
    require(value >= 0.0, field, "must not be negative")
}

pub fn between(field: &str, value: f64, least: i32, most: i32) -> Checked {
    if (f64::from(least)..=f64::from(most)).contains(&value) {
        Ok(())
    } else {
        Err(Fault::new(format!("must be a number from {least} to {most}")).in_field(field))
    }
}

pub fn gain(field: &str, decibels: f64) -> Checked {
    inside(field, GAIN.check_number(decibels))
}

pub fn volume(field: &str, linear: f64) -> Checked {
    inside(field, VOLUME.check_number(linear))
}

pub fn pitch(field: &str, cents: f64) -> Checked {
    inside(field, PITCH.check_number(cents))
}

pub fn inside(field: &str, checked: Checked) -> Checked {
    checked.map_err(|fault| fault.in_field(field))
}

pub fn each<'a, T>(
    field: &str,
    items: &'a [T],
    mut check: impl FnMut(&'a T) -> Checked,
) -> Checked {
    for (index, item) in items.iter().enumerate() {
        check(item).map_err(|fault| fault.in_item(index).in_field(field))?;
    }
    Ok(())
}

pub fn unique_ids<T>(field: &str, items: &[T], id_of: fn(&T) -> &str) -> Checked {
    let mut seen = Vec::new();
    each(field, items, |item| {
        let id = id_of(item);
        match seen.binary_search(&id) {
            Ok(_) => Err(Fault::new(format!("repeats the id \"{id}\""))),
            Err(place) => {
                seen.insert(place, id);
                Ok(())
            }
        }
    })
}
