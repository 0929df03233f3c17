//! From a request and a survey to the manifest.

use super::audible::Audibility;
use super::audio::{Shape, mended_warning};
use super::detect::{self, Hit, Novelty, Speech};
use super::edits::{Cut, Edits};
use super::figures::Gauge;
use super::high_pass::{HighPass, RUMBLE_HZ};
use super::level::{amplitude_db, largest, median};
use super::survey::Survey;
use super::{bounds, encode, excluded, names, pool};
use crate::error::Result;
use crate::manifest::settings::{Choices, PoolSize, Settings};
use crate::manifest::{self, Clip, Manifest, Source, stored_db, stored_seconds};

/// With more of its energy under hearing than this, a take is worth filtering.
const RUMBLE_WORTH_A_WORD: f64 = 0.5;
/// With a lower peak, the usual end of a tail is under the smallest step of 16 bits.
const FAINT_FOR_16_BITS_DB: f64 = -50.0;

/// Only the ringing of the rumble filter has a lower peak, or the dither of 24 bits.
const SILENT_DB: f32 = -110.0;
/// So many syllables, and such a share of all hits, are sentences and not one long word.
const SENTENCE_SYLLABLES: usize = 3;
const SENTENCE_SHARE: f32 = 0.25;

/// What is asked of one take, checked as far as it can be without the audio.
pub struct Request {
    pub name: String,
    pub settings: Settings,
    edits: Option<Edits>,
    /// A size given along with a manifest chooses the pool afresh.
    keeps_pool: bool,
}

impl Request {
    pub fn new(name: Option<String>, choices: &Choices, edits: Option<Edits>) -> Result<Self> {
        let settings = match &edits {
            Some(edits) => choices.over(&edits.settings)?,
            None => choices.resolve()?,
        };
        let recorded = edits.as_ref().and_then(|edits| edits.source.name.clone());
        Ok(Self {
            name: name.or(recorded).unwrap_or_else(|| "take".into()),
            settings,
            edits,
            keeps_pool: choices.pool.is_none(),
        })
    }

    /// What the survey, the figures and the pictures see the take through.
    pub fn measuring_filter(&self, shape: Shape) -> HighPass {
        let cutoff = self.settings.high_pass.unwrap_or(0.0).max(RUMBLE_HZ);
        HighPass::new(cutoff, shape.sample_rate)
    }

    /// `warnings` are those of the decoder.
    pub fn plan(&self, survey: &Survey, mut warnings: Vec<String>) -> Result<Manifest> {
        let (shape, settings) = (survey.grid.shape, &self.settings);
        let output_rate = encode::output_rate(settings.format, shape)?;
        if output_rate != shape.sample_rate {
            let rate = shape.sample_rate;
            warnings.push(format!(
                "MP3 has no rate of {rate} Hz, so the clips are at {output_rate} Hz"
            ));
        }
        let novelty = Novelty::measure(survey);
        // Also under edited cuts: the floor between the hits is the take's, whichever are kept.
        let hits = detect::find_hits(survey, &novelty, settings);
        let attacks: Vec<usize> = hits.iter().map(|hit| hit.attack).collect();
        let audibility = Audibility::new(survey, &attacks);
        let (cuts, cut_hits) = match &self.edits {
            Some(edits) => (edits.cuts(shape)?, None),
            None => {
                let cuts = bounds::cuts(survey.grid, &audibility, &hits, settings);
                (cuts, Some(&hits[..]))
            }
        };
        let clips = self.clips(
            &cuts,
            &Gauge {
                survey,
                novelty: &novelty,
                audibility: &audibility,
                settings,
            },
        );
        // Hits that a count leaves out still set the take's pace.
        let times: Vec<f64> = match settings.count {
            Some(_) => attacks.iter().map(|&at| shape.seconds(at)).collect(),
            None => clips.iter().map(|clip| clip.attack).collect(),
        };
        let source = self.source(survey, &times);
        warnings.extend(self.warnings(survey, &source, &clips));
        warnings.extend(cut_hits.and_then(sentences_warning));
        if !clips.is_empty() && clips.iter().all(|clip| !clip.in_pool) {
            warnings.push("no clip is in the pool, so loadPool has nothing to play".into());
        }
        Ok(Manifest {
            format: manifest::FORMAT.to_owned(),
            version: manifest::VERSION,
            source,
            settings: settings.clone(),
            excluded: excluded::find(survey, &audibility, &cuts, cut_hits),
            files: clips.iter().map(|clip| clip.file.clone()).collect(),
            clips,
            warnings,
        })
    }

