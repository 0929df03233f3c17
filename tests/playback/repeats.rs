//! Repeats on a live clock, where laps are planned on the horizon.

use heelstrike::definition::*;
use heelstrike::playback::*;
use heelstrike::units::{Cents, Seconds};

use crate::game::*;

fn pool() -> Clip {
    Clip::Random(RandomContainerAudioClip {
        children: ["a 0.05", "b 0.05", "c 0.05", "d 0.05"].map(shot).into(),
        avoid_repeating_last: 1,
        ..Default::default()
    })
}

fn heard(game: &Game) -> Vec<(f64, &str)> {
    let sources = game.heard_sources().into_iter();
    let mut heard: Vec<_> = sources
        .map(|each| (each.plan.when.0, &each.name[..1]))
        .collect();
    heard.sort_by(|a, b| a.0.total_cmp(&b.0));
    heard
}

const SEEDED: PlayOptions = {
    let mut options = NOW;
    options.seed = Some(7);
    options
};

#[test]
fn ten_minutes_of_fire_with_no_frames_is_exact_and_holds_few_sources() {
    let mut game = Game::new(Context::Chromium, 4);
    game.play(event(Clip::Repeat(repeat(pool(), Some(0.1)))), NOW);
    for _ in 0..60 {
        game.wait(10.0);
        assert!(
            game.heard()
                .sources
                .iter()
                .filter(|each| each.is_open)
                .count()
                < 40
        );
    }
    let shots = heard(&game);
    assert!(shots.len() > 6000 && game.heard().strips.len() == 1);
    for (number, pair) in shots.windows(2).enumerate() {
        assert_close(pair[0].0, shots[0].0 + 0.1 * number as f64);
        assert_ne!(pair[0].1, pair[1].1);
    }
}

#[test]
fn the_nth_pick_does_not_depend_on_frames_pauses_or_seeks() {
    let picks = |context, disturb: &dyn Fn(&mut Game, InstanceId)| {
        let mut game = Game::new(context, 4);
        let played = game.play(event(Clip::Repeat(repeat(pool(), Some(0.5)))), SEEDED);
        disturb(&mut game, played.id);
        game.run(10.0);
        heard(&game).iter().map(|each| each.1).collect::<String>()
    };
    let plain = picks(Context::Offline, &|_, _| {});
    let paused = picks(Context::Chromium, &|game, id| {
        for is_paused in [true, false] {
            game.run(1.2);
            game.audio.command(id, Command::SetPaused(is_paused));
        }
    });
    let sought = picks(Context::Firefox, &|game, id| {
        game.audio.command(id, Command::Seek(Seconds(4.9)))
    });
    assert_eq!(
        (&paused[..20], &sought[..20]),
        (&plain[..20], &plain[10..30])
    );
}

#[test]
fn a_switch_in_a_repeat_follows_its_parameter_at_the_next_lap() {
    let mut game = Game::new(Context::Chromium, 4);
    let switch = Clip::Switch(SwitchContainerAudioClip {
        children: vec![shot("a 0.3"), shot("b 0.1")],
        parameter: "p".into(),
        ..Default::default()
    });
    game.play(event(Clip::Repeat(repeat(switch, None))), when(1.0));
    game.run(1.5);
    game.set_parameter("p", 1.0, 0.0);
    game.run(1.0);
    for (shot, expected) in
        heard(&game)
            .iter()
            .zip([(1.0, "a"), (1.3, "a"), (1.6, "b"), (1.7, "b")])
    {
        assert_close(shot.0, expected.0);
        assert_eq!(shot.1, expected.1);
    }
}

#[test]
fn a_playlist_stays_gapless_while_its_pitch_glides() {
    let mut game = Game::new(Context::Chromium, 4);
    let description = EventDescription {
        bindings: Some(vec![binding("p", BindingTarget::Pitch, (0.0, 1200.0))]),
        ..event(Clip::Repeat(repeat(shot("a 0.4"), None)))
    };
    let played = game.play(description, NOW);
    game.run(0.3);
    game.set_parameter("p", 1.0, 5.0);
    game.wait(2.0);
    game.audio
        .command(played.id, Command::SetPitch(Cents(-500.0)));
    game.wait(5.0);
    let mut sources = game.heard_sources();
    sources.sort_by(|a, b| a.plan.when.0.total_cmp(&b.plan.when.0));
    assert!(sources.len() > 25);
    for pair in sources.windows(2) {
        assert!((pair[0].end() - pair[1].plan.when.0).abs() < 1e-5);
    }
}

#[test]
fn a_repeat_of_nothing_cannot_spin() {
    for context in [Context::Offline, Context::Chromium] {
        let nested = (0..6).fold(silence(0.0), |child, _| {
            let count = Some(200);
            Clip::Repeat(RepeatContainerAudioClip {
                count,
                ..repeat(child, None)
            })
        });
        let mut game = Game::new(context, 4);
        let played = game.play(event(Clip::Repeat(repeat(nested, None))), NOW);
        game.audio.command(played.id, Command::Seek(Seconds(1e6)));
        game.run(0.1);
        assert_eq!(game.audio.state(played.id), State::Playing);
    }
}

#[test]
fn scattered_laps_take_voices_of_their_own() {
    let mut game = Game::new(Context::Chromium, 3);
    let birds = Clip::Repeat(RepeatContainerAudioClip {
        scatter: Some(Scatter {
            min: 2.0,
            max: 20.0,
        }),
        ..repeat(shot("a 2"), Some(0.25))
    });
    let played = game.play(event(birds), NOW);
    game.run(6.0);
    let (heard, now) = (game.heard(), game.now());
    let sounding = (heard.sources.iter()).filter(|each| heard.sounds_at(each, now - 0.1));
    assert_eq!(sounding.count(), 3);
    let pans: Vec<_> = heard.strips.iter().map(|strip| strip.pans[0]).collect();
    assert!(pans.iter().any(|&pan| pan < -0.3) && pans.iter().any(|&pan| pan > 0.3));
    game.audio.command(played.id, stop(0.0, 0.0));
    game.run(0.2);
    assert!(game.heard().strips.iter().all(|strip| !strip.is_open));
}
