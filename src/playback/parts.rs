//! Keeps the instances that play an arrangement's parts in line with its plan.

use super::arrangement::{Part, Prospect};
use super::backend::{Files, Moment};
use super::ending::Ending;
use super::event::CompiledEvent;
use super::helpers;
use super::id::InstanceId;
use super::play::{Role, route};
use super::scene::{Gate, Scene};
use super::sound::{Phase, rate_of};
use super::transport::Transport;
use super::window::Window;
use crate::event::{Glide, History};
use crate::units::{AudioTime, Seconds};

/// Gives `look` what an arrangement can count on. `None` once its instance has ended.
pub fn with_prospect<B: Files, T>(
    scene: &Scene<B>,
    backend: &B,
    id: InstanceId,
    moment: Moment,
    look: impl FnOnce(&Prospect<CompiledEvent<B>>) -> T,
) -> Option<T> {
    let instance = (scene.roster.get(id)).filter(|each| each.ending_by(moment.now).is_none())?;
    let safe = moment.soon + scene.notice;
    let mut transport = Transport {
        time: instance.timing().due.max(safe),
        position: Seconds::ZERO,
        rate: rate_of(&scene.mixer.buses[instance.play().bus.index]),
    };
    let mut paused_since = None;
    if let Some(sound) = instance.sound() {
        // In Firefox, a call's pause or rate is not taken up until the task is over.
        let rate = std::mem::replace(&mut transport, sound.transport).rate;
        if let Phase::Paused { since } = sound.phase {
            paused_since = Some(since);
            transport.time = (transport.time + sound.paused_for(moment.soon)).max(moment.soon);
        }
        if transport.rate != rate {
            transport.set_rate(moment.soon, rate);
        }
    }
    Some(look(&Prospect {
        transport,
        paused_since,
        is_locked: scene.gate == Gate::Locked,
        earliest: transport.position + (safe - transport.time) * transport.rate,
        until: transport.position_at(scene.laps.0),
        is_ready: &|event| event.load(backend, true) == Some(true),
    }))
}

/// Returns the instances whose windows have changed.
pub fn follow_parts<B: Files>(
    scene: &mut Scene<B>,
    backend: &B,
    id: InstanceId,
    moment: Moment,
) -> Option<Vec<InstanceId>> {
    let lead = scene.roster.sound(id).filter(|each| !each.is_starting())?;
    let (event, transport, is_paused) = (lead.play.event.clone(), lead.transport, lead.is_paused());
    let (position, delay) = (
        lead.position(moment.soon),
        scene.mixer.buses[lead.play.bus.index].delay,
    );
    let arranged = event.arranged.as_ref()?;
    let plan = |prospect: &Prospect<_>| arranged.arrangement.borrow_mut().plan(prospect);
    let parts = with_prospect(scene, backend, id, moment, plan)?;
    // While the clock stands still, it is not known how much has been rendered.
    if scene.gate != Gate::Open {
        return None;
    }

    let (mut known, mut changed) = (arranged.placed.take(), Vec::new());
    let is_stopping = lead.play.stops.certain_end() < AudioTime::NEVER;
    let mut helpers = lead.play.controls.laps.clone();
    for part in parts {
        let entry = part.begin + part.window.opens.0;
        let offset = entry.max(position) - part.begin;
        // An attack is timed for the mixer's output, which the rest reaches after its own bus.
        let due = transport.time_of(part.begin + offset) + delay * f64::from(part.is_for_attack);
        let mut helper = None;
        if let Some(index) = known.iter().position(|each| each.0.is_like(&part)) {
            let (old, old_id) = known.remove(index);
            let has_changed = old.window != part.window;
            helper = Some(old_id);
            match scene.roster.get(old_id) {
                Some(instance)
                    if instance.time_to_withdraw(moment) > Seconds::ZERO
                        && (is_paused || (instance.timing().due - due).0.abs() > 1e-7) =>
                {
                    scene.roster.end(old_id, Ending::Cancelled, moment);
                    helper = None;
                }
                Some(_) if has_changed => {
                    set_window(scene, old_id, (part.window, offset));
                    changed.push(old_id);
                }
                // A short clip is over before its laps are, and a stop withdraws what is ahead.
                None if has_changed
                    || (entry > position && (is_stopping || !part.is_for_attack)) =>
                {
                    helper = None
                }
                _ => {}
            }
        }
        if helper.is_none() && !is_paused {
            helper = start(scene, backend, (id, &part), (due, offset), moment);
            helpers.extend(helper);
        }
        if let Some(helper) = helper {
            arranged.placed.borrow_mut().push((part, helper));
        }
    }
    for (part, helper) in known {
        if part.anchor >= position {
            scene.roster.end(helper, Ending::Cancelled, moment);
        }
    }
    helpers.retain(|&helper| scene.roster.get(helper).is_some());
    scene.roster.edit(id)?.play.controls.laps = helpers;
    Some(changed)
}

