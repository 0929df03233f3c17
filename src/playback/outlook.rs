use super::backend::Moment;
use crate::space::Listener;
use crate::units::AudioTime;

/// What one pass tells each voice.
#[derive(Debug, Clone, Copy)]
pub struct Outlook {
    pub moment: Moment,
    /// What starts later than this has no source yet.
    pub horizon: AudioTime,
    /// The horizon, or the end of an offline context: an endless sound is scheduled up to this.
    pub last: AudioTime,
    /// What ended before this is surely silent, even if it started a little late.
    pub silent_before: AudioTime,
    pub listener: Listener,
    /// While the clock stands still, glides would only pile up, so levels jump.
    pub is_running: bool,
}
