//! Cues, and a pitch that is set before the start.

use heelstrike::definition::*;
use heelstrike::playback::*;
use heelstrike::units::{Cents, Seconds};

use crate::game::*;

#[test]
fn cues_come_once_each_through_loops_pitch_pause_seek_and_virtual_time() {
    let mut game = Game::new(Context::Offline, 1);
    let line = SampleAudioClip {
        looping: true,
        loop_start: Some(Seconds(0.5)),
        cues: Some(vec![cue("intro", 0.0), cue("beat", 0.75)]),
        ..sample("a 1")
    };
    let rival = EventDescription {
        priority: 1,
        ..event(looped("b 1"))
    };
    game.play(rival, NOW);
    let played = game.play(event(Clip::Sample(line)), when(1.0));
    for (seconds, command) in [
        (2.0, Command::SetPitch(Cents(1200.0))),
        (0.5, Command::SetPaused(true)),
        (1.0, Command::SetPaused(false)),
        (0.2, Command::Seek(Seconds(0.0))),
        (0.5, stop(0.0, 0.0)),
    ] {
        game.run(seconds);
        assert_ne!(game.audio.state(played.id), State::Playing);
        game.audio.command(played.id, command);
    }
    let (intro, beat) = ("intro", "beat");
    let expected = [
        (intro, 1.0),
        (beat, 1.75),
        (beat, 2.125),
        (beat, 2.375),
        (beat, 3.625),
        (intro, 3.7),
        (beat, 4.075),
    ];
    let cues = played.outcome.cues.borrow();
    assert_eq!(cues.len(), expected.len(), "{cues:?}");
    for ((name, time), expected) in cues.iter().zip(expected) {
        assert_eq!(name, expected.0);
        assert_close(*time, expected.1);
    }
}

#[test]
fn a_pitch_set_after_the_play_keeps_the_attack_on_time() {
    let start_of = |by_option: bool| {
        let mut game = Game::new(Context::Chromium, 4);
        let swell = SampleAudioClip {
            attack: Seconds(0.2),
            ..sample("a 1")
        };
        let start = Start::At(game.heard().page_time() + Seconds(1.0));
        let pitch = Cents(if by_option { -1200.0 } else { 0.0 });
        let played = game.play(
            event(Clip::Sample(swell)),
            PlayOptions {
                start,
                pitch,
                ..NOW
            },
        );
        game.audio
            .command(played.id, Command::SetPitch(Cents(-1200.0)));
        game.run(1.0);
        game.heard_sources()
            .iter()
            .map(|each| each.plan.when.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(start_of(false), start_of(true));
}
