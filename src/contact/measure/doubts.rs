//! Where a clip's plants may be wrong. Each doubt says what settles it.

use super::body::{Body, Foot};
use super::geometry::{highest, lowest, median, runs};
use super::limits::{DOWN, GRIP_SPEED, TOUCH};
use super::names;
use super::plants::{Landing, RAISED, SWING};
use super::report::counted;
use super::rig::{Pose, Rig};
use super::settings::Settings;
use super::support::Support;
use super::timeline::Timeline;
use super::track::Sole;
use super::upright;
use super::walk::Walk;

/// A movement within this factor of the least that is a step could be taken either way.
const NARROW: f64 = 1.25;
/// Seconds. A sound that is out by this much is heard to be.
const HEARD: f64 = 0.06;
/// Feet whose swings are evenly spaced to within this share of a stride have a symmetric gait.
const SYMMETRIC: f64 = 0.04;
/// Standing feet that slip at more than this share of the body's speed were keyed loosely.
const LOOSE: f64 = 0.25;
/// The share of its swing, at each end, that a foot must reach to have made a stride.
const STRIDE_END: f64 = 0.3;

const BY_HAND: &str = "write its plants with --event";

/// `clips` holds a few poses of each clip.
pub fn about_rig(rig: &Rig, clips: &[Vec<Pose>], body: &Body, settings: &Settings) -> Vec<String> {
    let poses: Vec<&Pose> = clips.iter().flatten().collect();
    let count = body.feet.len();
    let doubt = if let Some(axis) = upright::other_axis(rig, &poses, settings.up) {
        let (given, axis) = (settings.up.name(), axis.name());
        format!(
            "with {given} up, the rig lies down in its clips: if it should stand, pass --up {axis}"
        )
    } else if count == 0 {
        "no feet were found: name their bones with --bone".to_owned()
    } else if settings.bones.is_empty() && count % 2 == 1 {
        "the feet that were found are not in pairs: if they are wrong, name them with --bone"
            .to_owned()
    } else {
        return Vec::new();
    };
    vec![doubt]
}

/// The doubt that explains the most comes first, and hides those that would follow from it. With
/// `counted`, the user has said how many plants there are, and only their times are in doubt.
pub fn about(clip: &str, body: &Body, walk: &Walk, counted: bool) -> Vec<String> {
    let mut doubts = Vec::from_iter(no_floor(clip, walk).filter(|_| !counted));
    if doubts.is_empty() && walk.ground.support != Support::Nothing {
        let loose = is_loose(walk);
        for (index, Foot { name, .. }) in body.feet.iter().enumerate() {
            let of_count = miscount(clip, walk, index)
                .or_else(|| seam(walk, index))
                .or_else(|| gap(walk, index))
                .or_else(|| lifted(walk, index).filter(|_| !walk.is_gait()))
                .or_else(|| narrow(walk, index));
            let of_time = slide(walk, index).filter(|_| loose);
            if let Some(doubt) = of_count.filter(|_| !counted).or(of_time) {
                doubts.push(format!(
                    "foot \"{name}\" {doubt}: if that is wrong, {BY_HAND}"
                ));
            }
        }
        if doubts.is_empty() {
            doubts.extend(limp(walk));
        }
    }
    let named = doubts
        .iter()
        .map(|doubt| format!("clip \"{clip}\": {doubt}"));
    named.collect()
}

fn no_floor(clip: &str, walk: &Walk) -> Option<String> {
    let count = (0..walk.landings.len())
        .flat_map(|foot| walk.steps(foot))
        .count();
    let (idle, airborne) = (names::says_idle(clip), names::says_airborne(clip));
    if walk.ground.support == Support::Nothing {
        let expected = airborne || idle || (count == 0 && !names::says_gait(clip));
        (!expected).then(|| {
            "its feet never reach a floor, so it has no plants: if they should, check --up and \
             --bone, or use --method band"
                .to_owned()
        })
    } else if count == 0 {
        names::says_landing(clip).then(|| {
            format!("no foot is seen to come down, though its name suggests a landing: {BY_HAND}")
        })
    } else if walk.timeline.looped && (idle || airborne) && !names::says_gait(clip) {
        let steps = counted(count, "step");
        Some(format!(
            "it has {steps}, though its name suggests none: if that is wrong, {BY_HAND}"
        ))
    } else {
        let walks = walk.ground.support == Support::Firm && walk.tracks.travels;
        (walk.ground.floats && !walks).then(|| {
            let doubt = "its feet never reach the rig's floor, and were marked where they stop";
            format!("{doubt}: if that is wrong, {BY_HAND}")
        })
    }
}

/// In a gait, each swing ends in a plant.
fn miscount(clip: &str, walk: &Walk, foot: usize) -> Option<String> {
    let plants = walk.plants(foot).count();
    if walk.is_gait()
        && walk
            .tracks
            .soles
            .iter()
            .all(|sole| !swings(sole, walk.timeline).is_empty())
    {
        let strides = swings(&walk.tracks.soles[foot], walk.timeline).len();
        let (has, shows) = (counted(plants, "plant"), counted(strides, "stride"));
        (plants != strides).then(|| format!("has {has}, but its motion shows {shows}"))
    } else {
        let silent = plants == 0 && walk.timeline.looped && names::says_gait(clip);
        silent.then(|| "has no plants, though the clip's name suggests a gait".to_owned())
    }
}

