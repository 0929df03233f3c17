//! A long sample is cut into files, and each has a source of its own. One fades into the next over
//! their overlap, so a frame's rounding or a codec's noise makes no click.

use super::backend::Files;
use super::layer::Layer;
use super::region::Region;
use super::sound::Sound;
use crate::definition::SampleAudioClip;
use crate::units::Seconds;

/// Under a frame. It keeps a place that is worked out to lie on a border off that border.
const HAIR: Seconds = Seconds(1e-6);
/// At the highest rates, more pieces than this lie within the horizon. The rest wait their turn.
const MOST_AT_ONCE: usize = 4096;

/// What one source plays: a layer, or one piece of it.
pub struct Stretch<'a> {
    pub layer: &'a Layer,
    pub piece: Option<Piece>,
    /// On the timeline.
    pub begin: Seconds,
    pub end: Seconds,
}

/// One passage through a piece. Places are unrolled: a loop's go on rising.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Piece {
    pub index: u32,
    /// Where its file's first frame lies.
    pub origin: Seconds,
    begin: Seconds,
    end: Seconds,
    pub silent_at: Seconds,
    overlap: Seconds,
    is_last: bool,
}

/// 0 for a sample that is not in pieces.
pub fn piece_count(sample: &SampleAudioClip) -> u32 {
    let count = |length| ((sample.end.unwrap_or_default() - HAIR) / length) as u32 + 1;
    sample.piece_length().map_or(0, count)
}

impl Stretch<'_> {
    /// No other stretch of its timeline that sounds within a month of it has the same.
    pub fn key(&self) -> (u32, u32) {
        let number = |piece: Piece| (piece.end.0 * 1e3 + 0.25) as u64 as u32 ^ piece.index << 24;
        (self.layer.key, self.piece.map_or(0, number))
    }
}

impl Piece {
    /// `None` for a sample that is not in pieces.
    fn holding(place: Seconds, sample: &SampleAudioClip, region: Region) -> Option<Self> {
        let (length, lead) = (sample.piece_length()?, sample.built.as_ref()?.lead);
        let (in_file, last) = (region.wrap(place + HAIR), piece_count(sample) - 1);
        let laps = place + HAIR - in_file;
        let (first, end) = match region.looped {
            Some(looped) if laps > HAIR => looped,
            looped => (region.start, looped.map_or(region.end, |each| each.1)),
        };
        let index = ((in_file / length) as u32).min(last);
        let border = length * f64::from(index);
        let goes_on = index < last && border + length < end - HAIR;
        let own_end = if goes_on { border + length } else { end };
        let is_last = !goes_on && region.looped.is_none();
        Some(Self {
            index,
            origin: laps + border - lead,
            begin: laps + border.max(first),
            end: laps + own_end,
            silent_at: laps + own_end + region.overlap,
            overlap: region.overlap.max(HAIR),
            is_last,
        })
    }

    pub fn corners(self) -> [Seconds; 4] {
        let (begin, end) = (self.begin, self.end);
        [begin, begin + self.overlap, end, end + self.overlap]
    }

    /// The shares of all pieces add up to 1, even where one is shorter than the overlap.
    pub fn share_at(self, place: Seconds, fades_in: bool) -> f64 {
        let risen = |from: Seconds| ((place - from) / self.overlap).clamp(0.0, 1.0);
        let come = if fades_in { risen(self.begin) } else { 1.0 };
        come - if self.is_last { 0.0 } else { risen(self.end) }
    }
}

impl<B: Files> Sound<B> {
    /// Visits each layer that is in one file. Of the others, it visits the pieces from the one that
    /// holds the position `from`, up to the first that begins after `until`.
    pub fn each_stretch(&self, (from, until): (Seconds, Seconds), visit: &mut dyn FnMut(&Stretch)) {
        self.timeline.each_layer(&mut |layer| {
            let sample = &self.play.event.graph.samples[layer.sample];
            let mut stretch = Stretch {
                layer,
                piece: None,
                begin: layer.begin,
                end: layer.end,
            };
            let Some(region) = layer.region.filter(|_| sample.built.is_some()) else {
                return visit(&stretch);
            };
            let mut place = layer.pace.at(from).0;
            for _ in 0..MOST_AT_ONCE {
                let Some(mut piece) = Piece::holding(place, sample, region) else {
                    return visit(&stretch);
                };
                if layer.cut.is_none() && region.looped.is_none() {
                    piece.silent_at = piece.silent_at.min(region.end);
                }
                if piece.begin > region.start + HAIR {
                    stretch.begin = layer.pace.position_of(piece.begin);
                }
                stretch.end = layer.end.min(layer.pace.position_of(piece.silent_at));
                if stretch.begin >= layer.end || from >= layer.end {
                    return;
                }
                (stretch.piece, place) = (Some(piece), piece.end);
                visit(&stretch);
                if piece.is_last || stretch.begin > until {
                    return;
                }
            }
        });
    }
}
