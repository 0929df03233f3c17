//! The instances that play on behalf of another: its scattered laps, and its release.

use super::admission::try_start;
use super::backend::{Files, Moment, Observer};
use super::ending::Ending;
use super::id::InstanceId;
use super::instance::{Instance, Request};
use super::phrase::Met;
use super::play::{Play, Role, Timing};
use super::scene::Scene;
use super::sound::{Phase, Sound};
use crate::event::{Glide, Resolution};
use crate::space::Vector;
use crate::units::{AudioTime, Seconds};

/// A release whose file takes longer than this to load is dropped.
const RELEASE_MAX_LATE: Seconds = Seconds(0.25);

/// Gives an instance to each scattered lap within the horizon, and takes back those that have moved.
pub fn follow_laps<B: Files>(
    scene: &mut Scene<B>,
    backend: &B,
    id: InstanceId,
    moment: Moment,
) -> Option<()> {
    let is_scattering =
        |sound: &&Sound<B>| sound.play.event.graph.has_scatter && sound.phase == Phase::Playing;
    let sound = scene.roster.sound(id).filter(is_scattering)?;
    // The instances that have not begun, and their laps. Those that stay are struck off.
    let (mut known, mut upcoming) = (Vec::new(), Vec::new());
    for &helper in &sound.play.controls.laps {
        if let Some(instance) = scene.roster.get(helper) {
            known.push(helper);
            if let (Role::Lap(key), Some(sound)) = (instance.play().controls.role, instance.sound())
                && sound.life.start > moment.soon
            {
                upcoming.push((key, sound.life.start, helper));
            }
        }
    }

    let (until, mut wanted) = (scene.laps.0, Vec::new());
    let mut sound = scene.roster.edit(id)?;
    let Sound {
        timeline,
        play,
        transport,
        life,
        ..
    } = &mut *sound;
    let position = transport.position_at(moment.now);
    timeline.phrase.walk(&mut |met| {
        let Met::Lap(lap) = met else { return true };
        let Some((x, z)) = lap.place else { return true };
        let due = transport.time_of(lap.phrase.begin).max(moment.now);
        if let Some(index) = upcoming.iter().position(|each| each.0 == lap.key) {
            lap.has_instance = (upcoming[index].1 - due).0.abs() < 1e-6 || due <= moment.soon;
            if lap.has_instance {
                upcoming.swap_remove(index);
            }
        }
        if !lap.has_instance && due <= until && due < life.end && lap.phrase.end > position {
            lap.has_instance = true;
            let mut helper = play.helper(Role::Lap(lap.key), lap.phrase.begin);
            (helper.is_scattered, helper.is_3d) = (true, true);
            helper.controls.scatter = play.controls.scatter.plus(Vector { x, y: 0.0, z });
            // The instance itself tells of its laps' cues.
            helper.controls.wants_cues = false;
            helper.stops = play.stops.certain();
            let offset = (position - lap.phrase.begin).max(Seconds::ZERO);
            wanted.push(request(helper, lap.phrase.resolution.clone(), due, offset));
        }
        false
    });
    drop(sound);
    for (_, _, helper) in upcoming {
        scene.roster.end(helper, Ending::Cancelled, moment);
    }
    for request in wanted {
        known.push(start(request, scene, backend, moment));
    }
    scene.roster.edit(id)?.play.controls.laps = known;
    Some(())
}

/// Keeps a release with a stop that is still to come, for as long as the sound lasts until then.
pub fn follow_release<B: Files>(
    scene: &mut Scene<B>,
    backend: &B,
    id: InstanceId,
    moment: Moment,
) -> Option<()> {
    let sound = (scene.roster.sound(id)).filter(|sound| sound.phase == Phase::Playing)?;
    let when = Some(sound.play.stops.certain_start())
        .filter(|&when| when > moment.soon && when < AudioTime::NEVER)?;
    match sound.play.controls.release {
        None => plan_release(scene, backend, id, when, moment),
        Some(release) if sound.natural_end() <= when => {
            scene.roster.end(release, Ending::Cancelled, moment);
            scene
                .roster
                .edit(id)?
                .play
                .controls
                .release
                .take()
                .map(drop)
        }
        Some(_) => None,
    }
}

/// For an instance that has a stop from `when`, or is about to be given one.
pub fn plan_release<B: Files>(
    scene: &mut Scene<B>,
    backend: &B,
    id: InstanceId,
    when: AudioTime,
    moment: Moment,
) -> Option<()> {
    let (sound, due) = (scene.roster.sound(id)?, when.max(moment.soon));
    let (play, graph) = (&sound.play, &sound.play.event.graph);
    let root = graph.release.filter(|_| play.controls.role == Role::Own)?;
    let is_held = sound.is_held(&scene.mixer.buses[play.bus.index]);
    let was_never_heard = sound.life.start >= due || (sound.is_starting() && when <= moment.soon);
    let is_already_stopping = play.stops.certain_start() < due - sound.paused_for(moment.soon);
    if was_never_heard
        || is_already_stopping
        || sound.life.end <= due
        || (is_held && when <= moment.soon)
    {
        return None;
    }
    let (mut history, later) = (play.emitter.history.borrow_mut(), play.controls.release);
    let mut helper = play.helper(Role::Release, sound.position(due));
    helper.controls.fade_in = Glide::resting_at(1.0);
    let mut inputs = sound.inputs.clone();
    let time = Glide::resting_at(sound.position(due).0);
    (scene.surroundings(backend)).read_inputs(&mut inputs, play, time);
    let resolution = graph.resolve(root, !play.controls.seed, (&inputs, due), &mut history);
    drop(history);
    let mut request = request(helper, resolution, due, Seconds::ZERO);
    request.deadline = (!is_held).then_some(due + RELEASE_MAX_LATE);
    if let Some(later) = later {
        scene.roster.end(later, Ending::Cancelled, moment);
    }
    let observer = request.play.observer.clone();
    let release = start(request, scene, backend, moment);
    observer.release(release);
    scene.roster.edit(id)?.play.controls.release = Some(release);
    Some(())
}

pub fn request<B: Files>(
    play: Play<B>,
    resolution: Resolution,
    due: AudioTime,
    offset: Seconds,
) -> Request<B> {
    let timing = Timing {
        due,
        is_for_attack: false,
        offset,
        deadline: None,
    };
    Request {
        play,
        timing,
        resolution,
        deadline: None,
    }
}

pub fn start<B: Files>(
    mut request: Request<B>,
    scene: &mut Scene<B>,
    backend: &B,
    moment: Moment,
) -> InstanceId {
    let id = scene.roster.new_id();
    request.play.id = id;
    scene.roster.put(Instance::Waiting(request));
    try_start(scene, backend, id, true, (moment, moment));
    id
}
