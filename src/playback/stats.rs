use super::ending::Ending;

/// Why a play was never heard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dropped {
    Limit,
    Locked,
    Paused,
    Late,
    Missing,
    Unavailable,
    /// It stayed virtual to its end, for one of these two reasons.
    OutOfRange,
    MaxVoices,
}

impl Dropped {
    /// In the order of the variants.
    pub const NAMES: [&str; 8] = [
        "limit",
        "locked",
        "paused",
        "late",
        "missing",
        "unavailable",
        "outOfRange",
        "maxVoices",
    ];
}

/// What has become of plays since the engine was made.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Totals {
    /// By `Dropped`.
    pub dropped: [u32; Dropped::NAMES.len()],
    pub stolen: u32,
    pub late_starts: u32,
}

impl Totals {
    /// `never_real` is the reason why, if it had sound and never had a voice.
    pub(super) fn count(&mut self, ending: Ending, never_real: Option<Dropped>) {
        self.stolen += u32::from(ending == Ending::Stolen);
        let dropped = match (ending, never_real) {
            (Ending::Limit | Ending::Cooldown, _) => Dropped::Limit,
            (Ending::Locked, _) => Dropped::Locked,
            (Ending::Paused, _) => Dropped::Paused,
            (Ending::Late, _) => Dropped::Late,
            (Ending::Missing, _) => Dropped::Missing,
            (Ending::Unavailable, _) => Dropped::Unavailable,
            (Ending::Finished, Some(reason)) => reason,
            _ => return,
        };
        self.dropped[dropped as usize] += 1;
    }
}

/// Each instance that has not ended is real, virtual, waiting or paused.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Stats {
    pub real_voices: u32,
    /// Of the real ones.
    pub hrtf_voices: u32,
    pub virtual_voices: u32,
    pub waiting_voices: u32,
    pub paused_voices: u32,
    pub totals: Totals,
}

impl Stats {
    /// In the order of `counts`.
    pub const NAMES: [&str; 7] = [
        "realVoices",
        "hrtfVoices",
        "virtualVoices",
        "waitingVoices",
        "pausedVoices",
        "stolen",
        "lateStarts",
    ];

    pub fn counts(&self) -> [u32; Self::NAMES.len()] {
        [
            self.real_voices,
            self.hrtf_voices,
            self.virtual_voices,
            self.waiting_voices,
            self.paused_voices,
            self.totals.stolen,
            self.totals.late_starts,
        ]
    }
}
