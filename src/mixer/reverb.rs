use crate::definition::ReverbEffect;
use crate::event::SplitMix64;
use crate::units::Decibels;

/// The response runs on until it is 72 dB down, so that its end is not heard.
const LENGTH_IN_DECAYS: f64 = 1.2;

impl ReverbEffect {
    /// Left and right: unrelated noise with an exponential decay. Each has unit energy, so a
    /// longer decay is no louder.
    pub fn impulse_response(&self, sample_rate: f64) -> [Vec<f32>; 2] {
        let mut random = SplitMix64::new(self.seed);
        let decay_frames = self.decay_seconds.0 * sample_rate;
        let onset = (self.pre_delay.0 * sample_rate) as usize;
        let fall = Decibels(-60.0 / decay_frames).volume();
        // Uniform noise has a power of 1/3, and the envelope's energy is a geometric series.
        let first_level = (3.0 * (1.0 - fall * fall)).sqrt();

        let mut channel = || {
            let mut response = vec![0.0; onset + 1 + (decay_frames * LENGTH_IN_DECAYS) as usize];
            let (mut level, mut noise) = (first_level, 0.0);
            for (frame, sample) in response[onset..].iter_mut().enumerate() {
                // A low-pass that closes with time and keeps its power, which keeps the decay true.
                let memory = 0.95 * self.damping * (frame as f64 / decay_frames).min(1.0).sqrt();
                noise = memory * noise + (1.0 - memory * memory).sqrt() * random.bipolar();
                *sample = (noise * level) as f32;
                level *= fall;
            }
            response
        };
        [channel(), channel()]
    }
}
