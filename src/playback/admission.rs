//! From a request to a sound, or to the reason why not.

use super::backend::{Files, Loading, Moment};
use super::ending::Ending;
use super::id::InstanceId;
use super::instance::{Instance, Request};
use super::limits;
use super::scene::{Gate, Scene};
use super::sound::Sound;
use super::timeline::{FileSize, Timeline};
use crate::units::AudioTime;

/// By layer. A stream has no size.
struct Media<B: Files> {
    audio: Vec<B::Audio>,
    sizes: Vec<Option<FileSize>>,
}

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
        Ok(Some(media)) => drop(start(scene, id, media, moment, placed_at)),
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
    let (event, voices) = (&request.play.event, &request.resolution.voices);
    let streams =
        |sample: usize| event.graph.samples[sample].stream && backend.streams(&event.files[sample]);
    let (mut audio, mut sizes) = (Vec::with_capacity(voices.len()), Vec::new());
    let (mut is_loading, mut has_failed) = (false, false);
    for voice in voices {
        if streams(voice.sample) {
            sizes.push(None);
            continue;
        }
        match backend.load(&event.files[voice.sample], is_new_play) {
            Loading::Done(decoded, size) => {
                audio.push(decoded);
                sizes.push(Some(size));
            }
            Loading::UnderWay => is_loading = true,
            Loading::Failed => has_failed = true,
        }
    }
    if has_failed {
        return Err(Ending::Missing);
    }
    if is_loading && is_new_play {
        // The event's other variants will be wanted next.
        for sample in (0..event.files.len()).filter(|&sample| !streams(sample)) {
            backend.load(&event.files[sample], false);
        }
    }
    let is_ready = !is_loading && scene.gate == Gate::Open;
    match request.deadline {
        Some(_) if scene.gate == Gate::Locked => return Err(Ending::Locked),
        Some(_) if scene.mixer.buses[request.play.bus.index].held => return Err(Ending::Paused),
        Some(deadline) if is_ready && now > deadline => return Err(Ending::Late),
        _ if !is_ready => return Ok(None),
        _ => {}
    }
    for (layer, voice) in voices.iter().enumerate() {
        if sizes[layer].is_none() {
            let (file, looping) = (
                &event.files[voice.sample],
                event.graph.samples[voice.sample].looping,
            );
            let stream = backend.open_stream(file, request.play.id, looping, request.timing.offset);
            audio.insert(layer, stream);
        }
    }
    Ok(Some(Media { audio, sizes }))
}

fn start<B: Files>(
    scene: &mut Scene<B>,
    id: InstanceId,
    media: Media<B>,
    moment: Moment,
    placed_at: Moment,
) -> Option<()> {
    let Request {
        play,
        timing,
        resolution,
        deadline,
    } = scene.roster.take_request(id)?;
    let timeline = Timeline::new(resolution, &play.event.graph, &media.sizes, play.pitch);
    let is_missing = timeline.misses_its_files();
    let bus = &scene.mixer.buses[play.bus.index];
    let mut sound = Sound::new(play, timing, timeline, media.audio);
    let is_late = sound.place_start(bus, placed_at, AudioTime::ZERO);
    sound.was_held = bus.held;
    sound.follow_blends(&scene.mixer);
    sound.locate(&scene.listener);
    scene.roster.put(Instance::Started(sound));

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
