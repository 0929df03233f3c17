use heelstrike::definition::*;
use heelstrike::playback::*;
use heelstrike::space::Vector;
use heelstrike::units::{Cents, Seconds};

use crate::game::*;

const LIVE: [Context; 2] = [Context::Chromium, Context::Firefox];

fn long_sequence() -> EventDescription {
    event(sequence(vec![shot("clip 0.05"); 2000]))
}

fn assert_gapless(game: &Game, count: usize) {
    let sources = game.heard_sources();
    assert_eq!(sources.len(), count);
    for pair in sources.windows(2) {
        assert_close(pair[1].plan.when.0, pair[0].played_out_at);
    }
}

#[test]
fn a_long_sequence_has_few_sources_at_once_and_needs_no_frame_or_timer() {
    for context in LIVE {
        let mut game = Game::new(context, 8);
        let played = game.play(long_sequence(), NOW);
        for _ in 0..101 {
            game.wait(1.0);
            let open = game.heard().sources.iter().filter(|source| source.is_open);
            assert!(open.count() < 80);
        }
        game.run(0.02);
        assert_gapless(&game, 2000);
        assert_eq!(played.ending(), Some(Ending::Finished));
    }
}

#[test]
fn a_long_sequence_outlasts_stalls_of_two_seconds() {
    let mut game = Game::new(Context::Chromium, 8);
    game.play(long_sequence(), NOW);
    for lap in 0..50 {
        game.wait(f64::from(lap % 7) / 10.0);
        game.stall(2.3);
    }
    assert_gapless(&game, 2000);
}

#[test]
fn after_a_longer_stall_it_fades_in_where_it_should_be() {
    let mut game = Game::new(Context::Chromium, 8);
    game.play(event(sequence(vec![shot("clip 1"); 100])), NOW);
    game.end_task();
    game.stall(10.5);
    game.wait(0.1);
    let first = game
        .heard_sources()
        .into_iter()
        .find(|source| source.plan.when.0 > 5.0)
        .unwrap();
    assert_close(first.plan.when.0, 10.515);
    assert_close(first.plan.offset.0, 0.5);
    assert_close(game.heard().strips[first.strip].fade.at(10.53), 0.5);
}

#[test]
fn a_sound_far_ahead_gets_its_source_in_time_and_its_duck_too() {
    let mut game = Game::new(Context::Chromium, 8);
    (game.audio).change_mixer(|mixer| mixer.add_ducker(0, duck("effects", "music")).unwrap());
    game.play(event(shot("bell 1")), when(60.0));
    game.wait(50.0);
    game.wait(20.0);
    assert_close(game.heard_sources()[0].plan.when.0, 60.0);
    let mut levels = game.heard().mixer_levels.iter();
    let (_, ducker) = levels.find(|(key, _)| key.0 == "ducker").unwrap();
    assert_eq!(
        [59.9, 60.5, 61.1].map(|time| (ducker.at(time) * 100.0).round()),
        [100.0, 10.0, 100.0]
    );
}

#[test]
fn an_offline_context_is_scheduled_to_its_end_at_once() {
    let mut game = Game::new(Context::Offline, 8);
    game.play(long_sequence(), NOW);
    assert_gapless(&game, 2000);
}

#[test]
fn what_a_task_sets_is_all_that_a_new_sound_is_ever_given() {
    for context in LIVE {
        let mut game = Game::new(context, 8);
        let placed = EventDescription {
            is_3d: true,
            ..event(looped("hum 1"))
        };
        let played = game.play(placed, NOW);
        game.stall(0.1);
        game.audio
            .command(played.id, Command::SetVolume(0.25, Seconds::ZERO));
        game.audio
            .command(played.id, Command::SetPitch(Cents(1200.0)));
        game.audio.update(true);
        game.emitter.is_placed.set(true);
        (game.emitter.position).set(Vector {
            x: 1.0,
            y: 0.0,
            z: 0.0,
        });
        assert!(game.heard().sources.is_empty());
        assert_eq!(game.audio.state(played.id), State::Playing);
        game.end_task();
        let (strip, plan) = (&game.heard().strips[0], game.heard().sources[0].plan);
        assert_eq!(
            (&strip.levels[..], &strip.pans[..]),
            (&[(0.25, true)][..], &[1.0][..])
        );
        assert_eq!((plan.rate, plan.when.0, plan.offset.0), (2.0, 0.1, 0.0));
    }
}

#[test]
fn of_thirty_plays_in_one_task_at_a_limit_of_one_only_the_last_gets_a_source() {
    for context in LIVE {
        let mut game = Game::new(context, 8);
        for index in 0..30 {
            let single = EventDescription {
                max_instances: Some(1),
                ..event(shot(&format!("{index} 0.01")))
            };
            game.play(single, NOW);
            game.stall(0.02);
        }
        game.end_task();
        let names: Vec<_> = game
            .heard()
            .sources
            .iter()
            .map(|source| &source.name)
            .collect();
        assert_eq!(names, ["29 0.01"]);
    }
}

