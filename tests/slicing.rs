//! Whatever the samples and the settings, slicing gives an orderly manifest and never panics.
#![cfg(not(target_arch = "wasm32"))]

use heelstrike::manifest::Manifest;
use heelstrike::manifest::settings::{Choices, Mode};
use heelstrike::slice::audio::{Audio, Samples};
use heelstrike::slice::cut::cut;
use heelstrike::slice::decode::decode_all;
use heelstrike::slice::encode::wav;
use heelstrike::slice::plan::Request;
use heelstrike::slice::survey::Surveyor;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn plan(audio: &Audio, choices: &Choices) -> Manifest {
    let request = Request::new(None, choices, None).unwrap();
    let filter = request.measuring_filter(audio.shape());
    let survey = Surveyor::new(audio, &filter).finish(audio);
    request.plan(&survey, Vec::new()).unwrap()
}

/// Stretches of decaying noise, some tiny, silent, enormous or not numbers at all.
fn any_audio() -> impl Strategy<Value = Audio> {
    let level = select(vec![0.0, 1e-30, 1e-3, 0.1, 0.5, 1.0, 9e9, f32::NAN]);
    let stretch = (prop_oneof![1..40usize, 40..3_000usize], level, 0.97..1.0f32);
    let stretches = prop::collection::vec(stretch, 1..14);
    let rate = select(vec![4_000, 8_000, 11_025, 48_000]);
    (stretches, rate, 1..3usize).prop_map(|(stretches, sample_rate, channels)| {
        let noise = |frame: usize| ((frame * frame) as f32).sin();
        let samples = stretches.into_iter().flat_map(|(length, level, decay)| {
            (0..length).map(move |frame| level * decay.powf(frame as f32 / 8.0) * noise(frame))
        });
        Audio {
            sample_rate,
            channels: vec![samples.collect(); channels],
        }
    })
}

prop_compose! {
    fn any_choices()(
        mode in select(vec![Mode::Hits, Mode::Dense, Mode::Phrases]),
        sensitivity in prop::option::of(0.0..=1.0),
        min_gap in prop::option::of(select(vec![0.01, 0.3, 10.0])),
        count in prop::option::of(1..40u32),
        pre_roll in prop::option::of(select(vec![0.0, 0.5])),
        high_pass in prop::option::of(select(vec![10.0, 1000.0])),
    ) -> Choices {
        let mode = Some(mode);
        Choices { mode, sensitivity, min_gap, count, pre_roll, high_pass, ..Choices::default() }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn clips_are_in_order_inside_the_take_and_silent_at_both_ends(
        audio in any_audio(),
        choices in any_choices(),
    ) {
        let manifest = plan(&audio, &choices);
        let mut free_from = 0.0;
        for clip in &manifest.clips {
            prop_assert!(free_from <= clip.start && clip.start <= clip.attack, "{clip:?}");
            prop_assert!(clip.attack < clip.end && clip.end <= manifest.source.duration);
            let figures = [clip.peak_db, clip.rms_db, clip.centroid_hz, clip.gain_db];
            prop_assert!(figures.iter().all(|figure| figure.is_finite()), "{clip:?}");
            free_from = clip.end;

            for channel in cut(&audio, clip, &manifest.settings).channels {
                prop_assert_eq!([channel[0], channel[channel.len() - 1]], [0.0; 2]);
                prop_assert!(channel.iter().all(|sample| sample.is_finite()));
            }
        }
    }

    #[test]
    fn a_mangled_wav_header_gives_audio_or_an_error(
        changes in prop::collection::vec((0..44usize, select(vec![0, 1, 2, 3, 17, 127, 255])), 1..5),
    ) {
        let audio = Audio { sample_rate: 8_000, channels: vec![vec![0.25; 500]] };
        let mut file = wav(&audio, 16);
        for (at, byte) in changes {
            file[at] = byte;
        }
        match decode_all(file) {
            Ok(audio) => prop_assert!(audio.shape().frames > 0),
            Err(error) => prop_assert!(error.code.contains("audio"), "{error}"),
        }
    }
}
