use std::rc::Rc;

use heelstrike::definition::*;
use heelstrike::music::Opening;
use heelstrike::playback::*;
use heelstrike::units::{AudioTime, Seconds};

use crate::band::*;
use crate::game::*;

const CONTEXTS: [Context; 3] = [Context::Offline, Context::Chromium, Context::Firefox];

/// A beat is 0.5 s, a bar 1.5 s, and the first downbeat is at 1 s.
fn band(context: Context, transitions: Vec<Transition>) -> Band {
    let sections = vec![
        section("calm", (120.0, 2), 0.0, Next::Again),
        section("fight", (120.0, 2), 0.4, Next::Again),
        section("fill", (120.0, 1), 0.0, Next::Section("calm".into())),
        section("outro", (120.0, 1), 0.0, Next::End),
        section("slow", (120.0, 1), 0.0, Next::Again),
    ];
    Band::new(context, score(sections, transitions), Opening::default())
}

#[test]
fn a_change_comes_at_the_next_point_that_leaves_time_for_its_pickup() {
    use GridPoint::*;
    for context in CONTEXTS {
        for (on, asked_at, expected) in [
            (On::Named(Beat), 1.2, 2.0),
            (On::Named(Bar), 1.2, 2.5),
            (On::Named(Bar), 2.2, 4.0),
            (On::Named(End), 1.2, 4.0),
            (On::Beats(4.0), 1.2, 3.0),
            (On::Beats(4.0), 2.7, 4.0),
        ] {
            let mut band = band(context, Vec::new());
            band.wait(asked_at);
            assert_close(band.go_to(to("fight", on)).unwrap(), expected);
            band.wait(expected + 0.1 - asked_at);
            assert_eq!(band.entries(), [("calm", 1.0), ("fight", expected)]);
            assert_close(band.starts_of("fight")[0], expected - 0.4);
        }
    }
}

#[test]
fn the_last_request_wins_and_the_playing_section_cancels() {
    for context in CONTEXTS {
        let mut band = band(context, Vec::new());
        band.wait(1.2);
        band.go_to(to("fight", BAR));
        band.go_to(to("outro", On::Named(GridPoint::End)));
        band.wait(2.0);
        band.go_to(to("calm", BAR));
        band.wait(4.0);
        assert_eq!(band.entries(), [("calm", 1.0)]);
        assert_eq!(band.starts_of("calm"), [1.0, 4.0, 7.0]);
        assert!(band.starts_of("fight").is_empty() && band.starts_of("outro").is_empty());
    }
}

#[test]
fn asking_on_every_frame_does_not_put_a_change_off() {
    let mut band = band(Context::Chromium, Vec::new());
    band.wait(1.2);
    for _ in 0..150 {
        band.go_to(to("fight", BAR));
        band.wait(0.02);
    }
    assert_eq!(band.entries(), [("calm", 1.0), ("fight", 2.5)]);
    assert_eq!(band.starts_of("fight"), [2.1]);
}

#[test]
fn a_bridge_leads_where_the_rule_says_and_a_score_ends_with_its_tail() {
    let via = Some("fill".into());
    for context in CONTEXTS {
        let rule = Transition {
            via: via.clone(),
            ..to("outro", BAR)
        };
        let mut band = band(context, vec![rule]);
        band.wait(1.2);
        band.go_to(Transition {
            on: None,
            ..to("outro", BAR)
        });
        band.wait(4.5);
        assert_eq!(
            band.entries(),
            [("calm", 1.0), ("fill", 2.5), ("outro", 4.0)]
        );
        assert_eq!(band.game.audio.state(band.played.id), State::Playing);
        band.game.run(0.2);
        assert_eq!(band.played.ending(), Some(Ending::Finished));
        assert_eq!(band.go_to(to("calm", BAR)), None);
    }
}

#[test]
fn the_old_section_plays_on_until_a_file_has_loaded() {
    for context in CONTEXTS {
        let mut band = band(context, Vec::new());
        band.wait(1.2);
        band.go_to(to("slow", BAR));
        band.wait(3.0);
        band.game.audio.backend.slow_files_work = Some(true);
        band.game.audio.retry_waiting();
        band.wait(2.0);
        assert_eq!(band.entries(), [("calm", 1.0), ("slow", 5.5)]);
        assert_eq!(band.starts_of("calm"), [1.0, 4.0]);
    }
}

