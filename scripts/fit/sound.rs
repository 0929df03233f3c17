//! Mono samples at one rate, and the few changes that make takes out of them.

use std::f32::consts::TAU;

use fastrand::Rng;
use heelstrike::slice::audio::Audio;
use heelstrike::slice::level::{largest, power_ratio};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex32;

pub const RATE: f32 = 44_100.0;

#[derive(Clone, Default)]
pub struct Sound(pub Vec<f32>);

impl From<&Audio> for Sound {
    fn from(audio: &Audio) -> Self {
        let sound = Self(audio.channels[0].clone()).at_speed(audio.sample_rate as f32 / RATE);
        sound.high_passed(25.0).at_level(0.0)
    }
}

impl Sound {
    pub fn noise(seconds: f32, random: &mut Rng, level: impl Fn(f32) -> f32) -> Self {
        let sample = |frame| (random.f32() - random.f32()) * level(frame as f32 / RATE);
        Self((0..frames(seconds)).map(sample).collect())
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE
    }

    /// The first instant at which the 2 ms envelope is within 20 dB of its top.
    pub fn attack(&self) -> f32 {
        let powers = self.powers(0.002);
        let least = largest(powers.iter().copied()) * power_ratio(-20.0);
        powers.iter().position(|&power| power >= least).unwrap_or(0) as f32 / RATE
    }

    /// The last at which the 10 ms envelope is within 30 dB of its top.
    pub fn end(&self) -> f32 {
        let powers = self.powers(0.01);
        let least = largest(powers.iter().copied()) * power_ratio(-30.0);
        powers
            .iter()
            .rposition(|&power| power >= least)
            .unwrap_or(0) as f32
            / RATE
    }

    /// With its loudest 50 ms at `db`.
    pub fn at_level(mut self, db: f32) -> Self {
        let gain = (power_ratio(db) / largest(self.powers(0.05))).sqrt();
        self.0.iter_mut().for_each(|sample| *sample *= gain);
        self
    }

    pub fn at_speed(&self, speed: f32) -> Self {
        let sample = |frame: usize| {
            let place = frame as f64 * f64::from(speed);
            let pair = self.0.get(place as usize..place as usize + 2)?;
            Some(pair[0] + (pair[1] - pair[0]) * place.fract() as f32)
        };
        Self((0..).map_while(sample).collect())
    }

    pub fn low_passed(mut self, hertz: f32) -> Self {
        let (pull, mut smooth) = (1.0 - (-TAU * hertz / RATE).exp(), 0.0);
        for sample in &mut self.0 {
            // The tiny constant keeps silence from decaying into slow, denormal numbers.
            smooth += pull * (*sample - smooth) + 1e-15;
            *sample = smooth;
        }
        self
    }

    pub fn high_passed(&self, hertz: f32) -> Self {
        let low = self.clone().low_passed(hertz);
        Self(
            self.0
                .iter()
                .zip(low.0)
                .map(|(all, low)| all - low)
                .collect(),
        )
    }

    pub fn add(&mut self, other: &Self, at: f32) {
        let start = frames(at);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        for (sum, sample) in self.0[start..].iter_mut().zip(&other.0) {
            *sum += sample;
        }
    }

    /// In a room whose sound falls by 60 dB in `seconds`, and is `wet_db` from the direct sound.
    pub fn in_room(mut self, seconds: f32, wet_db: f32, random: &mut Rng) -> Self {
        let room = Self::noise(seconds, random, |age| 0.001f32.powf(age / seconds)).low_passed(5e3);
        let energy: f32 = room.0.iter().map(|sample| sample * sample).sum();
        let length = self.0.len() + room.0.len();
        let size = length.next_power_of_two();
        let fft = FftPlanner::new().plan_fft_forward(size);
        let [mut wet, response] = [&self, &room].map(|sound| {
            let mut bins: Vec<Complex32> = sound.0.iter().map(Complex32::from).collect();
            bins.resize(size, Complex32::ZERO);
            fft.process(&mut bins);
            bins
        });
        // The forward transform of the conjugate is the inverse.
        (wet.iter_mut().zip(response)).for_each(|(bin, gain)| *bin = (*bin * gain).conj());
        fft.process(&mut wet);
        let gain = (power_ratio(wet_db) / energy).sqrt() / size as f32;
        let wet = Self(wet[..length].iter().map(|each| each.re * gain).collect());
        self.add(&wet, 0.008);
        self
    }

    /// The mean square around each frame.
    fn powers(&self, seconds: f32) -> Vec<f32> {
        let half = frames(seconds / 2.0);
        let square = |frame: usize| self.0.get(frame).map_or(0.0, |&at| f64::from(at * at));
        let mut sum: f64 = (0..half).map(square).sum();
        let slide = |frame: usize| {
            sum += square(frame + half) - square(frame.wrapping_sub(half));
            sum as f32 / (2 * half) as f32
        };
        (0..self.0.len()).map(slide).collect()
    }
}

pub fn frames(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}
