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
    /// It would have started too soon after another.
    Cooldown,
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
            Self::Cooldown => "cooldown",
            Self::Locked => "locked",
            Self::Paused => "paused",
            Self::Late => "late",
            Self::Missing => "missing",
            Self::Unavailable => "unavailable",
        }
    }
}
