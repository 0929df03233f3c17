use std::f64::consts::FRAC_1_SQRT_2;

use super::check::{self, Checked};
use crate::data::{Limit, between, choice, record, union};
use crate::units::{Decibels, Hertz, Seconds};

union! {
    /// An insert on a bus.
    pub enum Effect {
        [1] Eq(EqEffect),
        [2] Compressor(CompressorEffect),
        [3] Reverb(ReverbEffect),
    }
}

record! {
    /// One biquad filter.
    pub struct EqEffect: Tagged, checked by check_gain {
        [1] "filterType" filter_type: EqFilterType = Text("peaking");
        [2] "frequency" frequency: Hertz = Number(1000.0), between!(1, 96000);
        /// The usual linear Q; shelves have none. The default gives no resonant bump.
        [3] "q" q: f64 = Number(FRAC_1_SQRT_2),
            Limit::range(Limit::ABOVE_ZERO, 1000.0, "must be above 0 and at most 1000");
        /// For the peaking and shelf types.
        [4] "gainDb" gain_db: Decibels = Number(0.0), between!(-60, 60);
    }
}

choice! {
    pub enum EqFilterType {
        Lowpass = "lowpass",
        Highpass = "highpass",
        Bandpass = "bandpass",
        Lowshelf = "lowshelf",
        Highshelf = "highshelf",
        Peaking = "peaking",
        Notch = "notch",
        Allpass = "allpass",
    }
}

record! {
    /// Turns down what is over a threshold, and leaves the rest at its level. It delays by 6 ms.
    pub struct CompressorEffect: Tagged {
        [1] "threshold" threshold: Decibels = Number(-24.0), between!(-100, 0);
        /// How far above the threshold the ratio is eased in.
        [2] "knee" knee: Decibels = Number(6.0), between!(0, 40);
        [3] "ratio" ratio: f64 = Number(4.0), between!(1, 20);
        [4] "attack" attack: Seconds = Number(0.003), between!(0, 1);
        [5] "release" release: Seconds = Number(0.25), between!(0, 1);
        [6] "makeupDb" makeup_db: Decibels = Number(0.0), check::GAIN;
    }
}

record! {
    /// A stereo reverb whose impulse response is generated, so there is no file to load.
    pub struct ReverbEffect: Tagged {
        /// The time that the tail takes to fall by 60 dB.
        [1] "decaySeconds" decay_seconds: Seconds = Number(1.5), between!(0.01, 30);
        /// The time before the tail begins.
        [2] "preDelay" pre_delay: Seconds = Number(0.0), between!(0, 1);
        /// How much the tail darkens as it dies.
        [3] "damping" damping: f64 = Number(0.5), between!(0, 1);
        /// The share of reverb in the output: 1 suits a bus that is fed by sends.
        [4] "mix" mix: f64 = Number(1.0), between!(0, 1);
        [5] "seed" seed: i64 = Number(0.0);
    }
}

impl EqEffect {
    fn check_gain(&self) -> Checked {
        use EqFilterType::{Highshelf, Lowshelf, Peaking};
        let has_gain = matches!(self.filter_type, Peaking | Lowshelf | Highshelf);
        check::require(
            has_gain || self.gain_db == Decibels(0.0),
            "gainDb",
            "applies only to peaking and shelf filters",
        )
    }
}
