//! The lowest and highest sample under each column of pixels, over all channels.

use crate::proof::{Area, Canvas, Colour, Plot};
use crate::slice::level::largest;

pub struct Waveform {
    extremes: Vec<(f32, f32)>,
}

impl Waveform {
    pub fn new(width: f32) -> Self {
        Self {
            extremes: vec![(f32::INFINITY, f32::NEG_INFINITY); width as usize],
        }
    }

    pub fn add(&mut self, channel: &[f32]) {
        let per_pixel = channel.len() as f64 / self.extremes.len() as f64;
        for (pixel, (low, high)) in self.extremes.iter_mut().enumerate() {
            let [from, to] = [pixel, pixel + 1].map(|pixel| (pixel as f64 * per_pixel) as usize);
            // One sample more joins each column to the next.
            for &sample in &channel[from..channel.len().min(to + 1)] {
                *low = if sample < *low { sample } else { *low };
                *high = if sample > *high { sample } else { *high };
            }
        }
    }

    /// A little more than the largest sample, so that it fills a plot.
    pub fn reach(&self) -> f64 {
        let peak = largest(self.extremes.iter().map(|(low, high)| high.max(-low)));
        1.1 * f64::from(peak.max(1e-4))
    }

    /// `colour_at` is asked about a time on the plot's axis.
    pub fn draw(&self, canvas: &mut Canvas, plot: &Plot, colour_at: impl Fn(f64) -> Colour) {
        let step = (plot.x.to - plot.x.from) / self.extremes.len() as f64;
        for (pixel, &(low, high)) in self.extremes.iter().enumerate() {
            let (top, bottom) = (plot.y_of(high.into()), plot.y_of(low.into()));
            if low <= high {
                let bar = Area::new(plot.area.x + pixel as f32, top, 1.0, bottom - top);
                canvas.fill(bar, colour_at(plot.x.from + (pixel as f64 + 0.5) * step));
            }
        }
    }
}
