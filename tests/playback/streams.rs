//! Samples in pieces. Each piece is 4 s long, after a lead of 1 s.

use heelstrike::definition::*;
use heelstrike::playback::*;
use heelstrike::units::{Cents, Seconds};

use crate::game::*;

const OVERLAP: f64 = 0.02;

fn in_pieces(name: &str, length: f64) -> SampleAudioClip {
    SampleAudioClip {
        end: Some(Seconds(length)),
        built: Some(BuiltFile {
            overlap: Seconds(OVERLAP),
            piece_length: Some(Seconds(4.0)),
            lead: Seconds(1.0),
        }),
        ..sample(&format!("{name} 5"))
    }
}

fn long(name: &str, length: f64) -> Clip {
    Clip::Sample(in_pieces(name, length))
}

/// The volume of a sample at a time, and the place in it that its loudest source has reached.
fn heard(game: &Game, name: &str, time: f64) -> (f64, f64) {
    let (mut total, mut loudest) = (0.0, (0.0, f64::NAN));
    for source in (game.heard().sources.iter()).filter(|each| each.name.starts_with(name)) {
        let volume = game.heard().level_of(source, time) * source.level.at(time);
        let index: f64 = source.name.split(' ').nth(3).unwrap().parse().unwrap();
        total += volume;
        if volume > loudest.0 {
            loudest = (volume, index * 4.0 + source.place_at(time) - 1.0);
        }
    }
    (total, loudest.1)
}

fn every(step: f64, from: f64, until: f64) -> impl Iterator<Item = f64> {
    (0..((until - from) / step) as usize).map(move |count| from + count as f64 * step)
}

#[test]
fn a_loop_keeps_its_level_and_its_place_across_every_join() {
    for context in [Context::Offline, Context::Chromium, Context::Firefox] {
        // Its end is nearer to a border than the overlap is long.
        let (start, end) = (5.0, 8.005);
        let clip = SampleAudioClip {
            looping: true,
            loop_start: Some(Seconds(start)),
            ..in_pieces("theme", end)
        };
        let mut game = Game::new(context, 8);
        game.play(event(Clip::Sample(clip)), when(1.0));
        game.wait(25.0);
        for time in every(0.0007, 1.0, 25.0) {
            let (volume, place) = heard(&game, "theme", time);
            assert_close(volume, 1.0);
            let laps = (time - 1.0 - place) / (end - start);
            assert_close(laps, laps.round());
        }
    }
}

#[test]
fn it_keeps_its_level_while_its_pitch_changes() {
    let mut game = Game::new(Context::Chromium, 8);
    let played = game.play(event(long("theme", 60.0)), when(1.0));
    for step in 0..200 {
        game.run(0.1);
        let pitch = Cents(f64::from(step % 7) * 100.0);
        game.audio.command(played.id, Command::SetPitch(pitch));
    }
    for time in every(0.001, 1.0, 20.0) {
        let volume = heard(&game, "theme", time).0;
        assert!((volume - 1.0).abs() < 0.2, "{volume} at {time}");
    }
}

#[test]
fn it_holds_two_pieces_at_most_and_none_once_it_has_ended() {
    let mut game = Game::new(Context::Chromium, 8);
    let played = game.play(event(long("theme", 30.0)), NOW);
    while played.ending().is_none() {
        game.run(0.1);
        assert!(game.heard().kept_pieces.borrow().len() <= 2);
    }
    assert_eq!(played.ending(), Some(Ending::Finished));
    assert!((game.now() - 30.0).abs() < 0.2);
    assert!(game.heard().kept_pieces.borrow().is_empty());
}

#[test]
fn sounds_that_started_together_wait_for_a_late_piece_together() {
    for context in [Context::Chromium, Context::Firefox] {
        let mut game = Game::new(context, 8);
        game.audio.backend.late_pieces = vec!["bass 5 piece 1"];
        let drums = game.play(event(long("drums", 60.0)), when(1.0));
        game.play(event(long("bass", 60.0)), when(1.0));
        game.play(event(long("rain", 60.0)), when(2.0));
        game.wait(8.0);
        assert_eq!(game.audio.state(drums.id), State::Waiting);
        assert_close(heard(&game, "drums", 5.0).0, 0.0);
        assert_close(heard(&game, "rain", 7.0).1, 5.0);

        game.audio.backend.late_pieces.clear();
        game.audio.retry_waiting();
        game.wait(10.0);
        let place = heard(&game, "drums", 9.0).1;
        assert!((4.8..5.0).contains(&place), "nothing is skipped: {place}");
        assert_close(heard(&game, "bass", 17.0).1, place + 8.0);
    }
}

#[test]
fn a_seek_waits_at_its_place() {
    let mut game = Game::new(Context::Chromium, 8);
    game.audio.backend.late_pieces = vec!["theme 5 piece 10"];
    let played = game.play(event(long("theme", 60.0)), NOW);
    game.run(1.0);
    game.audio.command(played.id, Command::Seek(Seconds(41.0)));
    game.run(1.0);
    game.audio.backend.late_pieces.clear();
    game.audio.retry_waiting();
    game.run(2.0);
    assert_close(heard(&game, "theme", 1.5).0, 0.0);
    assert_close(heard(&game, "theme", 3.015).1, 42.0);
}
