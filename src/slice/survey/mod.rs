//! One pass over the samples, which keeps all that the later steps need to know about them.
//!
//! Time is counted in *blocks* of about half a millisecond for the envelope, and in *columns* of
//! ten blocks for the spectrum. Channels add by power, because a downmix cancels opposite polarity.

mod clipping;
mod envelope;
mod noise;
mod spectrum;

use std::ops::Range;

pub use clipping::Clipping;
pub use envelope::Envelope;
pub use noise::Noise;
pub use spectrum::{BANDS, Bands, Column};

use super::audio::{Samples, Shape};
use super::high_pass::HighPass;
use spectrum::Analyser;

pub const BLOCKS_PER_COLUMN: usize = 10;
const BLOCK_SECONDS: f64 = 0.0005;
/// Even, since columns are transformed in pairs, and few enough to stay in the cache.
const COLUMNS_PER_PIECE: usize = 32;

/// Converts between seconds, frames, blocks and columns.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    pub shape: Shape,
    /// Frames in a block: a multiple of four, for SIMD.
    pub block: usize,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        let fours = shape.frames_in(BLOCK_SECONDS / 4.0).max(1);
        Self {
            shape,
            block: 4 * fours,
        }
    }

    /// Frames from one column to the next.
    pub fn hop(&self) -> usize {
        self.block * BLOCKS_PER_COLUMN
    }

    /// At least one.
    pub fn blocks(&self, seconds: f64) -> usize {
        ((seconds / self.shape.seconds(self.block)).round() as usize).max(1)
    }

    /// At least one.
    pub fn columns(&self, seconds: f64) -> usize {
        ((seconds / self.shape.seconds(self.hop())).round() as usize).max(1)
    }

    pub fn column_seconds(&self, columns: usize) -> f32 {
        (columns as f64 * self.shape.seconds(self.hop())) as f32
    }

    pub fn blocks_over(&self, frames: &Range<usize>) -> Range<usize> {
        frames.start / self.block..frames.end.div_ceil(self.block)
    }

    pub fn columns_over(&self, frames: &Range<usize>) -> Range<usize> {
        frames.start / self.hop()..frames.end.div_ceil(self.hop())
    }
}

pub struct Survey {
    pub grid: Grid,
    pub envelope: Envelope,
    /// Column `n` is centred on frame `n * hop`.
    pub columns: Vec<Column>,
    pub noise: Noise,
    pub mended_samples: usize,
}

/// A survey under way.
pub struct Surveyor {
    grid: Grid,
    filters: Vec<HighPass>,
    /// For each channel, the last hop of the previous piece and then the present piece.
    pieces: Vec<Vec<f32>>,
    analyser: Analyser,
    envelope: Envelope,
    columns: Vec<Column>,
    mended_samples: usize,
}

impl Surveyor {
    /// Everything is measured through `filter`.
    pub fn new(samples: &dyn Samples, filter: &HighPass) -> Self {
        let grid = Grid::new(samples.shape());
        let channels = grid.shape.channels;
        let columns = grid.shape.frames / grid.hop() + COLUMNS_PER_PIECE;
        Self {
            grid,
            filters: (0..channels)
                .map(|channel| filter.settled_at(samples, channel, 0))
                .collect(),
            pieces: vec![vec![0.0; (COLUMNS_PER_PIECE + 1) * grid.hop()]; channels],
            analyser: Analyser::new(grid),
            envelope: Envelope::new(grid, columns * BLOCKS_PER_COLUMN),
            columns: Vec::with_capacity(columns),
            mended_samples: 0,
        }
    }

    /// Reads about `budget` more samples, and returns the share of the take that is done.
    pub fn advance(&mut self, samples: &dyn Samples, budget: usize) -> f64 {
        let Shape {
            frames, channels, ..
        } = self.grid.shape;
        let stop = frames.min(self.position().saturating_add(budget.div_ceil(channels)));
        while self.position() < stop {
            self.read_piece(samples);
        }
        (self.position() as f64 / frames as f64).min(1.0)
    }

    pub fn finish(mut self, samples: &dyn Samples) -> Survey {
        self.advance(samples, usize::MAX);
        let columns = self.grid.shape.frames.div_ceil(self.grid.hop());
        self.columns.truncate(columns);
        self.envelope.resize(columns * BLOCKS_PER_COLUMN);
        self.envelope.clipping.settle();
        Survey {
            grid: self.grid,
            noise: Noise::measure(self.grid, &self.columns),
            envelope: self.envelope,
            columns: self.columns,
            mended_samples: self.mended_samples,
        }
    }

    fn position(&self) -> usize {
        self.columns.len() * self.grid.hop()
    }

    fn read_piece(&mut self, samples: &dyn Samples) {
        let (start, hop, first) = (self.position(), self.grid.hop(), self.columns.len());
        let length = (COLUMNS_PER_PIECE * hop).min(self.grid.shape.frames - start);
        let first_block = first * BLOCKS_PER_COLUMN;
        self.columns
            .resize(first + COLUMNS_PER_PIECE, Column::default());
        self.envelope.resize(self.columns.len() * BLOCKS_PER_COLUMN);

        for (channel, piece) in self.pieces.iter_mut().enumerate() {
            piece.copy_within(COLUMNS_PER_PIECE * hop.., 0);
            let fresh = &mut piece[hop..];
            self.mended_samples += samples.read(channel, start, &mut fresh[..length]);
            self.envelope.note_unfiltered(start, &fresh[..length]);
            self.filters[channel].run(fresh);
            fresh[length..].fill(0.0);
            self.envelope.add(first_block, &piece[hop - 1..]);
            self.analyser.add(piece, &mut self.columns[first..]);
        }
    }
}