#[test]
fn a_stop_and_a_timed_play_do_not_wait_for_a_long_task() {
    let mut game = Game::new(Context::Chromium, 8);
    let music = game.play(event(looped("music 1")), NOW);
    game.wait(1.0);
    game.audio.command(music.id, stop(0.0, 0.0));
    game.play(event(shot("bell 1")), when(1.1));
    game.stall(0.5);
    game.end_task();
    assert_close(game.heard().sources[0].stopped_at, 1.025);
    assert_close(game.heard().sources[1].plan.when.0, 1.1);
}

#[test]
fn a_new_sound_waits_for_a_mute_of_the_same_task_to_be_complete() {
    let mut game = Game::new(Context::Chromium, 8);
    game.play(event(looped("hum 1")), NOW);
    game.wait(1.0);
    game.play(event(shot("shot 1")), NOW);
    game.audio.change_mixer(|mixer| {
        let bus = mixer.find("effects").unwrap();
        let mut settings = mixer.buses[bus].settings;
        settings.muted = true;
        mixer.set_bus(bus, settings);
    });
    game.end_task();
    let source = &game.heard().sources[1];
    let fader = &game.heard().mixer_levels[&("fader", game.heard().strips[source.strip].bus)];
    assert_close(fader.at(source.plan.when.0), 0.0);
}

#[test]
fn pitch_leaves_silences_alone_however_it_is_set() {
    let clip = sequence(vec![
        shot("a 1"),
        silence(1.0),
        shot("b 1"),
        silence(1.0),
        shot("c 1"),
    ]);
    let starts = |set_at: Option<f64>| {
        let mut game = Game::new(Context::Offline, 8);
        let pitch = Cents(if set_at.is_some() { 0.0 } else { 1200.0 });
        let played = game.play(event(clip.clone()), PlayOptions { pitch, ..NOW });
        game.wait(set_at.unwrap_or(0.0));
        game.audio
            .command(played.id, Command::SetPitch(Cents(1200.0)));
        (game.heard_sources().iter())
            .map(|source| source.plan.when.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(starts(None), [0.0, 1.5, 3.0]);
    assert_eq!(starts(Some(0.0)), [0.0, 1.5, 3.0]);
    assert_eq!(starts(Some(0.5)), [0.0, 1.75, 3.25]);
    assert_eq!(starts(Some(1.5)), [0.0, 2.0, 3.5]);
}

#[test]
fn an_endless_sound_stops_with_its_emitter_unless_it_is_already_fading() {
    let mut game = Game::new(Context::Offline, 8);
    let [far, fading] = [stop(3600.0, 0.0), stop(0.0, 2.0)].map(|command| {
        let played = game.play(event(looped("hum 1")), NOW);
        game.audio.command(played.id, command);
        played
    });
    game.wait(1.0);
    for played in [&far, &fading] {
        game.audio.command(played.id, Command::StopIfEndless);
    }
    assert_eq!(
        [far.ending(), fading.ending()],
        [Some(Ending::Stopped), None]
    );
}

#[test]
fn hrtf_sounds_pan_by_equal_power_until_its_data_has_loaded() {
    let mut game = Game::new(Context::Chromium, 8);
    let around = EventDescription {
        is_3d: true,
        panning_model: PanningModel::Hrtf,
        ..event(looped("hum 1"))
    };
    game.play(around, NOW);
    game.run(0.1);
    game.audio.note_hrtf_loaded();
    game.run(0.1);
    let strips = game.heard().strips.iter();
    let kinds: Vec<_> = strips.map(|strip| (strip.is_hrtf, strip.is_open)).collect();
    assert_eq!(kinds, [(false, false), (true, true)]);
}

#[test]
fn reading_state_changes_nothing_and_is_right_before_any_pass() {
    let mut game = Game::new(Context::Chromium, 1);
    let [real, crowded_out] = [1, 0].map(|priority| {
        let description = event(shot("shot 1"));
        game.play(
            EventDescription {
                priority,
                ..description
            },
            NOW,
        )
    });
    game.wait(2.0);
    let stats = game.audio.stats();
    assert_eq!(
        (game.audio.state(real.id), stats.real_voices),
        (State::Ended, 0)
    );
    assert_eq!(stats.totals.dropped[Dropped::MaxVoices as usize], 1);
    assert_eq!([real.ending(), crowded_out.ending()], [None, None]);
    game.run(0.02);
    assert_eq!(
        (game.audio.stats(), real.ending()),
        (stats, Some(Ending::Finished))
    );
}

#[test]
fn an_id_that_is_kept_too_long_finds_nothing() {
    let mut game = Game::new(Context::Offline, 8);
    let stale = game.play(event(shot("shot 0.1")), NOW);
    game.run(0.2);
    let next = game.play(event(looped("hum 1")), NOW);
    game.audio.command(stale.id, stop(0.0, 0.0));
    assert_eq!(
        [stale.id, next.id].map(|id| game.audio.state(id)),
        [State::Ended, State::Playing]
    );
}

#[test]
fn one_long_pre_roll_does_not_lengthen_the_look_ahead() {
    let mut game = Game::new(Context::Chromium, 8);
    let before = game.audio.look_ahead();
    for attack in [0.02, 2.0] {
        let attack = Seconds(attack);
        (game.audio).compile(event(Clip::Sample(SampleAudioClip {
            attack,
            ..sample("swell 3")
        })));
    }
    assert_close((game.audio.look_ahead() - before).0, 0.02);
}
