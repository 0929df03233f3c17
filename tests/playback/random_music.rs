//! Seeded sequences of calls on a score. Each beat that is told must be one that really sounds.

use std::rc::Rc;

use heelstrike::definition::*;
use heelstrike::event::SplitMix64;
use heelstrike::music::{Beat, Opening};
use heelstrike::playback::*;
use heelstrike::units::Seconds;

use crate::band::*;
use crate::game::*;
use crate::random_definitions::Choose;

const NAMES: [&str; 5] = ["a", "b", "fill", "slow", "looped"];
/// A voice comes back from a pause, or hands over, within this.
const EASING: f64 = 0.06;

#[test]
fn any_sequence_of_calls_leaves_no_gap_and_no_start_off_the_grid() {
    let mut entries = 0;
    for seed in 0..300 {
        for context in [Context::Offline, Context::Chromium, Context::Firefox] {
            let outcome = std::panic::catch_unwind(|| run(seed, context));
            entries += outcome.unwrap_or_else(|_| panic!("with seed {seed} in {context:?}"));
        }
    }
    assert!(entries > 5000, "only {entries} changes were made");
}

/// Returns how many sections were entered.
fn run(seed: i64, context: Context) -> usize {
    let mut random = SplitMix64::new(seed);
    let mut band = Band::new(context, some_score(&mut random), Opening::default());
    let (id, may_change_now) = (band.played.id, seed % 4 == 0);
    let hit = Rc::new(band.game.audio.compile(event(shot("hit 0.2"))));
    let mut pauses = Vec::new();
    // An offline context ends at 30 s.
    while band.game.now() < 20.0 {
        let on = some_point(&mut random, may_change_now);
        match random.below(12) {
            0..4 => drop(band.go_to(Transition {
                fade_in: random.one_of(&[None, None, Some(Seconds(0.7))]),
                fade_out: random.one_of(&[None, None, Some(Seconds(1.3))]),
                keep_position: random.one_of(&[None, None, Some(true)]),
                ..to(random.one_of(&NAMES), on)
            })),
            4 => drop(band.music.stinger(&mut band.game.audio, id, (&hit, on))),
            5 => {
                let (rate, bus) = (random.one_of(&[0.5, 1.0, 1.25]), "music");
                band.game.audio.change_mixer(|mixer| {
                    let index = mixer.find(bus).unwrap();
                    let mut settings = mixer.buses[index].settings;
                    settings.rate = rate;
                    mixer.set_bus(index, settings);
                });
            }
            6 => {
                let (since, by_engine) = (band.game.now(), random.below(2) == 0);
                for is_paused in [true, false] {
                    match by_engine {
                        true => band
                            .game
                            .audio
                            .change_mixer(|mixer| mixer.set_paused(is_paused)),
                        false => band.game.audio.command(id, Command::SetPaused(is_paused)),
                    }
                    if is_paused {
                        band.wait(random.one_of(&[0.02, 0.9]));
                        band.go_to(to(random.one_of(&NAMES), on));
                    }
                }
                pauses.push((since, band.game.now()));
            }
            7 => {
                band.game.audio.backend.slow_files_work = Some(true);
                band.game.audio.retry_waiting();
            }
            8 => {
                band.game.end_task();
                band.game.stall(random.one_of(&[0.1, 2.0]));
                band.game.audio.update(true);
            }
            9 => band.game.run(0.2),
            _ => band.wait(random.one_of(&[0.005, 0.135, 1.0, 2.5])),
        }
        band.take_beats();
    }
    band.wait(0.5);
    check_beats(&band, &pauses, may_change_now);
    check_level(&band, &pauses);
    band.game.audio.fade_away();
    band.game.stall(0.2);
    band.game.audio.close();
    assert!(band.game.heard().strips.iter().all(|strip| !strip.is_open));
    band.entries().len()
}

