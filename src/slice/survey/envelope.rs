//! Level against time, a block at a time.

use wide::f32x4;

use super::Grid;
use super::clipping::Clipping;
use crate::slice::level::largest;

pub struct Envelope {
    grid: Grid,
    /// The mean square of each block.
    pub power: Vec<f32>,
    /// The same for the difference between samples, which shows an attack over a low ring.
    pub brightness: Vec<f32>,
    pub peak: Vec<f32>,
    pub clipping: Clipping,
    unfiltered_energy: f64,
}

impl Envelope {
    pub(super) fn new(grid: Grid, capacity: usize) -> Self {
        Self {
            grid,
            power: Vec::with_capacity(capacity),
            brightness: Vec::with_capacity(capacity),
            peak: Vec::with_capacity(capacity),
            clipping: Clipping::default(),
            unfiltered_energy: 0.0,
        }
    }

    /// The share of the take's energy that the filter took away.
    pub fn rumble_share(&self) -> f64 {
        let kept: f64 = self.power.iter().map(|&power| f64::from(power)).sum();
        let samples = (self.grid.block * self.grid.shape.channels) as f64;
        if self.unfiltered_energy > 0.0 {
            1.0 - kept * samples / self.unfiltered_energy
        } else {
            0.0
        }
    }

    pub(super) fn resize(&mut self, blocks: usize) {
        self.power.resize(blocks, 0.0);
        self.brightness.resize(blocks, 0.0);
        self.peak.resize(blocks, 0.0);
    }

    /// Notes what only shows before filtering, in one channel's samples from frame `start` on.
    pub(super) fn note_unfiltered(&mut self, start: usize, samples: &[f32]) {
        let (mut energy, mut most) = ([f32x4::ZERO; 2], [f32x4::ZERO; 2]);
        for eight in samples.as_chunks::<4>().0.chunks_exact(2) {
            for half in 0..2 {
                let square = f32x4::from(eight[half]) * f32x4::from(eight[half]);
                energy[half] += square;
                most[half] = most[half].fast_max(square);
            }
        }
        self.unfiltered_energy += f64::from((energy[0] + energy[1]).reduce_add());
        let peak = largest(most[0].fast_max(most[1]).to_array()).sqrt();
        let block_of = |offset: usize| (start + offset) / self.grid.block;
        self.clipping.note(samples, peak, block_of);
    }

    /// Adds one channel's whole blocks. `samples` begins one sample before the first of them.
    pub(super) fn add(&mut self, first_block: usize, samples: &[f32]) {
        let size = self.grid.block;
        let scale = 1.0 / (size * self.grid.shape.channels) as f32;
        let blocks = samples[1..]
            .chunks_exact(size)
            .zip(samples.chunks_exact(size));
        for (index, (block, delayed)) in (first_block..).zip(blocks) {
            let (mut power, mut brightness, mut peak) = (f32x4::ZERO, f32x4::ZERO, f32x4::ZERO);
            for (&now, &before) in block.as_chunks().0.iter().zip(delayed.as_chunks().0) {
                let (now, before) = (f32x4::new(now), f32x4::new(before));
                power += now * now;
                brightness += (now - before) * (now - before);
                peak = peak.fast_max(now.abs());
            }
            let lanes = f32x4::transpose([power, brightness, peak, f32x4::ZERO]);
            let sums = ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])).to_array();
            let most = (lanes[0].fast_max(lanes[1])).fast_max(lanes[2].fast_max(lanes[3]));
            self.power[index] += sums[0] * scale;
            self.brightness[index] += sums[1] * scale;
            self.peak[index] = most.fast_max(self.peak[index].into()).to_array()[2];
        }
    }
}
