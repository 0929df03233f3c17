//! What a crowd is spared, and whom the occluder is asked about.

use std::rc::Rc;

use heelstrike::definition::*;
use heelstrike::event::Setting;
use heelstrike::playback::*;
use heelstrike::space::Vector;
use heelstrike::units::Seconds;

use crate::game::*;

fn placed(clip: Clip) -> EventDescription {
    EventDescription {
        is_3d: true,
        ..event(clip)
    }
}

/// Each is one further along x than the last, from 1.
fn row(game: &mut Game, description: &EventDescription, count: u32) -> Vec<(Rc<Emitter>, Played)> {
    let play = |index| {
        game.emitter = Rc::default();
        game.emitter.is_placed.set(true);
        (game.emitter.position).set(Vector {
            x: f64::from(index),
            y: 0.0,
            z: 0.0,
        });
        (game.emitter.clone(), game.play(description.clone(), NOW))
    };
    (1..=count).map(play).collect()
}

fn real(game: &Game, row: &[(Rc<Emitter>, Played)]) -> Vec<usize> {
    let is_real = |&index: &usize| game.audio.state(row[index].1.id) == State::Playing;
    (0..row.len()).filter(is_real).collect()
}

/// As the engine's JavaScript does it. Returns the x of each sound that was asked about.
fn ask(game: &mut Game, most: usize, occluder: fn(f64) -> f64) -> Vec<f64> {
    let mut asked = Vec::new();
    (game.audio).list_occluded(most, &mut |_, id, place| asked.push((id, place.x)));
    for &(id, x) in &asked {
        game.audio.set_occluded(id, occluder(x));
    }
    game.end_task();
    asked.into_iter().map(|each| each.1).collect()
}

#[test]
fn the_occluder_is_asked_within_its_budget_and_only_about_what_could_be_heard() {
    let hides_the_nearest = |x| f64::from(u8::from(x < 2.5));
    let mut game = Game::new(Context::Chromium, 2);
    game.audio.set_has_occluder(true);
    let row = row(&mut game, &placed(looped("hum 1")), 200);
    assert_eq!(ask(&mut game, 0, hides_the_nearest), [1.0, 2.0]);
    let mut farthest = 0.0_f64;
    for frame in 0..60 {
        game.wait(0.02);
        game.audio.update(true);
        let asked = ask(&mut game, 3, hides_the_nearest);
        assert!(asked.len() <= 3);
        farthest = asked
            .into_iter()
            .filter(|_| frame > 5)
            .fold(farthest, f64::max);
    }
    // At 1 and 2, less 12 dB, they are as loud as at 4 and 8.
    assert!([[0, 2], [2, 3]].contains(&real(&game, &row)[..].try_into().unwrap()));
    assert!(farthest > 4.0 && farthest < 9.0, "{farthest}");

    for _ in 0..30 {
        game.wait(0.02);
        game.audio.update(true);
        ask(&mut game, 3, |_| 0.0);
    }
    assert_eq!(real(&game, &row), [0, 1]);
}

#[test]
fn a_loop_that_comes_into_range_behind_a_wall_is_never_bright() {
    let mut game = Game::new(Context::Chromium, 4);
    game.audio.set_has_occluder(true);
    game.audio.listener_mut().position.z = 500.0;
    row(&mut game, &placed(looped("hum 1")), 4);
    assert!(ask(&mut game, 0, |_| 1.0).is_empty());
    game.audio.listener_mut().position.z = 0.0;
    for _ in 0..10 {
        game.wait(0.02);
        game.audio.update(true);
        ask(&mut game, 1, |_| 1.0);
    }
    assert_eq!(game.heard().sources.len(), 4);
    for source in &game.heard().sources {
        let level = game.heard().strips[source.strip].controls[0]
            .1
            .at(source.plan.when.0);
        assert_close(level, 10f64.powf(-12.0 / 20.0));
    }
}

#[test]
fn a_loop_that_waits_with_its_inputs_still_takes_a_voice_as_soon_as_they_earn_it() {
    let bindings = Some(vec![binding("p", BindingTarget::Volume, (0.0, 1.0))]);
    let description = EventDescription {
        bindings,
        ..placed(looped("hum 1"))
    };
    let mut game = Game::new(Context::Chromium, 2);
    let row = row(&mut game, &description, 40);
    let run = |game: &mut Game, frames, value_of: &dyn Fn(usize) -> f64| {
        for frame in 0..frames {
            for (index, (emitter, played)) in row.iter().enumerate() {
                let setting = Setting::of(value_of(index) * (1.0 - 0.001 * f64::from(frame)));
                (game.audio).set_parameter(Some(emitter), "p", Some(setting), Seconds::ZERO);
                game.audio.follow_parameters(played.id);
            }
            game.run(0.02);
        }
        real(game, &row)
    };
    assert_eq!(run(&mut game, 20, &|_| 1.0), [0, 1]);
    assert_eq!(
        run(&mut game, 3, &|index| f64::from(u8::from(index % 20 == 19))),
        [19, 39]
    );
}
