use crate::units::{Cents, Decibels};

/// What a clip adds to the gain and the pitch of everything below it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Variation {
    pub gain: Decibels,
    pub pitch: Cents,
    pub gain_random: Decibels,
    pub pitch_random: Cents,
}

/// As `record!`, and adds the fields that every sounding clip has. Their numbers start at 100, so
/// that more can be added without meeting a clip's own.
macro_rules! sounding_clip {
    (
        $(#[doc = $doc:literal])*
        pub struct $name:ident $(, checked by $rules:ident)? { $($fields:tt)* }
    ) => {
        $crate::data::record! {
            $(#[doc = $doc])*
            pub struct $name: Tagged $(, checked by $rules)? {
                $($fields)*
                /// Added to everything below.
                [100] "gain" gain: $crate::units::Decibels = Number(0.0), super::check::GAIN;
                /// Added to everything below.
                [101] "pitch" pitch: $crate::units::Cents = Number(0.0), super::check::PITCH;
                /// Each trigger adds up to this much gain, either way.
                [102] "gainRandom" gain_random: $crate::units::Decibels = Number(0.0),
                    $crate::data::between!(0, 60);
                /// Each trigger adds up to this much pitch, either way.
                [103] "pitchRandom" pitch_random: $crate::units::Cents = Number(0.0),
                    $crate::data::between!(0, 9600);
                /// Make the volume or the pitch of everything below follow parameters.
                [104] "bindings" bindings: Option<Vec<super::Binding>> = LeftOut,
                    super::binding::FEW_BINDINGS;
            }
        }

        impl $name {
            pub fn variation(&self) -> super::Variation {
                super::Variation {
                    gain: self.gain,
                    pitch: self.pitch,
                    gain_random: self.gain_random,
                    pitch_random: self.pitch_random,
                }
            }
        }
    };
}
pub(super) use sounding_clip;
