//! Chooses the cleanest clips as variants of one sound, and levels them.

use super::level::median;
use crate::manifest::settings::PoolSize;
use crate::manifest::{Clip, ClipFlag, stored_db};

/// An automatic pool has at least this many clips if the take has, and more only if they are clean.
const AUTO_LEAST: usize = 6;
const AUTO_MOST: usize = 8;
/// Levelled peaks keep this much of their natural variation, either way.
const VARIATION_DB: f32 = 1.5;

/// A clip with less than this share of the take's usual length is a part of a hit.
const FRAGMENT_SHARE: f32 = 0.5;

// What a fault costs. Each is more than a clean clip's distance from the usual sound can reach.
const OUTLIER_COST: f32 = 3.0;
const FLAG_COST: f32 = 4.0;
/// Distortion is heard on every play, so it counts as two flags.
const CLIPPING_COST: f32 = 2.0 * FLAG_COST;

/// A figure, the distance from the take's median at which it makes an outlier, and its two sides.
struct Trait {
    /// `None` where the figure says nothing about the sound.
    of: fn(&Clip) -> Option<f32>,
    outlier_at: f32,
    sides: [&'static str; 2],
}

/// An outlier is about twice or half as loud, as bright or as long.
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
        of: |clip| (!is_cut_off(clip)).then(|| (clip.duration as f32).log2()),
        outlier_at: 1.0,
        sides: ["shorter", "longer"],
    },
];

/// Sets `in_pool`, `reason` and `gain_db`. `decided` has the user's own choice for each clip.
pub fn curate(clips: &mut [Clip], decided: &[Option<bool>], size: PoolSize) {
    // Over all clips: where most are cut off, the few that end by themselves may be the fragments.
    let usual_length = median(clips.iter().map(|clip| clip.duration as f32)).unwrap_or(0.0);
    let is_fragment = |clip: &Clip| (clip.duration as f32) < FRAGMENT_SHARE * usual_length;
    let wholes = || clips.iter().filter(|clip| !is_fragment(clip));
    let usual = TRAITS.map(|each| median(wholes().filter_map(each.of)).unwrap_or(0.0));
    let is_dense = 2 * clips.iter().filter(|clip| is_cut_off(clip)).count() > clips.len();
    let mut open = Vec::new();
    for (index, (clip, decided)) in clips.iter_mut().zip(decided).enumerate() {
        clip.in_pool = *decided == Some(true);
        match decided {
            None if is_fragment(clip) && size != PoolSize::All => {
                clip.reason = Some("a fragment, much shorter than the rest".into());
            }
            None => {
                let (cost, fault) = judge(clip, usual);
                // To end sooner than the hits that were cut off is no merit.
                let ends_early =
                    is_dense && (clip.duration as f32) < usual_length && !is_cut_off(clip);
                open.push((index, (cost + f32::from(ends_early) * FLAG_COST, fault)));
            }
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

fn is_cut_off(clip: &Clip) -> bool {
    clip.flags.contains(&ClipFlag::CutOff)
}

/// A cost that ranks every faulty clip after every clean one, and the fault in words.
fn judge(clip: &Clip, usual: [f32; 3]) -> (f32, Option<String>) {
    let mut faults: Vec<String> = Vec::new();
    let mut cost = 0.0;
    for flag in &clip.flags {
        faults.push(flag.describe().into());
        cost += if *flag == ClipFlag::Clipping {
            CLIPPING_COST
        } else {
            FLAG_COST
        };
    }
    for (each, usual) in TRAITS.iter().zip(usual) {
        let distance = (each.of)(clip).map_or(0.0, |figure| (figure - usual) / each.outlier_at);
        cost += distance * distance;
        if distance.abs() > 1.0 {
            let side = each.sides[usize::from(distance > 0.0)];
            faults.push(format!("much {side} than the rest"));
            cost += OUTLIER_COST;
        }
    }
    (cost, (!faults.is_empty()).then(|| faults.join("; ")))
}

/// Clips outside the pool get a gain too, so that any of them can stand in.
fn level(clips: &mut [Clip]) {
    let pool = clips.iter().filter(|clip| clip.in_pool);
    let Some(usual) = median(pool.map(|clip| clip.peak_db as f32)) else {
        return;
    };
    for clip in clips {
        clip.gain_db = levelling_gain(clip.peak_db as f32, usual);
    }
}

/// In decibels, for a variant with this peak in a pool whose median peak is `usual`.
pub fn levelling_gain(peak: f32, usual: f32) -> f64 {
    let target = usual.min(0.0);
    let levelled = peak.clamp(target - VARIATION_DB, target + VARIATION_DB);
    stored_db(levelled.min(0.0) - peak)
}
