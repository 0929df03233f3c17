//! What the report says of a sound, measured before it is encoded.

use ebur128::{EbuR128, Mode};

use super::excerpt::Excerpt;
use crate::data::record;
use crate::error::{Error, Result};
use crate::manifest::stored_db;
use crate::slice::audio::Samples;
use crate::slice::level::{amplitude_db, largest};
use crate::slice::survey::Clipping;

/// EBU R128 measures nothing shorter, so a shorter sound is followed by silence.
const LEAST_SECONDS: f64 = 0.4;
/// A seam clicks if it bends this many times as sharply as the sound near it, and is over -50 dBFS.
const CLICK_RATIO: f32 = 3.0;
const FAINTEST_CLICK: f32 = 0.003;
const NEAR_SECONDS: f64 = 0.025;

record! {
    pub struct Figures: Plain {
        /// In LUFS. Absent under the standard's gate of -70.
        "loudness" loudness: Option<f64> = LeftOut;
        "peakDb" peak_db: f64;
        "isClipped" is_clipped: bool;
        /// The step at a loop's seam, if it can be heard.
        "clickDb" click_db: Option<f64> = LeftOut;
    }
}

pub fn measure(excerpt: &Excerpt<impl Samples>) -> Result<Figures> {
    let failed = |problem| Error::new("internal", format!("loudness: {problem}"));
    let (channels, rate) = (excerpt.channels(), excerpt.sample_rate());
    let mut meter = EbuR128::new(channels as u32, rate as u32, Mode::I).map_err(failed)?;
    let (mut peak, mut clipping) = (0.0_f32, Clipping::default());
    for (start, length) in excerpt.blocks() {
        let planes = Vec::from_iter((0..channels).map(|each| excerpt.own(each, start, length)));
        for plane in &planes {
            let top = largest(plane.iter().map(|sample| sample.abs()));
            clipping.note(plane, top, |frame| start + frame);
            peak = peak.max(top);
        }
        let planes = Vec::from_iter(planes.iter().map(Vec::as_slice));
        meter.add_frames_planar_f32(&planes).map_err(failed)?;
    }
    // The standard's blocks are whole tenths of a second, and it drops what is left over.
    let tenth = (rate + 5) / 10;
    let whole =
        (excerpt.length().next_multiple_of(tenth)).max((LEAST_SECONDS * 10.0) as usize * tenth);
    let silence = vec![0.0; (whole - excerpt.length()) * channels];
    meter.add_frames_f32(&silence).map_err(failed)?;
    clipping.settle();
    let loudness = Some(meter.loudness_global().map_err(failed)?).filter(|each| each.is_finite());
    Ok(Figures {
        loudness: loudness.map(|lufs| stored_db(lufs as f32)),
        peak_db: stored_db(amplitude_db(peak)),
        is_clipped: clipping.is_in(0..usize::MAX),
        click_db: click(excerpt).map(|step| stored_db(amplitude_db(step))),
    })
}

fn click(excerpt: &Excerpt<impl Samples>) -> Option<f32> {
    let lap = excerpt.length() - excerpt.loop_start?;
    let near = ((NEAR_SECONDS * excerpt.sample_rate() as f64) as usize).min(lap.checked_sub(1)?);
    let step_in = |channel| {
        let around = excerpt.read(channel, (excerpt.length() - near) as isize, 2 * near);
        let bend = |three: &[f32]| (three[0] - 2.0 * three[1] + three[2]).abs();
        let sharpest = |part: &[f32]| largest(part.windows(3).map(bend));
        let usual = sharpest(&around[..near]).max(sharpest(&around[near..]));
        let at_seam = sharpest(around.get(near.checked_sub(2)?..near + 2)?);
        (at_seam > FAINTEST_CLICK.max(CLICK_RATIO * usual)).then_some(at_seam)
    };
    (0..excerpt.channels()).filter_map(step_in).reduce(f32::max)
}
