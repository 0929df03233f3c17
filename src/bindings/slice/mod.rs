//! Slicing, in steps short enough for JavaScript to report progress and abort between them.

mod arrays;
mod decoding;
mod slicing;
