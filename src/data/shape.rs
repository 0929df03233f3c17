//! The tables that declarations expand to.

use super::{Limit, TAG, Value};

/// What a value must look like. Named shapes are behind functions, so that they can hold themselves.
#[derive(Clone, Copy)]
pub enum Shape {
    Flag,
    Number(Unit),
    Integer(Integer),
    Text,
    Optional(&'static Shape),
    List(&'static Shape),
    /// An object with keys of the user's choosing.
    ByName(&'static Shape),
    Either(&'static Either),
    Choice(&'static Choice),
    Record(fn() -> &'static Record),
    Union(fn() -> &'static Union),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    None,
    Cents,
    Decibels,
    Hertz,
    Seconds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Integer {
    U32,
    I32,
    /// As much of an `i64` as JavaScript holds exactly.
    Safe,
}

impl Integer {
    pub fn range(self) -> (f64, f64) {
        const MOST_SAFE: f64 = ((1_u64 << 53) - 1) as f64;
        match self {
            Self::U32 => (0.0, u32::MAX.into()),
            Self::I32 => (i32::MIN.into(), i32::MAX.into()),
            Self::Safe => (-MOST_SAFE, MOST_SAFE),
        }
    }
}

/// What only `describe` reads. It is empty outside the storage wasm, so a game does not ship it.
pub struct About {
    #[cfg(feature = "storage")]
    pub rust_path: &'static str,
    #[cfg(feature = "storage")]
    pub doc: &'static str,
}

impl About {
    #[cfg_attr(not(feature = "storage"), expect(unused_variables))]
    pub const fn new(rust_path: &'static str, doc: &'static str) -> Self {
        Self {
            #[cfg(feature = "storage")]
            rust_path,
            #[cfg(feature = "storage")]
            doc,
        }
    }

    /// A type's name in Rust.
    #[cfg(feature = "storage")]
    pub fn name(&self) -> &'static str {
        self.rust_path.rsplit(':').next().unwrap_or_default()
    }
}

/// Two forms of one value, such as a number or a name.
pub struct Either {
    pub forms: [Shape; 2],
    /// What is said of a value that has neither form.
    pub problem: &'static str,
}

/// An object with known keys.
pub struct Record {
    pub name: &'static str,
    pub layout: Layout,
    /// In the order in which JSON is written.
    pub fields: &'static [Field],
    pub about: About,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Written with its name under `"type"`, and a class in TypeScript.
    Tagged,
    Plain,
    /// Part of something larger: other keys are passed over.
    Partial,
}

pub struct Field {
    /// Its number in the binary form, which is never changed or reused; 0 if it has none.
    pub number: u8,
    pub key: &'static str,
    pub shape: Shape,
    pub fallback: Fallback,
    pub limit: Option<&'static Limit>,
    pub about: About,
}

/// What a field is when its key is absent. Files rely on it, so it never changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Fallback {
    Required,
    Null,
    /// Null, and not written while it is.
    LeftOut,
    /// As `LeftOut`, for a field in which null means something else. It reads as `Value::Other`.
    Absent,
    Flag(bool),
    Number(f64),
    Text(&'static str),
    /// A list or an object with nothing in it.
    Empty,
}

impl Field {
    /// Null for a field that is required.
    pub fn default_value(&self) -> Value {
        match (self.fallback, self.shape) {
            (Fallback::Required | Fallback::Null | Fallback::LeftOut, _) => Value::Null,
            (Fallback::Absent, _) => Value::Other,
            (Fallback::Flag(flag), _) => Value::Bool(flag),
            (Fallback::Number(number), _) => Value::Number(number),
            (Fallback::Text(text), _) => Value::Text(text.to_owned()),
            (Fallback::Empty, Shape::List(_)) => Value::List(Vec::new()),
            (Fallback::Empty, _) => Value::Object(Vec::new()),
        }
    }
}

impl Record {
    /// Takes one value for each field, in order.
    pub fn write(&self, values: &mut [Value]) -> Value {
        let mut entries = Vec::new();
        if self.layout == Layout::Tagged {
            entries.push((TAG.to_owned(), Value::Text(self.name.to_owned())));
        }
        for (field, value) in self.fields.iter().zip(values) {
            if !matches!(
                (field.fallback, &*value),
                (Fallback::LeftOut, Value::Null) | (Fallback::Absent, Value::Other)
            ) {
                entries.push((field.key.to_owned(), std::mem::replace(value, Value::Null)));
            }
        }
        Value::Object(entries)
    }
}

/// One of several names. The binary form stores a name's place, so new ones go at the end.
pub struct Choice {
    pub names: &'static [&'static str],
    pub about: About,
    pub about_names: &'static [About],
}

impl Choice {
    pub fn place_of(&self, value: &Value) -> Option<usize> {
        let name = value.variant_name()?;
        self.names.iter().position(|&known| known == name)
    }
}

/// One of several tagged records, or unions of them.
pub struct Union {
    pub variants: &'static [Variant],
    pub about: About,
}

pub struct Variant {
    /// Its number in the binary form, which is never changed or reused.
    pub number: u8,
    pub shape: Shape,
}

impl Union {
    /// The variant that an object's `"type"` names.
    pub fn variant_of(&self, value: &Value) -> Option<&Variant> {
        self.variants.iter().find(|variant| match variant.shape {
            Shape::Record(record) => value.variant_name() == Some(record().name),
            Shape::Union(union) => union().variant_of(value).is_some(),
            _ => false,
        })
    }
}
