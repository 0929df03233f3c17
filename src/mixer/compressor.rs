//! What a compressor and a limiter do besides their settings.

use crate::definition::{CompressorEffect, LimiterEffect};
use crate::units::{Decibels, Seconds};

impl LimiterEffect {
    /// How far it looks ahead, and so delays its input.
    pub const DELAY: Seconds = Seconds(0.005);
}

impl CompressorEffect {
    /// The node delays its input by this much, to look ahead.
    pub const DELAY: Seconds = Seconds(0.006);

    /// The linear gain to put after the node. The node adds make-up gain of its own, 0.6 of the
    /// decibels that it takes off a full-scale signal; this swaps that for `makeup_db`.
    pub fn output_volume(&self) -> f64 {
        Decibels(self.makeup_db.0 + 0.6 * self.full_scale_output_db()).volume()
    }

    /// Browsers bend the knee exponentially, as sharply as makes it end on the ratio's slope.
    fn full_scale_output_db(&self) -> f64 {
        let knee_end_db = self.threshold.0 + self.knee.0;
        let (threshold, knee_end) = (self.threshold.volume(), Decibels(knee_end_db).volume());
        let fade = |input: f64, sharpness: f64| (-sharpness * (input - threshold)).exp();
        let bend = |input, sharpness| threshold + (1.0 - fade(input, sharpness)) / sharpness;

        let (mut gentle, mut sharp) = (0.1_f64, 10_000.0);
        for _ in 0..20 {
            let sharpness = (gentle * sharp).sqrt();
            let slope = knee_end * fade(knee_end, sharpness) / bend(knee_end, sharpness);
            if slope < 1.0 / self.ratio {
                sharp = sharpness;
            } else {
                gentle = sharpness;
            }
        }
        Decibels::of_volume(bend(knee_end.min(1.0), sharp)).0 - knee_end_db.min(0.0) / self.ratio
    }
}
