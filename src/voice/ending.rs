use crate::data::record;

/// Why an instance ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Stopped,
    /// Its signal aborted before it began.
    Cancelled,
    /// It gave way to a newer instance of its event.
    Stolen,
    Disposed,
    /// It was itself the one to give way at `maxInstances`.
    Limit,
    Locked,
    Paused,
    Late,
    Missing,
    /// There is no WebAudio here.
    Unavailable,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Stopped => "stopped",
            Self::Cancelled => "cancelled",
            Self::Stolen => "stolen",
            Self::Disposed => "disposed",
            Self::Limit => "limit",
            Self::Locked => "locked",
            Self::Paused => "paused",
            Self::Late => "late",
            Self::Missing => "missing",
            Self::Unavailable => "unavailable",
        }
    }
}

record! {
    /// Sounds that were asked for and never heard, by reason.
    pub struct Tally: Plain {
        "limit" limit: u32;
        "locked" locked: u32;
        "paused" paused: u32;
        "late" late: u32;
        "missing" missing: u32;
        "unavailable" unavailable: u32;
        "outOfRange" out_of_range: u32;
        "maxVoices" max_voices: u32;
    }
}

impl Tally {
    pub fn count(&mut self, ending: Ending, was_real: bool, in_range: bool) {
        *match ending {
            Ending::Limit => &mut self.limit,
            Ending::Locked => &mut self.locked,
            Ending::Paused => &mut self.paused,
            Ending::Late => &mut self.late,
            Ending::Missing => &mut self.missing,
            Ending::Unavailable => &mut self.unavailable,
            Ending::Finished if !was_real && in_range => &mut self.max_voices,
            Ending::Finished if !was_real => &mut self.out_of_range,
            _ => return,
        } += 1;
    }
}
