//! Jobs whose writes must not grow with the square of their size. Benchmarks time them.

use heelstrike::event::Setting;
use heelstrike::playback::*;
use heelstrike::units::Cents;

use crate::game::*;

const COUNT: u32 = 500;

fn ducked(context: Context) -> Game {
    let mut game = Game::new(context, 32);
    (game.audio).change_mixer(|mixer| mixer.add_ducker(0, duck("effects", "music")).unwrap());
    game
}

#[test]
fn plays_scheduled_ahead_write_only_their_own_part_of_the_duck() {
    for context in [Context::Offline, Context::Chromium] {
        let mut game = ducked(context);
        for index in 0..COUNT {
            game.play(
                event(shot("shot 0.05")),
                when(1.0 + f64::from(index) / 10.0),
            );
        }
        game.wait(60.0);
        assert_eq!(game.heard_sources().len(), COUNT as usize);
        assert!(game.heard().mixer_points_written < 8 * COUNT as usize);
    }
}

#[test]
fn changing_and_stopping_a_crowd_writes_the_duck_once() {
    for context in [Context::Offline, Context::Chromium] {
        let mut game = ducked(context);
        let clip = live_blend(vec![looped("low 1"), looped("high 1")]);
        let crowd: Vec<_> = (0..COUNT)
            .map(|_| game.play(event(clip.clone()), NOW))
            .collect();
        game.run(0.1);
        let before = game.heard().mixer_points_written;
        (game.emitter.parameters.borrow_mut()).set("p", Some(Setting::of(1.0)));
        for command in [
            Command::FollowEmitter,
            Command::SetPitch(Cents(100.0)),
            stop(0.0, 0.0),
        ] {
            for played in &crowd {
                game.audio.command(played.id, command);
            }
            game.run(0.1);
        }
        assert_eq!(game.heard().mixer_points_written - before, 2);
    }
}
