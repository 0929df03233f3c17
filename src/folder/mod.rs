//! Turns one sound of a folder into what a game ships.
//!
//! A sound is encoded as one *run*, or as one for each piece if it is long. A run is a whole number
//! of Opus packets and of MP3 frames, and starts from a fresh encoder. So runs can be put end to
//! end in one file with no encoding, and a sound lies at the same place in both formats.

pub mod excerpt;
pub mod figures;
pub mod mp3;
pub mod opus;
mod resample;
pub mod runs;

pub const SAMPLE_RATE: usize = 48_000;
