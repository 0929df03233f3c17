use super::{Checked, Fault, Value};

/// What one field may hold, whatever the others do.
pub enum Limit {
    /// On a number, or on the length of a text, a list or an object. The problem is written out
    /// beforehand, which keeps float formatting out of the wasm.
    Range {
        least: f64,
        most: f64,
        problem: &'static str,
    },
    /// On each item of a list, or each value of an object.
    Each(&'static Limit),
    Exactly(&'static str),
}

/// The limit of a number from `least` to `most`.
#[macro_export]
macro_rules! between {
    ($least:literal, $most:literal) => {
        $crate::data::Limit::range(
            $least as f64,
            $most as f64,
            concat!("must be a number from ", $least, " to ", $most),
        )
    };
}

impl Limit {
    /// The smallest number above 0, for a range that leaves 0 out.
    pub const ABOVE_ZERO: f64 = f64::from_bits(1);

    pub const NOT_EMPTY: Self = Self::at_least(1.0, "must not be empty");
    pub const NOT_NEGATIVE: Self = Self::at_least(0.0, "must not be negative");

    pub const fn range(least: f64, most: f64, problem: &'static str) -> Self {
        Self::Range {
            least,
            most,
            problem,
        }
    }

    pub const fn at_least(least: f64, problem: &'static str) -> Self {
        Self::range(least, f64::INFINITY, problem)
    }

    pub const fn at_most(most: usize, problem: &'static str) -> Self {
        Self::range(f64::NEG_INFINITY, most as f64, problem)
    }

    /// Null is within every limit.
    pub fn check(&self, value: &Value) -> Checked {
        let size = match value {
            Value::Number(number) => *number,
            Value::Text(text) => text.len() as f64,
            Value::List(items) => items.len() as f64,
            Value::Object(entries) => entries.len() as f64,
            _ => return Ok(()),
        };
        match *self {
            Self::Each(limit) => value.check_children(&|child| limit.check(child)),
            Self::Exactly(text) if value.as_text() != Some(text) => {
                Err(Fault::new(format!("must be \"{text}\"")))
            }
            _ => self.check_number(size),
        }
    }

    pub fn check_number(&self, number: f64) -> Checked {
        match *self {
            Self::Range {
                least,
                most,
                problem,
            } if !(least..=most).contains(&number) => Err(Fault::new(problem)),
            _ => Ok(()),
        }
    }
}
