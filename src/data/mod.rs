//! Users' data, and the declarations by which it is read.
//!
//! Input is first copied into a [`Value`] of bounded depth. A type declared with [`record!`],
//! [`union!`], [`choice!`] or [`by_name!`] has a [`Shape`]: a table that one reader, one binary
//! codec and the generators of schemas and TypeScript all follow, so a type adds little code.

mod conform;
mod declare;
mod declared;
mod defaults;
#[cfg(feature = "storage")]
mod describe;
mod fault;
mod limit;
#[cfg(any(feature = "tools", feature = "storage"))]
mod serde_reader;
#[cfg(feature = "storage")]
mod serde_writer;
mod shape;
mod value;

pub use conform::conform;
pub use declared::{Declared, FieldValues, read};
pub use defaults::with_defaults;
#[cfg(feature = "storage")]
pub use describe::describe;
pub use fault::{Checked, Fault, Joined};
pub use limit::Limit;
#[cfg(any(feature = "tools", feature = "storage"))]
pub use serde_reader::deserialize;
#[cfg(feature = "storage")]
pub use serde_writer::serialize;
pub use shape::{
    About, Choice, Either, Fallback, Field, Integer, Layout, Record, Shape, Union, Unit, Variant,
};
pub use value::{MAX_DEPTH, MAX_VALUES, TAG, Value};

pub use crate::{between, by_name, choice, record, union};
