use serde::{Deserialize, Serialize};

use super::check::{self, Checked};
use super::tagged_enum;
use crate::units::{Decibels, Hertz, Seconds};

tagged_enum! {
    /// An insert on a bus.
    Effect {
        Eq(EqEffect) = "EqEffect",
        Compressor(CompressorEffect) = "CompressorEffect",
        Reverb(ReverbEffect) = "ReverbEffect",
    }
}

/// One biquad filter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", default, deny_unknown_fields)]
pub struct EqEffect {
    pub filter_type: EqFilterType,
    /// Hertz.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 96_000)))]
    pub frequency: Hertz,
    /// The usual linear Q, for every type that has one. The default gives no resonant bump.
    #[cfg_attr(feature = "schema", schemars(range(max = 1000), extend("exclusiveMinimum" = 0)))]
    pub q: f64,
    /// For the peaking and shelf types.
    #[cfg_attr(feature = "schema", schemars(range(min = -60, max = 60)))]
    pub gain_db: Decibels,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum EqFilterType {
    Lowpass,
    Highpass,
    Bandpass,
    Lowshelf,
    Highshelf,
    Peaking,
    Notch,
    Allpass,
}

/// Turns down what is over a threshold, and leaves the rest at its level.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", default, deny_unknown_fields)]
pub struct CompressorEffect {
    /// Decibels.
    #[cfg_attr(feature = "schema", schemars(range(min = -100, max = 0)))]
    pub threshold: Decibels,
    /// Decibels above the threshold over which the ratio is eased in.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 40)))]
    pub knee: Decibels,
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 20)))]
    pub ratio: f64,
    /// Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub attack: Seconds,
    /// Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub release: Seconds,
    #[cfg_attr(feature = "schema", schemars(range(min = -1000, max = 60)))]
    pub makeup_db: Decibels,
}

/// A stereo reverb whose impulse response is generated.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", default, deny_unknown_fields)]
pub struct ReverbEffect {
    /// The time that the tail takes to fall by 60 dB.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.01, max = 30)))]
    pub decay_seconds: Seconds,
    /// Seconds before the tail begins.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub pre_delay: Seconds,
    /// How much the tail darkens as it dies, from 0 to 1.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub damping: f64,
    /// The share of reverb in the output: 1 suits a bus that is fed by sends.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub mix: f64,
    pub seed: i64,
}

impl Default for EqEffect {
    fn default() -> Self {
        Self {
            filter_type: EqFilterType::Peaking,
            frequency: Hertz(1000.0),
            q: std::f64::consts::FRAC_1_SQRT_2,
            gain_db: Decibels(0.0),
        }
    }
}

impl Default for CompressorEffect {
    fn default() -> Self {
        Self {
            threshold: Decibels(-24.0),
            knee: Decibels(6.0),
            ratio: 4.0,
            attack: Seconds(0.003),
            release: Seconds(0.25),
            makeup_db: Decibels(0.0),
        }
    }
}

impl Default for ReverbEffect {
    fn default() -> Self {
        Self {
            decay_seconds: Seconds(1.5),
            pre_delay: Seconds::ZERO,
            damping: 0.5,
            mix: 1.0,
            seed: 0,
        }
    }
}

impl Effect {
    pub fn check(&self) -> Checked {
        match self {
            Effect::Eq(eq) => eq.check(),
            Effect::Compressor(compressor) => compressor.check(),
            Effect::Reverb(reverb) => reverb.check(),
        }
    }
}

impl EqEffect {
    pub fn check(&self) -> Checked {
        use EqFilterType::{Highshelf, Lowshelf, Peaking};
        check::between("frequency", self.frequency.0, 1, 96_000)?;
        check::require(
            self.q > 0.0 && self.q <= 1000.0,
            "q",
            "must be above 0 and at most 1000",
        )?;
        check::between("gainDb", self.gain_db.0, -60, 60)?;
        let has_gain = matches!(self.filter_type, Peaking | Lowshelf | Highshelf);
        check::require(
            has_gain || self.gain_db.0 == 0.0,
            "gainDb",
            "applies only to peaking and shelf filters",
        )
    }
}

impl CompressorEffect {
    pub fn check(&self) -> Checked {
        check::between("threshold", self.threshold.0, -100, 0)?;
        check::between("knee", self.knee.0, 0, 40)?;
        check::between("ratio", self.ratio, 1, 20)?;
        check::between("attack", self.attack.0, 0, 1)?;
        check::between("release", self.release.0, 0, 1)?;
        check::gain("makeupDb", self.makeup_db.0)
    }
}

impl ReverbEffect {
    pub fn check(&self) -> Checked {
        let decays = (0.01..=30.0).contains(&self.decay_seconds.0);
        check::require(decays, "decaySeconds", "must be a number from 0.01 to 30")?;
        check::between("preDelay", self.pre_delay.0, 0, 1)?;
        check::between("damping", self.damping, 0, 1)?;
        check::between("mix", self.mix, 0, 1)?;
        check::require(
            self.seed.unsigned_abs() < 1 << 53,
            "seed",
            "must be a safe integer",
        )
    }
}
