//! Properties of clip-graph resolution, on generated trees.
#![cfg(not(target_arch = "wasm32"))]

use heelstrike::data::{self, Declared};
use heelstrike::definition::*;
use heelstrike::event::*;
use heelstrike::playback::{FileSize, Layout, Timeline, Transport};
use heelstrike::units::{AudioTime, Cents, Decibels, Seconds};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use resolving::*;

fn sample(url: &str) -> SampleAudioClip {
    SampleAudioClip {
        url: url.to_owned(),
        ..Default::default()
    }
}

fn pool(size: usize, avoid: u32, weights: Option<Vec<f64>>) -> ClipGraph {
    graph_of(&Clip::Random(RandomContainerAudioClip {
        children: (0..size)
            .map(|index| Clip::Sample(sample(&index.to_string())))
            .collect(),
        avoid_repeating_last: avoid,
        weights,
        ..Default::default()
    }))
}

fn pick(graph: &ClipGraph, seed: i64, history: &mut History) -> usize {
    graph.nodes[resolve(graph, seed, history).picks[0].node]
        .samples
        .start
}

/// `spread` scales the randomisation, and at 0 leaves only containers that need no seed.
fn tree(spread: f64) -> impl Strategy<Value = Clip> {
    let leaf = prop_oneof![
        4 => (1..9u8, -9.0..0.0, prop::bool::weighted(0.1)).prop_map(move |(length, gain, looping)| {
            let varied = SampleAudioClip { gain: Decibels(gain), looping, gain_random: Decibels(spread), ..sample(&length.to_string()) };
            Clip::Sample(varied)
        }),
        1 => (0.0..2.0).prop_map(|duration| Clip::Silence(SilenceAudioClip { duration: Seconds(duration) })),
    ];
    leaf.prop_recursive(5, 40, 4, move |inner| {
        let kinds = if spread > 0.0 { 0..4 } else { 0..3 };
        (
            kinds,
            prop::collection::vec(inner, 1..5),
            -6.0..6.0,
            -600.0..600.0,
        )
            .prop_map(move |(kind, children, gain, pitch)| match kind {
                0 => Clip::Sequence(SequenceContainerAudioClip {
                    children,
                    gain: Decibels(gain),
                    pitch: Cents(pitch),
                    ..Default::default()
                }),
                1 => Clip::Blend(BlendContainerAudioClip {
                    children,
                    gain: Decibels(gain),
                    pitch: Cents(pitch),
                    ..Default::default()
                }),
                2 => Clip::Switch(SwitchContainerAudioClip {
                    children,
                    gain: Decibels(gain),
                    pitch: Cents(pitch),
                    parameter: "p".into(),
                    ..Default::default()
                }),
                _ => Clip::Random(RandomContainerAudioClip {
                    children,
                    avoid_repeating_last: 2,
                    pitch_random: Cents(spread),
                    ..Default::default()
                }),
            })
    })
}

