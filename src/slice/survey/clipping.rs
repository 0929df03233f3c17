//! Finds flat tops: at full scale, or at the ceiling of a take that was turned down afterwards.

use std::ops::Range;

/// Samples from this share of a limit on are at that limit, even in 8 bits.
const AT_LIMIT: f32 = 0.99;
/// This many equal samples there are a flat top.
const FLAT_TOP: usize = 3;
/// Rounding flattens a slow wave too. Under full scale, a top counts only if it has corners: two
/// samples beyond both ends, the wave is under this share of it.
const CORNER: f32 = 0.9;
const LEAST_TOPS_AT_A_CEILING: usize = 5;

#[derive(Default)]
pub struct Clipping {
    /// The largest sample so far.
    ceiling: f32,
    /// The blocks that are clipped for certain.
    blocks: Vec<usize>,
    /// Those that are unless the ceiling rises, each with the level of its top.
    at_ceiling: Vec<(usize, f32)>,
}

impl Clipping {
    pub fn is_in(&self, blocks: Range<usize>) -> bool {
        let first = (self.blocks).partition_point(|&block| block < blocks.start);
        (self.blocks.get(first)).is_some_and(|&block| block < blocks.end)
    }

    /// `samples` are of one channel, and reach `peak`. `block_of` places each of them in the take.
    pub fn note(&mut self, samples: &[f32], peak: f32, block_of: impl Fn(usize) -> usize) {
        self.ceiling = self.ceiling.max(peak);
        let least = AT_LIMIT * self.ceiling.min(1.0);
        if peak < least || peak == 0.0 {
            return;
        }
        let mut from = 0;
        while let Some(ahead) = samples[from..].iter().position(|each| each.abs() >= least) {
            let start = from + ahead;
            let top = samples[start];
            from = start
                + samples[start..]
                    .iter()
                    .take_while(|&&each| each == top)
                    .count();
            if from - start < FLAT_TOP {
                continue;
            }
            let falls = |at: usize| samples.get(at).is_some_and(|each| each / top < CORNER);
            if top.abs() >= AT_LIMIT {
                let noted = self.blocks.last().copied();
                let blocks = block_of(start)..=block_of(from - FLAT_TOP);
                self.blocks
                    .extend(blocks.filter(|&block| Some(block) != noted));
            } else if falls(start.wrapping_sub(2)) && falls(from + 1) {
                let found = (block_of(start), top.abs());
                if self.at_ceiling.last() != Some(&found) {
                    self.at_ceiling.push(found);
                }
            }
        }
    }

    /// After the last samples.
    pub fn settle(&mut self) {
        let mut tops = std::mem::take(&mut self.at_ceiling);
        tops.retain(|&(_, level)| level >= AT_LIMIT * self.ceiling);
        if tops.len() >= LEAST_TOPS_AT_A_CEILING {
            self.blocks.extend(tops.iter().map(|&(block, _)| block));
        }
        self.blocks.sort_unstable();
    }
}
