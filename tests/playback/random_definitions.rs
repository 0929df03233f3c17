//! Seeded events and mixers, for the random calls.

use heelstrike::definition::*;
use heelstrike::event::SplitMix64;
use heelstrike::units::{Decibels, Seconds};

use crate::game::*;

pub const BUSES: [&str; 4] = ["master", "music", "effects", "extra"];

pub trait Choose {
    fn below(&mut self, bound: usize) -> usize;

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

impl Choose for SplitMix64 {
    fn below(&mut self, bound: usize) -> usize {
        (self.unit() * bound as f64) as usize
    }
}

/// Its files have `number` in their names, and its release's is called "tail".
pub fn some_event(random: &mut SplitMix64, number: usize) -> EventDescription {
    use {BindingTarget::*, PanningModel as Panning, StealMode::*};
    let targets = [
        (Volume, (1.0, 0.0)),
        (Pitch, (0.0, 1200.0)),
        (Lowpass, (20_000.0, 200.0)),
        (Send, (0.0, 1.0)),
    ];
    let bindings = (0..random.one_of(&[0, 0, 1, 3])).map(|_| {
        let (target, range) = random.one_of(&targets);
        binding(
            random.one_of(&["p", "p", "$time", "$distance", "$occlusion"]),
            target,
            range,
        )
    });
    let bindings = Some(bindings.collect());
    let (clip, some_time) = (some_clip(random, number), [None, None, Some(Seconds(0.2))]);
    EventDescription {
        bus_id: random.one_of(&BUSES).into(),
        is_3d: random.below(2) == 0,
        distance_max: 10.0,
        panning_model: random.one_of(&[Panning::None, Panning::EqualPower, Panning::Hrtf]),
        max_instances: random.one_of(&[None, Some(1), Some(3)]),
        steal_mode: random.one_of(&[Oldest, Quietest, Farthest, Newest]),
        priority: random.below(2) as i32,
        fade_in: random.one_of(&some_time),
        fade_out: random.one_of(&some_time),
        cooldown: random.one_of(&some_time),
        release: (random.below(4) == 0).then(|| shot(&format!("tail #{number} 0.2"))),
        bindings,
        doppler: random.one_of(&[None, Some(1.0)]),
        spread: random.one_of(&[None, Some(3.0)]),
        cone: random.one_of(&[None, Some(Cone::default())]),
        ..EventDescription::new(random.one_of(&["a", "b", "c"]), clip)
    }
}

fn some_clip(random: &mut SplitMix64, number: usize) -> Clip {
    let (speed, length) = (
        random.one_of(&["a", "a", "a", "slow"]),
        random.one_of(&[0.005, 0.2, 2.0]),
    );
    let name = format!("{speed} #{number} {length}");
    match random.below(12) {
        0 | 1 => shot(&name),
        2 | 3 => looped(&name),
        4 => sequence(vec![shot(&name), silence(0.1), looped(&name)]),
        5 => sequence(vec![shot(&name); 30]),
        6 => live_blend(vec![shot(&name), looped(&name)]),
        7 => Clip::Sample(SampleAudioClip {
            stream: random.below(2) == 0,
            attack: Seconds(0.004),
            cues: Some(vec![cue("cue", 0.002)]),
            ..sample(&name)
        }),
        8..11 => {
            let switch = Clip::Switch(SwitchContainerAudioClip {
                children: vec![sequence(vec![shot(&name), silence(0.7)]), silence(0.9)],
                parameter: "p".into(),
                ..Default::default()
            });
            let laps = Clip::Repeat(RepeatContainerAudioClip {
                count: random.one_of(&[None, Some(3)]),
                scatter: random.one_of(&[
                    None,
                    Some(Scatter {
                        min: 1.0,
                        max: 12.0,
                    }),
                ]),
                ..repeat(switch, random.one_of(&[None, Some(0.8)]))
            });
            sequence(vec![laps, shot(&name)])
        }
        _ => silence(0.3),
    }
}

pub fn some_tree(random: &mut SplitMix64) -> Vec<BusDefinition> {
    let mut buses: Vec<BusDefinition> = Vec::new();
    for id in BUSES {
        if ["master", "effects"].contains(&id) || random.below(3) > 0 {
            let parent = random.below(buses.len());
            buses.push(BusDefinition {
                id: id.into(),
                parent_id: buses.get(parent).map(|parent| parent.id.clone()),
                gain_db: Decibels(random.one_of(&[0.0, -6.0])),
                ..Default::default()
            });
        }
    }
    buses
}
