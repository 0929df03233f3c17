//! An excerpt at the rate of the built files, a little at a time.

use rubato::audioadapter_buffers::direct::SequentialSliceOfVecs;
use rubato::{Fft, FixedSync, Resampler, WindowFunction};

use super::SAMPLE_RATE;
use super::excerpt::Excerpt;
use crate::error::{Error, Result};
use crate::slice::audio::Samples;

/// The least length of a block, and so of the filter. It leaves the band whole up to 20 kHz.
const LEAST_BLOCK: usize = 512;

pub struct Resampled {
    /// A file that has the right rate is left as it is.
    resampler: Option<Fft<f32>>,
    block: (usize, usize),
    /// The next frame of the excerpt to read.
    next: isize,
    /// What has been made, and the frame at which that starts.
    made: Vec<Vec<f32>>,
    made_from: isize,
}

impl Resampled {
    /// `first` is the earliest frame that will be asked for, and is not over 0.
    pub fn new(excerpt: &Excerpt<impl Samples>, first: isize) -> Result<Self> {
        let (rate, channels) = (excerpt.sample_rate(), excerpt.channels());
        // The shortest time that is whole frames at both rates. An even number of those makes the
        // filter's delay whole frames too.
        let unit =
            (1..=rate).find(|each| (*each as u64 * SAMPLE_RATE as u64).is_multiple_of(rate as u64));
        let input = LEAST_BLOCK.next_multiple_of(2 * unit.unwrap_or(rate));
        let output = (input as u64 * SAMPLE_RATE as u64 / rate as u64) as usize;
        let (window, fixed) = (WindowFunction::BlackmanHarris2, FixedSync::Both);
        let make = || Fft::new_custom(rate, SAMPLE_RATE, input, 1, channels, window, fixed);
        let resampler = (rate != SAMPLE_RATE)
            .then(make)
            .transpose()
            .map_err(failed)?;
        let delay = resampler.as_ref().map_or(0, Resampler::output_delay);
        let blocks_before = first.unsigned_abs().div_ceil(output) as isize + 1;
        Ok(Self {
            resampler,
            block: (input, output),
            next: -blocks_before * input as isize,
            made: vec![Vec::new(); channels],
            made_from: -blocks_before * output as isize - delay as isize,
        })
    }

    /// Each `start` is no earlier than the last.
    pub fn read(
        &mut self,
        excerpt: &Excerpt<impl Samples>,
        start: isize,
        length: usize,
    ) -> Result<Vec<Vec<f32>>> {
        let skipped = (start - self.made_from) as usize;
        while self.made[0].len() < skipped + length {
            self.add_block(excerpt)?;
        }
        self.made_from = start;
        let take = |made: &mut Vec<f32>| {
            made.drain(..skipped);
            made[..length].to_vec()
        };
        Ok(self.made.iter_mut().map(take).collect())
    }

    fn add_block(&mut self, excerpt: &Excerpt<impl Samples>) -> Result<()> {
        let ((input, output), channels) = (self.block, self.made.len());
        let read = |channel| excerpt.read(channel, self.next, input);
        let mut block = Vec::from_iter((0..channels).map(read));
        self.next += input as isize;
        if let Some(resampler) = &mut self.resampler {
            let source = std::mem::replace(&mut block, vec![vec![0.0; output]; channels]);
            let source = SequentialSliceOfVecs::new(&source, channels, input).map_err(failed)?;
            let mut target =
                SequentialSliceOfVecs::new_mut(&mut block, channels, output).map_err(failed)?;
            (resampler.process_into_buffer(&source, &mut target, None)).map_err(failed)?;
        }
        for (made, plane) in self.made.iter_mut().zip(block) {
            made.extend(plane);
        }
        Ok(())
    }
}

fn failed(problem: impl std::fmt::Display) -> Error {
    Error::new("internal", format!("resampling: {problem}"))
}