#[test]
fn a_stinger_keeps_its_attack_on_the_beat_through_a_pause() {
    for context in CONTEXTS {
        let mut band = band(context, Vec::new());
        let attack = Seconds(0.2);
        let clip = Clip::Sample(SampleAudioClip {
            attack,
            ..sample("hit 1")
        });
        let (id, hit) = (
            band.played.id,
            Rc::new(band.game.audio.compile(event(clip))),
        );
        band.wait(2.4);
        let time = band.music.stinger(&mut band.game.audio, id, (&hit, BAR));
        assert_close(time.unwrap().unwrap().0, 4.0);
        for is_paused in [true, false] {
            band.game.audio.command(id, Command::SetPaused(is_paused));
            band.wait(2.0);
        }
        assert_eq!(band.starts_of("hit"), [5.8]);
    }
}

#[test]
fn saved_music_goes_on_with_the_same_place_and_picks() {
    let names = |band: &Band| -> Vec<_> {
        let heard = band.game.heard_sources().into_iter();
        heard.map(|source| source.name.clone()).collect()
    };
    let mut varied = section("varied", (120.0, 1), 0.0, Next::Again);
    varied.1.clip = Clip::Random(RandomContainerAudioClip {
        children: ["a 1.5", "b 1.5", "c 1.5", "d 1.5"].map(shot).into(),
        avoid_repeating_last: 1,
        ..Default::default()
    });
    let (score, seed) = (score(vec![varied], Vec::new()), 7);
    let mut first = Band::new(
        Context::Offline,
        score.clone(),
        Opening {
            seed,
            ..Opening::default()
        },
    );
    first.wait(1.0 + 4.0 * 1.5 + 0.6);
    let saved = first.music.save(&first.game.audio, AudioTime::NEVER);
    let second = Band::new(Context::Offline, score, saved.opening);
    assert_eq!(names(&second)[..12], names(&first)[4..16]);
    assert_close(second.game.heard_sources()[0].plan.offset.0, 0.6);
}

#[test]
fn louder_effects_do_not_take_its_voice() {
    let mut band = band(Context::Chromium, Vec::new());
    for _ in 0..40 {
        let gain = heelstrike::units::Decibels(20.0);
        band.game
            .play(event(looped("din 1")), PlayOptions { gain, ..NOW });
    }
    band.game.run(7.5);
    assert_eq!(band.starts_of("calm"), [1.0, 4.0, 7.0]);
}

#[test]
fn the_score_goes_on_by_itself_while_a_change_waits_for_its_file() {
    let mut band = band(Context::Chromium, Vec::new());
    band.wait(1.2);
    band.go_to(to("fill", BAR));
    band.wait(1.5);
    band.go_to(to("slow", BAR));
    band.wait(2.0);
    band.game.audio.backend.slow_files_work = Some(true);
    band.game.audio.retry_waiting();
    band.wait(2.0);
    let entries = [("calm", 1.0), ("fill", 2.5), ("calm", 4.0), ("slow", 5.5)];
    assert_eq!(band.entries(), entries);
}

#[test]
fn of_stingers_whose_file_is_late_only_the_latest_plays() {
    let mut band = band(Context::Chromium, Vec::new());
    let hit = Rc::new(band.game.audio.compile(event(shot("slow 1"))));
    for _ in 0..3 {
        band.wait(1.4);
        (band
            .music
            .stinger(&mut band.game.audio, band.played.id, (&hit, BAR)))
        .unwrap();
    }
    band.wait(1.5);
    band.game.audio.backend.slow_files_work = Some(true);
    band.game.audio.retry_waiting();
    band.wait(3.0);
    assert_eq!(band.starts_of("slow"), [7.0]);
}

#[test]
fn a_grid_longer_than_a_lap_counts_from_the_first_beat() {
    let mut band = band(Context::Chromium, Vec::new());
    band.wait(1.2);
    assert_close(band.go_to(to("fight", On::Beats(16.0))).unwrap(), 9.0);
}
