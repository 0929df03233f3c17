//! What a long task, a stall or a pause must not do to a sound.

use heelstrike::playback::*;

use crate::game::*;

#[test]
fn a_one_shot_with_a_time_is_dropped_if_its_task_outlasts_max_late() {
    let mut game = Game::new(Context::Chromium, 4);
    let timed = game.play(event(shot("a 2")), when(0.025));
    let untimed = game.play(event(shot("b 2")), NOW);
    game.stall(0.8);
    game.end_task();
    assert_eq!(
        (timed.ending(), untimed.ending()),
        (Some(Ending::Late), None)
    );
}

#[test]
fn a_stall_past_the_horizon_loses_no_sound_in_silence() {
    let mut game = Game::new(Context::Chromium, 4);
    let times = (0..100).map(|index| 4.0 + f64::from(index) * 0.1);
    let plays: Vec<_> = times
        .map(|time| game.play(event(shot("a 0.05")), when(time)))
        .collect();
    game.end_task();
    game.stall(20.0);
    game.run(0.1);
    let count = |ending| {
        plays
            .iter()
            .filter(|each| each.ending() == Some(ending))
            .count()
    };
    assert_eq!(count(Ending::Finished), game.heard_sources().len());
    assert_eq!((count(Ending::Finished), count(Ending::Late)), (64, 36));
}

#[test]
fn a_paused_loop_goes_with_its_emitter_though_its_stop_is_overdue() {
    let mut game = Game::new(Context::Chromium, 4);
    let played = game.play(event(looped("a 1")), NOW);
    game.audio.command(played.id, stop(0.45, 0.0));
    game.run(0.1);
    game.audio.change_mixer(|mixer| mixer.set_paused(true));
    game.run(0.5);
    game.audio.command(played.id, Command::StopIfEndless);
    assert_eq!(played.ending(), Some(Ending::Stopped));
}
