//! Chooses the cleanest clips as variants of one sound, and levels them.

use super::level::median;
use crate::manifest::settings::PoolSize;
use crate::manifest::{Clip, ClipFlag, stored_db};

/// An automatic pool has at least this many clips if the take has, and more only if they are clean.
const AUTO_LEAST: usize = 6;
const AUTO_MOST: usize = 8;
/// Levelled peaks keep this much of their natural variation, either way.
const VARIATION_DB: f32 = 1.5;

/// A figure, the distance from the take's median at which it makes an outlier, and its two sides.
struct Trait {
    /// `None` where the figure says nothing about the sound.
    of: fn(&Clip) -> Option<f32>,
    outlier_at: f32,
    sides: [&'static str; 2],
}

const TRAITS: [Trait; 3] = [
    Trait {
        of: |clip| Some(clip.peak_db as f32),
        outlier_at: 9.0,
        sides: ["quieter", "louder"],
    },
    Trait {
        of: |clip| Some((clip.centroid_hz as f32 + 1.0).log2()),
        outlier_at: 1.0,
        sides: ["duller", "brighter"],
    },
    Trait {
        // Or the stubs in a burst would make an outlier of its last round, the only whole one.
        of: |clip| (!clip.flags.contains(&ClipFlag::CutOff)).then(|| (clip.duration as f32).log2()),
        outlier_at: 1.0,
        sides: ["shorter", "longer"],
    },
];

/// Sets `in_pool`, `reason` and `gain_db`. `decided` has the user's own choice for each clip.
pub fn curate(clips: &mut [Clip], decided: &[Option<bool>], size: PoolSize) {
    let usual = TRAITS.map(|each| median(clips.iter().filter_map(each.of)).unwrap_or(0.0));
    let mut open = Vec::new();
    for (index, (clip, decided)) in clips.iter_mut().zip(decided).enumerate() {
        clip.in_pool = *decided == Some(true);
        match decided {
            None => open.push((index, judge(clip, usual))),
            Some(true) => clip.reason = None,
            Some(false) => _ = clip.reason.get_or_insert("left out by choice".into()),
        }
    }
    open.sort_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));

    let (least, most) = match size {
        PoolSize::Auto => (AUTO_LEAST, AUTO_MOST),
        PoolSize::All => (usize::MAX, usize::MAX),
        PoolSize::Exactly(size) => (size as usize, size as usize),
    };
    let mut members = clips.iter().filter(|clip| clip.in_pool).count();
    for (index, (_, fault)) in open {
        let clip = &mut clips[index];
        clip.in_pool = members < if fault.is_some() { least } else { most };
        members += usize::from(clip.in_pool);
        let is_full = || "the pool is full, of clips nearer the take's usual sound".into();
        clip.reason = (!clip.in_pool).then(|| fault.unwrap_or_else(is_full));
    }
    level(clips);
}

/// A cost that ranks every faulty clip after every clean one, and the fault in words.
fn judge(clip: &Clip, usual: [f32; 3]) -> (f32, Option<String>) {
    let mut faults: Vec<String> = Vec::new();
    let mut cost = 0.0;
    for flag in &clip.flags {
        faults.push(flag.describe().into());
        cost += if *flag == ClipFlag::Clipping {
            8.0
        } else {
            4.0
        };
    }
    for (each, usual) in TRAITS.iter().zip(usual) {
        let distance = (each.of)(clip).map_or(0.0, |figure| (figure - usual) / each.outlier_at);
        cost += distance * distance;
        if distance.abs() > 1.0 {
            let side = each.sides[usize::from(distance > 0.0)];
            faults.push(format!("much {side} than the rest"));
            cost += 3.0;
        }
    }
    (cost, (!faults.is_empty()).then(|| faults.join("; ")))
}

/// Clips outside the pool get a gain too, so that any of them can stand in.
fn level(clips: &mut [Clip]) {
    let pool = || clips.iter().filter(|clip| clip.in_pool);
    let peaks = || pool().map(|clip| clip.peak_db as f32);
    let Some(target) = median(peaks()) else {
        return;
    };
    let target = target.min(0.0);
    for clip in clips {
        let peak = clip.peak_db as f32;
        let levelled = peak.clamp(target - VARIATION_DB, target + VARIATION_DB);
        clip.gain_db = stored_db(levelled.min(0.0) - peak);
    }
}
