use serde::Serialize;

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

/// Sounds that were asked for and never heard, by reason.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    pub limit: u32,
    pub locked: u32,
    pub paused: u32,
    pub late: u32,
    pub missing: u32,
    pub unavailable: u32,
    pub out_of_range: u32,
    pub max_voices: u32,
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
