//! Slicing, in steps short enough for JavaScript to report progress and abort between them.

pub mod arrays;
mod decoding;
mod slicing;
