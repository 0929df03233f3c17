//! Power in log-spaced bands, from windows of about 10 ms that overlap by half.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use super::Grid;

pub const BANDS: usize = 16;
const LOWEST_HZ: f32 = 90.0;
const HIGHEST_HZ: f32 = 16_000.0;

/// Mean squares, which add up to that of the samples.
pub type Bands = [f32; BANDS];

#[derive(Debug, Clone, Copy, Default)]
pub struct Column {
    pub bands: Bands,
    /// Over the whole spectrum, which reaches past the bands at both ends.
    pub power: f32,
    /// Power times frequency, summed likewise. Divided by `power`, it is the centroid.
    pub moment: f32,
}

pub struct Analyser {
    fft: Arc<dyn Fft<f32>>,
    window: Vec<f32>,
    /// The first bin of each band, and the end of the last.
    edges: [usize; BANDS + 1],
    bin_hz: f32,
    signal: Vec<Complex32>,
    scratch: Vec<Complex32>,
    /// Each bin's power in both columns of a pair.
    powers: Vec<[f32; 2]>,
}

impl Analyser {
    pub fn new(grid: Grid) -> Self {
        let length = 2 * grid.hop();
        let size = length.next_power_of_two();
        let fft = FftPlanner::new().plan_fft_forward(size);
        let bin_hz = grid.shape.sample_rate as f32 / size as f32;
        // The Vorbis window: its squares overlap to one, so a click weighs the same anywhere.
        let scale = (0.5 / (size * grid.hop() * grid.shape.channels) as f32).sqrt();
        let window = (0..length).map(|frame| {
            let sine = (PI * (frame as f32 + 0.5) / length as f32).sin();
            scale * (FRAC_PI_2 * sine * sine).sin()
        });
        Self {
            window: window.collect(),
            edges: edges(bin_hz, size / 2),
            bin_hz,
            signal: vec![Complex32::ZERO; size],
            scratch: vec![Complex32::ZERO; fft.get_inplace_scratch_len()],
            powers: vec![[0.0; 2]; size / 2],
            fft,
        }
    }

    /// Adds one channel to an even number of columns. `samples` begins a hop before the first.
    pub fn add(&mut self, samples: &[f32], columns: &mut [Column]) {
        let hop = self.window.len() / 2;
        for (index, pair) in columns.chunks_exact_mut(2).enumerate() {
            let samples = &samples[2 * index * hop..];
            self.transform(samples, &samples[hop..]);
            self.gather(pair);
        }
    }

    /// Two real windows go through one complex transform, as its real and imaginary parts.
    fn transform(&mut self, first: &[f32], second: &[f32]) {
        let (windowed, padding) = self.signal.split_at_mut(self.window.len());
        let inputs = self.window.iter().zip(first.iter().zip(second));
        for (value, (weight, (first, second))) in windowed.iter_mut().zip(inputs) {
            *value = Complex32::new(weight * first, weight * second);
        }
        padding.fill(Complex32::ZERO);
        self.fft
            .process_with_scratch(&mut self.signal, &mut self.scratch);

        let (rising, falling) = self.signal.split_at(self.powers.len());
        self.powers[0] = [rising[0].re, rising[0].im].map(|mean| 2.0 * mean * mean);
        let bins = rising[1..].iter().zip(falling.iter().rev());
        for (powers, (bin, mirror)) in self.powers[1..].iter_mut().zip(bins) {
            *powers = [bin + mirror.conj(), bin - mirror.conj()].map(|each| each.norm_sqr());
        }
    }

    fn gather(&self, pair: &mut [Column]) {
        for (side, column) in pair.iter_mut().enumerate() {
            for (band, edges) in column.bands.iter_mut().zip(self.edges.windows(2)) {
                let bins = &self.powers[edges[0]..edges[1]];
                *band += bins.iter().map(|powers| powers[side]).sum::<f32>();
            }
            for (bin, powers) in self.powers.iter().enumerate() {
                column.power += powers[side];
                column.moment += powers[side] * bin as f32 * self.bin_hz;
            }
        }
    }
}

/// Log-spaced, except that no band is narrower than a bin.
fn edges(bin_hz: f32, bins: usize) -> [usize; BANDS + 1] {
    let top = (HIGHEST_HZ / bin_hz).min(bins as f32);
    let mut edges = [((LOWEST_HZ / bin_hz).round() as usize).max(1); BANDS + 1];
    for band in 0..BANDS {
        let from = edges[band] as f32;
        let to = from * (top / from).powf(1.0 / (BANDS - band) as f32);
        edges[band + 1] = (to.round() as usize).max(edges[band] + 1);
    }
    edges
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slice::audio::Shape;

    #[test]
    fn a_tone_has_its_own_power_and_frequency_at_any_rate() {
        for rate in [4_000, 8_000, 22_050, 48_000, 384_000] {
            let grid = Grid::new(Shape::checked(rate, 1, 1).unwrap());
            // The tone starts where the first window ends, so it is in the later columns alone.
            let tone = |frame: usize| (2.0 * PI * 1e3 * frame as f32 / rate as f32).sin();
            let samples: Vec<f32> = (0..5 * grid.hop())
                .map(|frame| frame.checked_sub(2 * grid.hop()).map_or(0.0, tone))
                .collect();
            let mut columns = [Column::default(); 4];
            Analyser::new(grid).add(&samples, &mut columns);

            assert!(columns[0].power < 1e-9, "{rate}");
            for column in &columns[2..] {
                assert!((column.power - 0.5).abs() < 0.01, "{rate}");
                assert!(
                    (column.bands.iter().sum::<f32>() - 0.5).abs() < 0.01,
                    "{rate}"
                );
                assert!((column.moment / column.power - 1e3).abs() < 10.0, "{rate}");
            }
        }
    }
}
