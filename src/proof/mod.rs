//! Proof pictures, drawn by one piece of code for the command line and the page.

mod canvas;
mod plot;
mod text;

pub mod contacts;
pub mod slices;

pub use canvas::{Area, Canvas, Colour};
pub use plot::{Axis, Plot};
pub use text::{Align, TextStyle};
