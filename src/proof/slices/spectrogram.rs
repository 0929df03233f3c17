//! Power against time and log frequency, over all channels.

use std::f32::consts::PI;
use std::sync::Arc;

use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use crate::proof::{Align, Area, Axis, Canvas, Colour, Plot, TextStyle};
use crate::slice::level::{largest, power_db};

const WINDOW_SECONDS: f64 = 0.01;
const LOWEST_HZ: f64 = 100.0;
const RANGE_DB: f32 = 80.0;
const TICKS_HZ: [u32; 10] = [
    100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000,
];

pub struct Spectrogram {
    fft: Arc<dyn Fft<f32>>,
    window: Vec<f32>,
    sample_rate: f64,
    /// The power in each bin, for each column of pixels in turn.
    powers: Vec<f32>,
}

impl Spectrogram {
    pub fn new(width: f32, sample_rate: u32) -> Self {
        let sample_rate = f64::from(sample_rate);
        let size = ((WINDOW_SECONDS * sample_rate) as usize).next_power_of_two();
        let hann = |frame: usize| (PI * frame as f32 / size as f32).sin().powi(2);
        Self {
            fft: FftPlanner::new().plan_fft_forward(size),
            window: (0..size).map(hann).collect(),
            sample_rate,
            powers: vec![0.0; width as usize * size / 2],
        }
    }

    /// A column that spans several windows keeps the most of each bin, so that no click is missed.
    pub fn add(&mut self, channel: &[f32]) {
        let (size, bins) = (self.window.len(), self.window.len() / 2);
        let per_pixel = channel.len() as f64 / (self.powers.len() / bins) as f64;
        let windows = (per_pixel / bins as f64).ceil() as usize;
        let mut signal = vec![Complex32::ZERO; size];
        let mut scratch = vec![Complex32::ZERO; self.fft.get_inplace_scratch_len()];
        for (pixel, powers) in self.powers.chunks_exact_mut(bins).enumerate() {
            for window in 0..windows {
                let centre = (pixel as f64 + (window as f64 + 0.5) / windows as f64) * per_pixel;
                for (index, (value, weight)) in signal.iter_mut().zip(&self.window).enumerate() {
                    let sample = channel.get((centre as usize + index).wrapping_sub(bins));
                    *value = (weight * sample.unwrap_or(&0.0)).into();
                }
                self.fft.process_with_scratch(&mut signal, &mut scratch);
                for (power, value) in powers.iter_mut().zip(&signal) {
                    *power = largest([*power, value.norm_sqr()]);
                }
            }
        }
    }

    /// Draws the plot with both its axes, and the key to its colours above.
    pub fn draw<'a>(&self, canvas: &mut Canvas, area: Area, time: Axis<'a>) -> Plot<'a> {
        let nyquist = self.sample_rate / 2.0;
        let y = Axis::new(LOWEST_HZ.ln(), nyquist.ln(), "frequency (Hz)");
        let plot = Plot { area, x: time, y };
        let ticks = TICKS_HZ.iter().filter(|&&hz| f64::from(hz) <= nyquist);
        let ticks = ticks.map(|&hz| (f64::from(hz).ln(), hz.to_string()));
        plot.x_axis(canvas);
        plot.y_axis(canvas, &ticks.collect::<Vec<_>>());

        let bins = self.window.len() / 2;
        let bin_at = |row: f32| {
            let hz = (y.to - (y.to - y.from) * f64::from(row / area.height)).exp();
            ((hz / nyquist * bins as f64).round() as usize).min(bins - 1)
        };
        let rows: Vec<_> = (0..area.height as usize)
            .map(|row| bin_at(row as f32 + 1.0)..=bin_at(row as f32))
            .collect();
        let palette: Vec<Colour> = (0..=RANGE_DB as usize / 2).rev().map(shade).collect();
        let top_db = power_db(largest(self.powers.iter().copied())).max(-50.0);
        for (pixel, powers) in self.powers.chunks_exact(bins).enumerate() {
            for (row, bins) in rows.iter().enumerate() {
                let under_db = top_db - power_db(largest(powers[bins.clone()].iter().copied()));
                let colour = palette[((under_db / 2.0) as usize).min(palette.len() - 1)];
                canvas.blend(
                    area.x as i32 + pixel as i32,
                    area.y as i32 + row as i32,
                    colour,
                );
            }
        }
        draw_key(canvas, area, &palette);
        plot
    }
}

/// One shade for every 2 dB over the bottom of the range.
fn shade(step: usize) -> Colour {
    let colour = colorous::MAGMA.eval_continuous(step as f64 * 2.0 / f64::from(RANGE_DB));
    Colour(colour.r, colour.g, colour.b, 255)
}

fn draw_key(canvas: &mut Canvas, area: Area, palette: &[Colour]) {
    let (label, y) = (TextStyle::LABEL.aligned(Align::Right), area.y - 13.0);
    let loudest = "0 dB (loudest shown)";
    canvas.text((area.right(), y), loudest, label);
    let mut x = area.right() - label.width_of(loudest) - 8.0;
    for &colour in palette {
        x -= 3.0;
        canvas.fill(Area::new(x, y - 5.0, 3.0, 10.0), colour);
    }
    canvas.text((x - 8.0, y), &format!("-{RANGE_DB}"), label);
}
