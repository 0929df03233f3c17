//! Power in log-spaced bands, from windows of about 10 ms that overlap by half.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};
use wide::f32x4;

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
            powers: vec![[0.0; 2]; size / 2 + 1],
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

        // Two bins at a time, each with its mirror image, give four powers. Bin 0 mirrors itself.
        let (size, mean) = (self.signal.len(), self.signal[0]);
        let rising = self.signal[1..].as_chunks::<2>().0.iter();
        let falling = self.signal[size / 2..].as_chunks::<2>().0.iter().rev();
        let powers = self.powers[1..].as_chunks_mut::<2>().0.iter_mut();
        for (powers, ([a, b], [y, z])) in powers.zip(rising.zip(falling)) {
            let bins = f32x4::new([a.re, a.im, b.re, b.im]);
            let mirrors = f32x4::new([z.re, z.im, y.re, y.im]);
            let (sums, differences) = (bins + mirrors, bins - mirrors);
            let [p, q, r, s] = (differences * differences).to_array();
            let [p, q, r, s] = (sums * sums + f32x4::new([q, p, s, r])).to_array();
            *powers = [[p, q], [r, s]];
        }
        self.powers[0] = [2.0 * mean.re * mean.re, 2.0 * mean.im * mean.im];
    }

    fn gather(&self, pair: &mut [Column]) {
        for (band, edges) in self.edges.windows(2).enumerate() {
            let bins = self.powers[edges[0]..edges[1]].as_flattened();
            let (fours, odd) = bins.as_chunks::<4>();
            let mut sums = fours
                .iter()
                .fold(f32x4::ZERO, |sums, &four| sums + f32x4::new(four));
            if let &[first, second] = odd {
                sums += f32x4::new([first, second, 0.0, 0.0]);
            }
            let sums = sums.to_array();
            pair[0].bands[band] += sums[0] + sums[2];
            pair[1].bands[band] += sums[1] + sums[3];
        }

        // Summing the running total from the top down weighs each pair of bins by its place.
        let (mut total, mut weighted) = (f32x4::ZERO, f32x4::ZERO);
        for &four in self.powers.as_flattened().as_chunks::<4>().0.iter().rev() {
            weighted += total;
            total += f32x4::new(four);
        }
        let (total, weighted) = (total.to_array(), weighted.to_array());
        for (side, column) in pair.iter_mut().enumerate() {
            let bins = 2.0 * (weighted[side] + weighted[side + 2]) + total[side + 2];
            column.power += total[side] + total[side + 2];
            column.moment += bins * self.bin_hz;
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
