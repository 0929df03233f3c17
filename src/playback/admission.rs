//! From a request to a sound, or to the reason why not.

use super::backend::{Files, Loading, Moment};
use super::ending::Ending;
use super::id::InstanceId;
use super::instance::{Instance, Request};
use super::limits;
use super::media::Media;
use super::scene::{Gate, Scene};
use super::sound::Sound;
use super::timeline::Timeline;
use crate::units::AudioTime;

/// Starts a waiting instance, ends it, or leaves it to wait. It is placed as if it were `placed_at`.
pub fn try_start<B: Files>(
    scene: &mut Scene<B>,
    backend: &B,
    id: InstanceId,
    is_new_play: bool,
    (moment, placed_at): (Moment, Moment),
) {
    let Some(Instance::Waiting(request)) = scene.roster.get(id) else {
        return;
    };
    match gather(request, scene, backend, is_new_play, moment.now) {
        Ok(Some(media)) => drop(start(scene, backend, id, media, (moment, placed_at))),
        Ok(None) => scene.waiting.push(id),
        Err(ending) => scene.roster.end(id, ending, moment),
    }
}

/// `Ok(None)` means not yet.
fn gather<B: Files>(
    request: &Request<B>,
    scene: &Scene<B>,
    backend: &B,
    is_new_play: bool,
    now: AudioTime,
) -> Result<Option<Media<B>>, Ending> {
    let (event, graph) = (&request.play.event, &request.play.event.graph);
    let streams =
        |sample: usize| graph.samples[sample].stream && backend.streams(&event.files[sample]);
    let mut media = Vec::with_capacity(request.resolution.picks.len());
    let (mut is_loading, mut has_failed, mut streamed) = (false, false, Vec::new());
    for pick in &request.resolution.picks {
        for sample in graph.nodes[pick.node].samples.clone() {
            if streams(sample) {
                streamed.push((media.len() + streamed.len(), sample));
                continue;
            }
            let loading = backend.load(&event.files[sample], is_new_play);
            // It is held for its first piece as for any other, and so stays in step.
            let pieces = (graph.samples[sample].piece_length()).and_then(|_| backend.open_pieces());
            match pieces.map_or(loading, |(audio, size)| Loading::Done(audio, size)) {
                Loading::Done(decoded, size) => media.push((sample, decoded, Some(size))),
                Loading::UnderWay => is_loading = true,
                Loading::Failed => has_failed = true,
            }
        }
    }
    if let Some(arranged) = &event.arranged {
        let outcome = arranged
            .arrangement
            .borrow()
            .opening()
            .load(backend, is_new_play);
        (is_loading, has_failed) = (outcome.is_none(), outcome == Some(false));
    }
    if has_failed {
        return Err(Ending::Missing);
    }
    if (is_loading || graph.release.is_some()) && is_new_play {
        // The event's release and its other variants will be wanted next.
        event.load(backend, false);
    }
    let is_ready = !is_loading && scene.gate == Gate::Open;
    match request.deadline {
        Some(_) if scene.gate == Gate::Locked => return Err(Ending::Locked),
        Some(_) if scene.mixer.buses[request.play.bus.index].held => return Err(Ending::Paused),
        Some(deadline) if is_ready && now > deadline => return Err(Ending::Late),
        _ if !is_ready => return Ok(None),
        _ => {}
    }
    for (place, sample) in streamed {
        let (file, looping) = (&event.files[sample], graph.samples[sample].looping);
        let stream = backend.open_stream(file, request.play.id, looping, request.timing.offset);
        media.insert(place, (sample, stream, None));
    }
    Ok(Some(Media(media)))
}

fn start<B: Files>(
    scene: &mut Scene<B>,
    backend: &B,
    id: InstanceId,
    media: Media<B>,
    (moment, placed_at): (Moment, Moment),
) -> Option<()> {
    let Request {
        play,
        timing,
        resolution,
        deadline,
    } = scene.roster.take_request(id)?;
    let mut sound = Sound::new(play, timing, Timeline::new(resolution), media);
    sound.locate(&scene.listener);
    scene.roster.put(Instance::Started(sound));
    scene.refresh(id, backend, timing.due);
    let mut sound = scene.roster.edit(id)?;
    let bus = &scene.mixer.buses[sound.play.bus.index];
    let is_late = sound.place_start(bus, placed_at, AudioTime::ZERO);
    let is_missing = sound.timeline.misses_its_files();
    sound.was_held = bus.held;
    drop(sound);

    if is_missing {
        scene.roster.end(id, Ending::Missing, moment);
    }
    limits::enforce(&mut scene.roster, id, moment);
    scene.roster.sound(id)?;
    scene.roster.totals.late_starts += u32::from(is_late && deadline.is_some());
    scene.offer_voice(id, moment);
    scene.newcomers.push(id);
    Some(())
}
