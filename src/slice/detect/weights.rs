//! The log-odds that each clue is worth. `npm run fit` writes this file.
#![allow(clippy::approx_constant, reason = "a weight may fall near one")]

#[rustfmt::skip]
pub const OWN: [f32; 10] = [
    -3.14, // Any rise.
     1.55, // The bands rise on the long scale.
     0.64, // One register rises at once.
     0.85, // It is in a series.
     0.79, // It is the strongest rise of a take that has no series.
    -4.77, // It is far quieter than the plain hits.
     1.47, // It is that, in a series.
    -0.97, // It has an odd length, for its series.
    -1.57, // It is quiet and has an odd timbre.
    -2.43, // It is a click beside a voice.
];

#[rustfmt::skip]
pub const GAP: [f32; 5] = [
    -12.87, // It is short for two sounds outside a series.
    -8.44, // It is short for a word to end in, and no repeat like a second bark.
    -2.96, // It is short for its series.
    -5.40, // It is short for a series that keeps time.
    -2.34, // It skips a beat of a series that keeps time.
];