    fn clips(&self, cuts: &[Cut], gauge: &Gauge) -> Vec<Clip> {
        let given: Vec<_> = cuts.iter().map(|cut| cut.file.as_deref()).collect();
        let files = names::clip_files(&self.name, &given, self.settings.format.extension());
        let measure = |(cut, file): (&Cut, String)| {
            let find = || detect::attack_within(gauge.survey, gauge.novelty, &cut.frames);
            Clip {
                reason: cut.reason.clone(),
                ..gauge.measure(file, &cut.frames, cut.attack.unwrap_or_else(find))
            }
        };
        let mut clips: Vec<Clip> = cuts.iter().zip(files).map(measure).collect();
        let decided = cuts
            .iter()
            .map(|cut| cut.in_pool.filter(|_| self.keeps_pool));
        pool::curate(&mut clips, &decided.collect::<Vec<_>>(), self.settings.pool);
        clips
    }

    fn source(&self, survey: &Survey, attacks: &[f64]) -> Source {
        let shape = survey.grid.shape;
        let gaps = attacks.windows(2).map(|pair| pair[1] - pair[0]);
        let cadence = median(gaps.map(|gap| gap.abs() as f32));
        Source {
            name: self.name.clone(),
            sample_rate: shape.sample_rate,
            channels: shape.channels as u32,
            duration: stored_seconds(shape.duration()),
            peak_db: stored_db(amplitude_db(largest(survey.envelope.peak.iter().copied()))),
            floor_db: stored_db(survey.noise.floor_db()),
            cadence: cadence.map(|gap| (f64::from(gap) * 1e3).round() / 1e3),
        }
    }

    fn warnings(&self, survey: &Survey, source: &Source, clips: &[Clip]) -> Vec<String> {
        let (members, clips) = (
            clips.iter().filter(|clip| clip.in_pool).count(),
            clips.len(),
        );
        let mut warnings = Vec::from_iter(mended_warning(survey.mended_samples));
        let is_silent = source.peak_db <= f64::from(SILENT_DB);
        match (&self.edits, self.settings.count) {
            _ if is_silent => warnings.push("the audio is silent".into()),
            (Some(edits), _) => warnings.extend(edits.warning(survey.grid.shape)),
            (None, Some(count)) if clips < count as usize => {
                warnings.push(format!(
                    "{count} hits were asked for, but only {clips} found"
                ));
            }
            (None, None) if clips == 0 => {
                warnings.push("no hits were found; a higher sensitivity finds fainter ones".into());
            }
            _ => {}
        }
        if let PoolSize::Exactly(size) = self.settings.pool
            && (1..size as usize).contains(&members)
            && (members == clips || !self.keeps_pool || self.edits.is_none())
        {
            let whole = if members < clips { "whole " } else { "" };
            warnings.push(format!(
                "a pool of {size} was asked for, from only {members} {whole}clips"
            ));
        }
        let is_coarse = self.settings.bit_depth == Some(16);
        if clips > 0 && is_coarse && source.peak_db < FAINT_FOR_16_BITS_DB {
            let advice = "the take is so quiet that 16-bit clips lose much of it; \
                          a bit depth of 32 keeps it all";
            warnings.push(advice.into());
        }
        let is_filtered = self.settings.high_pass.is_some();
        if clips > 0 && !is_filtered && survey.envelope.rumble_share() > RUMBLE_WORTH_A_WORD {
            let advice = "most of the take's energy is rumble or DC, which the clips keep; \
                          a high-pass at 60 Hz removes it";
            warnings.push(advice.into());
        }
        warnings
    }
}

fn sentences_warning(hits: &[Hit]) -> Option<String> {
    let is_syllable = |hit: &&Hit| hit.speech == Some(Speech::Syllable);
    let syllables = hits.iter().filter(is_syllable).count();
    let advice = "the take sounds like sentences, which this mode cuts into pieces; \
                  --mode phrases keeps each whole";
    (syllables >= SENTENCE_SYLLABLES && syllables as f32 >= SENTENCE_SHARE * hits.len() as f32)
        .then(|| advice.into())
}
