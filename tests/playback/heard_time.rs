//! `at`, on devices with each kind of timestamp.

use heelstrike::definition::*;
use heelstrike::event::SplitMix64;
use heelstrike::playback::*;
use heelstrike::units::{AudioTime, PageTime, Seconds};

use crate::game::*;
use crate::recorder::SAMPLE_RATE;

/// Page time minus the audio time that is being handed to the device.
const PAGE_AHEAD: f64 = 100.0;
const BURST: f64 = 0.01;

#[derive(Debug, Clone, Copy)]
enum Timestamp {
    /// Chromium's.
    WithLatency,
    /// Firefox's, where the latency is taken off both fields and so cancels.
    Cancelling,
    /// WebKit's.
    OfRendering,
    /// Safari's from 15.1 to 17.4.
    DividedTwice,
    /// WebKitGTK's.
    RunningFast,
    Absent,
}

const KINDS: [Timestamp; 6] = [
    Timestamp::WithLatency,
    Timestamp::Cancelling,
    Timestamp::OfRendering,
    Timestamp::DividedTwice,
    Timestamp::RunningFast,
    Timestamp::Absent,
];

/// After two seconds of uneven frames, on a clock that moves in bursts.
fn running(kind: Timestamp, latency: f64) -> Game {
    let (mut game, mut random) = (Game::new(Context::Chromium, 8), SplitMix64::new(1));
    game.audio.backend.latency.output = Seconds(latency);
    for frame in 60..180 {
        let handed_over = (f64::from(frame) + random.unit()) / 60.0;
        let burst_began = (handed_over / BURST).floor() * BURST;
        let (audio, page) = (burst_began, burst_began + PAGE_AHEAD);
        let device = &mut game.audio.backend;
        device.now = burst_began + BURST;
        device.page_offset = handed_over + PAGE_AHEAD - device.now;
        device.timestamp = match kind {
            Timestamp::WithLatency => Some((audio - latency, page)),
            Timestamp::Cancelling => Some((audio - latency, page - latency)),
            Timestamp::OfRendering => Some((audio, page)),
            Timestamp::DividedTwice => Some((audio / SAMPLE_RATE, page)),
            Timestamp::RunningFast => Some((audio, page + audio - 1.0)),
            Timestamp::Absent => None,
        }
        .map(|(audio, page)| (AudioTime(audio), PageTime(page)));
        game.audio.update(true);
    }
    game
}

fn page_now(game: &Game) -> f64 {
    game.heard().page_time().0
}

fn at(time: f64) -> PlayOptions {
    let start = Start::At(PageTime(time));
    PlayOptions { start, ..NOW }
}

fn with_attack(attack: f64) -> EventDescription {
    let attack = Seconds(attack);
    event(Clip::Sample(SampleAudioClip {
        attack,
        ..sample("step 3")
    }))
}

/// When the first source's attack leaves the speakers, on the page's clock.
fn attack_heard(game: &Game, attack: f64) -> f64 {
    let plan = game.heard().sources[0].plan;
    plan.when.0 + (attack - plan.offset.0) + PAGE_AHEAD + game.heard().latency.output.0
}

#[test]
fn the_attack_is_heard_within_a_millisecond_whatever_the_timestamp() {
    for kind in KINDS {
        for latency in [0.0, 0.03, 0.29] {
            let mut game = running(kind, latency);
            let time = page_now(&game) + game.audio.look_ahead().0;
            game.play(with_attack(0.01), at(time));
            game.end_task();
            let error = attack_heard(&game, 0.01) - time;
            assert!(error.abs() < 0.001, "{kind:?} at {latency}: {error}");
        }
    }
}

#[test]
fn the_latency_of_the_device_does_not_count_against_max_late() {
    for kind in KINDS {
        let mut game = running(kind, 0.29);
        let endings = [0.0, 0.24, 0.26].map(|ago| {
            let time = page_now(&game) - ago;
            game.play(with_attack(0.01), at(time)).ending()
        });
        assert_eq!(endings, [None, None, Some(Ending::Late)], "{kind:?}");
    }
}

#[test]
fn a_pre_roll_that_there_is_no_time_for_is_shortened_so_that_the_attack_is_on_time() {
    let mut game = running(Timestamp::WithLatency, 0.03);
    let time = page_now(&game) + 0.1;
    game.play(with_attack(2.0), at(time));
    game.end_task();
    assert_close(attack_heard(&game, 2.0), time);
    assert_eq!(game.audio.stats().totals.late_starts, 0);
}

#[test]
fn a_sound_through_hrtf_starts_earlier_by_its_delay() {
    let mut game = running(Timestamp::WithLatency, 0.03);
    game.audio.note_hrtf_loaded();
    let time = page_now(&game) + 0.2;
    let around = EventDescription {
        is_3d: true,
        panning_model: PanningModel::Hrtf,
        ..with_attack(0.0)
    };
    // The third is past the HRTF budget.
    for _ in 0..3 {
        game.play(around.clone(), at(time));
    }
    let starts: Vec<_> = game
        .heard()
        .sources
        .iter()
        .map(|source| source.plan.when.0)
        .collect();
    assert_close(attack_heard(&game, 0.0), time - 0.005);
    assert_close(starts[2] - starts[0], 0.005);
}