/// In what was probably meant to loop, a foot that ends in the air and begins on the floor.
fn seam(walk: &Walk, foot: usize) -> Option<String> {
    let heights = &walk.ground.heights[foot];
    let lands = *heights.first()? < DOWN && *heights.last()? > DOWN;
    (walk.timeline.nearly_loops && walk.tracks.travels && lands).then(|| {
        "would land on the seam, but the clip does not quite loop, so it has no plant there"
            .to_owned()
    })
}

/// A foot that is carried along while another lands twice has probably landed too.
fn gap(walk: &Walk, foot: usize) -> Option<String> {
    let [_, _] = walk.landings[..] else {
        return None;
    };
    let times = |foot| walk.plants(foot).map(|plant| plant.at);
    let others: Vec<f64> = times(1 - foot).collect();
    let pair = others.windows(2).find(|pair| {
        let (from, to) = (pair[0] as usize, pair[1] as usize);
        let slack = walk.timeline.span(HEARD) as f64;
        let lands = times(foot).any(|at| (pair[0] - slack..pair[1] + slack).contains(&at));
        !lands && walk.tracks.soles[foot].moved(from, to) > 2.0 * SWING
    })?;
    let [from, to] = [pair[0], pair[1]].map(|at| walk.timeline.phase(at));
    Some(format!(
        "moves from phase {from:.3} to {to:.3} with no plant"
    ))
}

/// A foot that comes down from a height, and is on the floor for a while, has probably landed.
fn lifted(walk: &Walk, foot: usize) -> Option<String> {
    let (heights, timeline) = (&walk.ground.heights[foot], walk.timeline);
    let lows = runs(heights.iter().map(|&height| height < RAISED));
    let mut descents = lows
        .into_iter()
        .filter(|low| low.start > 0 && timeline.lap().contains(&low.start));
    let unmarked = descents.find(|low| {
        let down = low.clone().filter(|&at| heights[at] < DOWN).count();
        let lap = timeline.lap().len();
        let marks = |plant: &Landing| {
            [0, lap]
                .iter()
                .any(|lap| low.contains(&(plant.at as usize + lap)))
        };
        down > timeline.span(HEARD) && !walk.plants(foot).any(marks)
    })?;
    let phase = timeline.phase(unmarked.start as f64);
    Some(format!(
        "comes down after phase {phase:.3}, but never grips, so it has no plant there"
    ))
}

/// Whether the feet slip even while they stand, so that the moment of their grip means little.
fn is_loose(Walk { tracks, ground, .. }: &Walk) -> bool {
    let slips = tracks
        .soles
        .iter()
        .zip(&ground.heights)
        .flat_map(|(sole, heights)| {
            let down = sole
                .slip
                .iter()
                .zip(heights)
                .filter(|&(_, &height)| height < TOUCH);
            down.map(|(slip, _)| slip.length())
        });
    median(slips) > GRIP_SPEED.max(LOOSE * tracks.speed)
}

fn slide(walk: &Walk, foot: usize) -> Option<String> {
    let timeline = walk.timeline;
    walk.plants(foot).find_map(|&Landing { at, touch, .. }| {
        let phase = timeline.phase(at);
        let slid = (phase - timeline.phase(touch)).rem_euclid(1.0) * timeline.whole_duration();
        (touch < at && slid > HEARD)
            .then(|| format!("slides for {slid:.2} s before its plant at phase {phase:.3}"))
    })
}

fn narrow(walk: &Walk, foot: usize) -> Option<String> {
    let mut landings = walk.landings[foot].iter();
    let landing = landings.find(|landing| (1.0 / NARROW..NARROW).contains(&landing.clearness))?;
    let phase = walk.timeline.phase(landing.at);
    Some(match landing.clearness < 1.0 {
        true => format!("barely moves before phase {phase:.3}, which was not marked"),
        false => format!("barely steps at phase {phase:.3}, which was marked"),
    })
}

/// Two legs that swing evenly, but whose plants come unevenly.
fn limp(walk: &Walk) -> Option<String> {
    let ([one, other], true) = (&walk.tracks.soles[..], walk.is_gait()) else {
        return None;
    };
    let [one, other] = [one, other].map(|sole| swings(sole, walk.timeline));
    let stride = walk.timeline.lap().len() as f64 / one.len() as f64;
    let uneven = |a: f64, b: f64| ((a - b).rem_euclid(stride) - stride / 2.0).abs();
    let swung = uneven(*one.first()? as f64, *other.first()? as f64);
    let planted = uneven(walk.plants(0).next()?.at, walk.plants(1).next()?.at);
    let seconds = (planted - swung) * walk.timeline.seconds(1);
    let limps = planted - swung > SYMMETRIC * stride && seconds > HEARD;
    let doubt = format!("its legs swing evenly, but its plants limp by {seconds:.2} s");
    (swung < SYMMETRIC * stride && limps).then(|| format!("{doubt}: if that is wrong, {BY_HAND}"))
}

/// The indices in one lap at which the foot, on its way forwards, passes the middle of its swing.
fn swings(sole: &Sole, timeline: &Timeline) -> Vec<usize> {
    let leads = || sole.lead.iter().copied();
    let (back, reach) = (lowest(leads()), highest(leads()) - lowest(leads()));
    let (mut swings, mut from_behind, mut middle) = (Vec::new(), false, 0);
    for (index, share) in leads().map(|lead| (lead - back) / reach).enumerate() {
        from_behind |= share < STRIDE_END;
        if share < 0.5 {
            middle = index;
        } else if share > 1.0 - STRIDE_END && std::mem::take(&mut from_behind) {
            swings.push(middle);
        }
    }
    swings.retain(|index| reach > SWING && timeline.lap().contains(index));
    swings
}
