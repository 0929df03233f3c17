//! Cuts a recording into one-shots: decode, survey, find the hits, bound, measure, curate, encode.

pub mod audio;
pub mod cut;
pub mod decode;
pub mod edits;
pub mod encode;
pub mod high_pass;
pub mod level;
pub mod names;
pub mod plan;
pub mod pool;
pub mod survey;

mod audible;
mod bounds;
pub mod detect;
mod excluded;
mod figures;