/// The slow, obvious reading of a tree: appends `(begin, gain)` for each voice and returns the end.
/// A sample's URL is its length in seconds, and the switch parameter is 1.
fn walk(clip: &Clip, at: f64, gain: f64, pitch: f64, voices: &mut Vec<(f64, f64)>) -> f64 {
    match clip {
        Clip::Silence(silence) => at + silence.duration.0,
        Clip::Sample(sample) => {
            voices.push((at, gain + sample.gain.0));
            let length = if sample.looping {
                f64::INFINITY
            } else {
                sample.url.parse().unwrap()
            };
            at + length / 2f64.powf(pitch / 1200.0)
        }
        Clip::Sequence(clip) => clip
            .children
            .iter()
            .fold(at, |at, child| match at.is_finite() {
                true => walk(child, at, gain + clip.gain.0, pitch + clip.pitch.0, voices),
                false => at,
            }),
        Clip::Blend(clip) => (clip.children.iter())
            .map(|child| walk(child, at, gain + clip.gain.0, pitch + clip.pitch.0, voices))
            .fold(at, f64::max),
        Clip::Switch(clip) => {
            let child = clip.children.get(1).unwrap_or(&clip.children[0]);
            walk(child, at, gain + clip.gain.0, pitch + clip.pitch.0, voices)
        }
        Clip::Random(_) | Clip::Repeat(_) => unreachable!("not generated without a spread"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn timing_and_gain_match_a_plain_walk_of_the_tree(clip in tree(0.0)) {
        clip.check().unwrap();
        let graph = graph_of(&clip);
        let resolution = resolve(&graph, 0, &mut History::default());
        let size_of = |sample: usize| {
            let duration = Seconds(graph.samples[sample].url.parse().ok()?);
            Some(FileSize { duration, sample_rate: 48_000.0 })
        };
        let (mut timeline, position) = (Timeline::new(resolution.clone()), Seconds::ZERO);
        timeline.lay_out(&Layout {
            graph: &graph,
            size_of: &size_of,
            inputs: &[Setting::of(1.0)],
            pitch: Cents(0.0),
            transport: Transport { time: AudioTime::ZERO, position, rate: 1.0 },
            position,
            until: Seconds::ENDLESS,
            most_laps: 1000,
            window: &heelstrike::playback::Window::WHOLE,
            lap: None,
            is_refresh: true,
        });
        let mut begins = Vec::new();
        timeline.each_layer(&mut |layer| begins.push(layer.begin.0));

        let mut expected = Vec::new();
        let end = walk(&clip, 0.0, 0.0, 0.0, &mut expected);
        prop_assert!(timeline.length().0 == end || (timeline.length().0 - end).abs() < 1e-4);
        prop_assert_eq!(begins.len(), expected.len());
        for (index, (begin, gain)) in expected.into_iter().enumerate() {
            prop_assert!((begins[index] - begin).abs() < 1e-4);
            prop_assert!((resolution.picks[index].gain - gain).abs() < 1e-9);
        }
    }

    #[test]
    fn a_saved_history_replays_the_same_picks(clip in tree(3.0), seeds: [i64; 6]) {
        let play = |seeds: &[i64], history: &mut History| -> Vec<_> {
            let graph = graph_of(&clip);
            seeds.iter().map(|&seed| resolve(&graph, seed, history)).collect()
        };
        let mut history = History::default();
        play(&seeds[..3], &mut history);
        let mut restored = data::read(&history.to_value()).unwrap();
        prop_assert_eq!(play(&seeds[3..], &mut history), play(&seeds[3..], &mut restored));
    }

    #[test]
    fn recent_picks_are_avoided_while_another_remains(size in 1..8usize, avoid in 0..12u32, seed: i32) {
        let (graph, mut history) = (pool(size, avoid, None), History::default());
        let picks: Vec<_> = (0..40).map(|tick| pick(&graph, i64::from(seed) + tick, &mut history)).collect();
        for window in picks.windows((avoid as usize).min(size - 1) + 1) {
            prop_assert!(!window[1..].contains(&window[0]));
        }
    }

    #[test]
    fn a_damaged_history_still_gives_a_playable_pick(stored: Vec<u8>, seed: i64) {
        let (graph, mut history) = (pool(3, 9, Some(vec![1.0, 0.0, 1.0])), History::default());
        pick(&graph, 0, &mut history);
        history.0[0].1 = stored.into_iter().map(u32::from).collect();
        prop_assert_ne!(pick(&graph, seed, &mut history), 1);
    }
}

#[test]
fn picks_follow_their_weights() {
    let graph = pool(3, 0, Some(vec![3.0, 1.0, 1.0]));
    let firsts = (0..10_000).filter(|&seed| pick(&graph, seed, &mut History::default()) == 0);
    assert!(firsts.count().abs_diff(6000) < 150);
}

#[test]
fn neighbouring_seeds_give_unrelated_picks() {
    let graph = pool(4, 0, None);
    let pick = |seed| pick(&graph, seed, &mut History::default());
    for step in [1, 31] {
        let mut pairs = [0.0; 16];
        for seed in 0..16_000 {
            pairs[pick(seed) * 4 + pick(seed + step)] += 1.0;
        }
        let chi_squared: f64 = pairs
            .iter()
            .map(|count| (count - 1000.0_f64).powi(2) / 1000.0)
            .sum();
        assert!(chi_squared < 45.0, "{chi_squared} at a step of {step}");
    }
}

#[test]
fn a_long_sequence_of_silent_blends_stays_small() {
    let pause = Clip::Silence(SilenceAudioClip {
        duration: Seconds(1.0),
    });
    let blend = Clip::Blend(BlendContainerAudioClip {
        children: vec![pause; 2],
        ..Default::default()
    });
    let clip = Clip::Sequence(SequenceContainerAudioClip {
        children: vec![blend; 500],
        ..Default::default()
    });
    let resolution = resolve(&graph_of(&clip), 0, &mut History::default());
    assert_eq!(
        resolution.ends_after,
        Some(vec![After {
            pick: None,
            delay: 500.0
        }])
    );
}

#[path = "support/pinned_picks.rs"]
mod pinned_picks;
#[path = "support/resolving.rs"]
mod resolving;

#[test]
fn picks_are_as_pinned() {
    pinned_picks::assert_picks_are_as_pinned();
}

fn alternating(children: Vec<Clip>) -> Clip {
    Clip::Random(RandomContainerAudioClip {
        children,
        avoid_repeating_last: 1,
        ..Default::default()
    })
}

fn silence(duration: f64) -> Clip {
    Clip::Silence(SilenceAudioClip {
        duration: Seconds(duration),
    })
}

#[test]
fn a_random_container_keeps_its_history_apart_from_one_inside_it() {
    let calls = alternating(["a", "b"].map(|url| Clip::Sample(sample(url))).into());
    let graph = graph_of(&alternating(vec![calls, silence(1.0)]));
    let mut history = History::default();
    let heard: Vec<_> = (0..8)
        .flat_map(|seed| resolve(&graph, seed, &mut history).picks)
        .map(|pick| graph.nodes[pick.node].samples.start)
        .collect();
    assert!(heard == [0, 1, 0, 1] || heard == [1, 0, 1, 0], "{heard:?}");
}

#[test]
fn random_gaps_of_different_lengths_each_avoid_their_own_repeats() {
    let gaps = |unit: f64| alternating(vec![silence(unit), silence(2.0 * unit)]);
    let graph = graph_of(&Clip::Sequence(SequenceContainerAudioClip {
        children: vec![gaps(1.0), gaps(10.0)],
        ..Default::default()
    }));
    let mut history = History::default();
    let [first, second] = [0, 1].map(|seed| {
        let ends = resolve(&graph, seed, &mut history).ends_after;
        ends.unwrap()[0].delay
    });
    assert_eq!(first + second, 33.0);
}