fn some_point(random: &mut SplitMix64, may_be_now: bool) -> On {
    let named = [GridPoint::Beat, GridPoint::Bar, GridPoint::End].map(On::Named);
    match random.below(5) {
        0 if may_be_now => On::Named(GridPoint::Now),
        1 => On::Beats(2.0),
        _ => random.one_of(&named),
    }
}

fn some_score(random: &mut SplitMix64) -> Score {
    let mut sections = Vec::new();
    for name in NAMES {
        let tempo = (random.one_of(&[137.0, 200.0]), random.one_of(&[1, 2]));
        let next = match name {
            "fill" => Next::Section("a".into()),
            _ => Next::Again,
        };
        sections.push(section(name, tempo, random.one_of(&[0.0, 0.0, 0.37]), next));
    }
    if let Clip::Sample(sample) = &mut sections[4].1.clip {
        sample.looping = true;
    }
    let bridged = Transition {
        from: Some("b".into()),
        via: Some("fill".into()),
        ..Default::default()
    };
    score(sections, vec![bridged])
}

/// The places in its files, in beats from their first downbeats, at which a section is playing.
fn beats_in_files(band: &Band, section: usize, time: f64) -> Vec<f64> {
    let (name, section) = &band.score.sections.0[section];
    let playing = band.sources_of(name).into_iter();
    let playing =
        playing.filter(|each| each.plan.when.0 <= time + 1e-6 && time - 1e-6 <= each.end());
    let in_beats = |place: f64| (place - section.pickup.0) * section.bpm.unwrap() / 60.0;
    playing
        .map(|source| in_beats(source.place_at(time)))
        .collect()
}

fn is_paused(pauses: &[(f64, f64)], time: f64) -> bool {
    (pauses.iter()).any(|&(since, until)| since <= time && time < until + EASING)
}

fn check_beats(band: &Band, pauses: &[(f64, f64)], may_change_now: bool) {
    assert!(band.beats.len() > 8);
    for (
        index,
        Beat {
            place,
            time,
            is_entry,
            ..
        },
    ) in band.beats.iter().enumerate()
    {
        let wanted = f64::from(place.bar * 3 + place.beat) + place.phase;
        let found = beats_in_files(band, place.section, time.0);
        let is_there = found.iter().any(|beats| (beats - wanted).abs() < 1e-4);
        assert!(
            is_there || is_paused(pauses, time.0),
            "{place:?} is told at {time:?}, but its files are at {found:?}"
        );
        let Some(before) = index.checked_sub(1).map(|index| band.beats[index]) else {
            continue;
        };
        assert!(before.time < *time);
        let beats_per_lap = 3 * band.score.sections.0[before.place.section].1.bars;
        let following = before.place.bar * 3 + before.place.beat + 1;
        if !is_entry {
            assert_eq!(
                wanted,
                f64::from(following % beats_per_lap),
                "a beat is missed at {time:?}"
            );
        } else if !may_change_now && !is_paused(pauses, time.0) {
            let found = beats_in_files(band, before.place.section, time.0);
            let is_on_beat = found
                .iter()
                .any(|beats| (beats - f64::from(following)).abs() < 1e-4);
            assert!(
                is_on_beat,
                "the change at {time:?} leaves its section at {found:?}"
            );
        }
    }
}

fn check_level(band: &Band, pauses: &[(f64, f64)]) {
    let (heard, sources) = (band.game.heard(), band.game.heard_sources());
    // A change before the first downbeat fades in from nothing, in under three beats.
    let first = if band.beats[0].place.section == 0 {
        0
    } else {
        4
    };
    let mut time = band.beats[first].time.0 + 0.02;
    while time < band.game.now() {
        let music = sources
            .iter()
            .filter(|source| !source.name.starts_with("hit"));
        let power: f64 = music
            .map(|source| heard.level_of(source, time).powi(2))
            .sum();
        assert!(
            is_paused(pauses, time) || power > 0.15,
            "the power is {power} at {time}"
        );
        time += 0.007;
    }
}
