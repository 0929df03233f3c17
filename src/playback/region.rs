use crate::definition::SampleAudioClip;
use crate::units::Seconds;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FileSize {
    pub duration: Seconds,
    pub sample_rate: f64,
}

/// The places in a file between which a sample plays.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Region {
    pub start: Seconds,
    pub end: Seconds,
    pub reaches_file_end: bool,
    pub looped: Option<(Seconds, Seconds)>,
    /// How far a built file goes on past a loop's end, or a piece's.
    pub overlap: Seconds,
}

impl Region {
    /// Regions were checked without the file, so they may overshoot it.
    pub fn of(sample: &SampleAudioClip, mut file: FileSize) -> Self {
        if sample.piece_length().is_some() {
            file.duration = Seconds::ENDLESS;
        }
        // Firefox rounds a region to whole frames. Unless we do too, a sequence gets gaps there.
        let snap = |time: Seconds| Seconds((time.0 * file.sample_rate).round() / file.sample_rate);
        let start = snap(sample.start).min(file.duration);
        let end = sample.end.map_or(file.duration, snap).min(file.duration);
        let loop_start = (sample.loop_start.map(snap)).filter(|&loop_start| loop_start < end);
        let loop_start = loop_start.unwrap_or(start);
        let frame = Seconds(1.0 / file.sample_rate);
        let loop_end = sample.loop_end.map_or(end, snap).max(loop_start + frame);
        Self {
            start,
            end,
            reaches_file_end: end == file.duration,
            overlap: snap((sample.built.as_ref()).map_or(Seconds::ZERO, |built| built.overlap)),
            looped: (sample.looping && end > start).then_some((loop_start, loop_end.min(end))),
        }
    }

    /// Where in the file it is, for a place that counts each time round the loop.
    pub fn wrap(self, unrolled: Seconds) -> Seconds {
        match self.looped {
            Some((start, end)) if unrolled >= end => {
                start + (end - start) * ((unrolled - start) / (end - start)).fract()
            }
            _ => unrolled,
        }
    }
}