/// Has an arrangement's instance end once that is over, and its parts have rung out.
pub fn place_end<B: Files>(scene: &mut Scene<B>, id: InstanceId) -> Option<()> {
    let lead = scene.roster.sound(id).filter(|each| !each.is_paused())?;
    let mut end = lead
        .play
        .event
        .arranged
        .as_ref()?
        .arrangement
        .borrow()
        .end();
    for &helper in &lead.play.controls.laps {
        if let Some(sound) = scene.roster.sound(helper) {
            end = end.max(lead.transport.position_at(sound.natural_end()));
        }
    }
    scene.roster.edit(id)?.play.controls.window = Some(Window {
        closes: (end, Seconds::ZERO),
        ..Window::WHOLE
    });
    Some(())
}

/// `position` is the part's own.
fn set_window<B: Files>(
    scene: &mut Scene<B>,
    id: InstanceId,
    (window, position): (Window, Seconds),
) {
    scene.roster.edit_any(id, &|instance| {
        let play = instance.play_mut();
        let (graph, own) = (&play.event.graph, &mut play.controls);
        let laps = own.window.replace(window).map_or(0, |old| old.laps);
        // A lap's pickup is under way, and one voice can neither drop it nor join it smoothly.
        let interval = graph.nodes[graph.root]
            .repeat()
            .and_then(|plan| plan.interval);
        own.needs_new_voice |= laps != window.laps
            && interval.is_some_and(|each| each * f64::from(laps.min(window.laps)) < position);
    });
}

fn start<B: Files>(
    scene: &mut Scene<B>,
    backend: &B,
    (lead, part): (InstanceId, &Part<CompiledEvent<B>>),
    (due, offset): (AudioTime, Seconds),
    moment: Moment,
) -> Option<InstanceId> {
    let lead =
        Some(scene.roster.get(lead)?.play()).filter(|each| due < each.stops.certain_end())?;
    let (event, mut play) = (&part.event, lead.helper(Role::Part, part.begin));
    (play.bus, play.controls.sends) = route(&event.description, &scene.mixer).ok()?;
    (play.event, play.is_3d) = (event.clone(), event.description.is_3d);
    play.priority = play.priority.max(event.description.priority);
    play.controls.window = Some(part.window);
    play.controls.wants_cues &= event.has_cues;
    play.stops = lead.stops.certain();

    let (mut inputs, mut fresh) = (Vec::new(), History::default());
    let time = Glide::resting_at(part.begin.0);
    (scene.surroundings(backend)).read_inputs(&mut inputs, &play, time);
    // A section's picks must not depend on how often it has been planned.
    let mut shared = lead.emitter.history.borrow_mut();
    let history = if part.is_for_attack {
        &mut *shared
    } else {
        &mut fresh
    };
    let resolution = (event.graph).resolve(event.graph.root, part.seed, (&inputs, due), history);
    drop(shared);
    let mut request = helpers::request(play, resolution, due, offset);
    request.timing.is_for_attack = part.is_for_attack;
    Some(helpers::start(request, scene, backend, moment))
}
