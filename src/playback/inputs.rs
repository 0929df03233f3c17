//! The values that an instance's parameters have for it.

use super::backend::Files;
use super::play::Play;
use crate::event::{Glide, Setting};
use crate::mixer::Mixer;
use crate::space::Listener;

/// Brings `inputs` up to date, and returns whether any changed. `time` is what `$time` reads.
pub fn read<B: Files>(
    inputs: &mut Vec<Setting>,
    play: &Play<B>,
    time: Glide,
    (mixer, listener, backend): (&Mixer, &Listener, &B),
) -> bool {
    let (graph, of_emitter) = (&play.event.graph, play.emitter.parameters.borrow());
    let mut has_changed = inputs.len() != graph.parameters.len();
    inputs.truncate(graph.parameters.len());
    for (index, name) in graph.parameters.iter().enumerate() {
        let own = play.controls.parameters.get(name);
        let setting = match (own.or_else(|| of_emitter.get(name))).or_else(|| mixer.parameter(name))
        {
            Some(setting) => setting.clone(),
            None if name == "$time" => Setting {
                number: time,
                name: None,
            },
            None => Setting::of(built_in(name, play, listener)),
        };
        if inputs.get(index) == Some(&setting) {
            continue;
        }
        if let Some(case) = &setting.name
            && graph.lacks_case(index, case)
        {
            backend.warn_of_unknown_case(&play.event.description.id, name, case);
        }
        has_changed = true;
        match inputs.get_mut(index) {
            Some(input) => *input = setting,
            None => inputs.push(setting),
        }
    }
    has_changed
}

fn built_in<B: Files>(name: &str, play: &Play<B>, listener: &Listener) -> f64 {
    let position = play.position_for(listener);
    match name {
        "$distance" => position.minus(listener.position).length(),
        "$angle" => listener.degrees_to(position),
        "$speed" => play.controls.speedometer.get().speed(),
        "$occlusion" => play.emitter.occlusion.get(),
        _ => 0.0,
    }
}
