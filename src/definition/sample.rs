use super::check::{self, Checked};
use super::variation::sounding_clip;
use crate::data::{Limit, between, record};
use crate::units::Seconds;

sounding_clip! {
    /// One audio file, or a region of one. Times are counted in the file.
    pub struct SampleAudioClip, checked by check_region {
        [1] "url" url: String, Limit::NOT_EMPTY;
        /// Tried in order when `url` cannot be loaded or decoded.
        [2] "fallbackUrls" fallback_urls: Vec<String> = Empty, Limit::Each(&Limit::NOT_EMPTY);
        [3] "start" start: Seconds = Number(0.0), Limit::NOT_NEGATIVE;
        /// The end of the file when absent.
        [4] "end" end: Option<Seconds> = Null, Limit::NOT_NEGATIVE;
        /// The pre-roll between `start` and the attack, which `at` allows for.
        [5] "attack" attack: Seconds = Number(0.0), between!(0, 10);
        [6] "loop" looping: bool = Flag(false);
        /// `start` when absent.
        [7] "loopStart" loop_start: Option<Seconds> = Null, Limit::NOT_NEGATIVE;
        /// `end` when absent.
        [8] "loopEnd" loop_end: Option<Seconds> = Null, Limit::NOT_NEGATIVE;
        /// Plays through a media element instead of being decoded whole: for long music.
        [9] "stream" stream: bool = Flag(false);
        /// Moments that a play's `onCue` is told of as they are heard.
        [10] "cues" cues: Option<Vec<Cue>> = LeftOut,
            Limit::at_most(10_000, "must not hold over 10000 cues");
    }
}

record! {
    /// A named moment in a file.
    pub struct Cue: Plain {
        /// Counted from the start of the file.
        [1] "time" time: Seconds, Limit::NOT_NEGATIVE;
        [2] "name" name: String, Limit::NOT_EMPTY;
        /// Such as a subtitle.
        [3] "text" text: Option<String> = LeftOut;
    }
}

impl SampleAudioClip {
    pub fn urls(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.url).chain(&self.fallback_urls)
    }

    pub fn cues(&self) -> &[Cue] {
        self.cues.as_deref().unwrap_or_default()
    }

    /// For a sample that has to be timed to the sample.
    pub(super) fn check_not_streamed(&self) -> Checked {
        check::require(
            !self.stream,
            "stream",
            "cannot be timed to the sample, so it takes no region and cannot be in a sequence or a repeat",
        )
    }

    fn check_region(&self) -> Checked {
        let end = self.end.unwrap_or(Seconds::ENDLESS);
        let loop_start = self.loop_start.unwrap_or(self.start);
        let loop_end = self.loop_end.unwrap_or(end);
        let has_loop_region = self.loop_start.is_some() || self.loop_end.is_some();
        check::require(end > self.start, "end", "must be after start")?;
        check::require(
            self.looping || !has_loop_region,
            "loop",
            "must be true for a loop region",
        )?;
        check::require(
            loop_start >= self.start,
            "loopStart",
            "must not be before start",
        )?;
        check::require(loop_end <= end, "loopEnd", "must not be after end")?;
        check::require(loop_end > loop_start, "loopEnd", "must be after loopStart")?;
        check::each("cues", self.cues(), |cue| {
            let is_played = cue.time >= self.start && cue.time <= loop_end;
            check::require(
                is_played,
                "time",
                "must lie in the part of the file that is played",
            )
        })?;

        if self.start > Seconds::ZERO || self.end.is_some() || has_loop_region {
            self.check_not_streamed()?;
        }
        Ok(())
    }
}
