//! Asks for the pieces that sounds are coming to, and holds a sound whose next piece is late. All
//! that keeps time with that sound is held too, so they go on in step.

use super::backend::{Backend, Moment};
use super::horizon::REACH;
use super::id::InstanceId;
use super::play::Role;
use super::scene::Scene;
use super::sound::Sound;
use crate::units::{AudioTime, Seconds};

/// How long before its time a piece is fetched. It takes little memory until it is decoded.
const FETCH_AHEAD: Seconds = Seconds(12.0);
const DECODE_AHEAD: Seconds = Seconds(REACH.0 + 1.0);
/// A sound is held when it has this much left, which is time to fade out with a frame to spare.
const LEAST_LEFT: Seconds = Seconds(0.1);
/// It goes on when it has this much, and so does not stutter.
const ENOUGH_LEFT: Seconds = Seconds(1.0);
const INTERVAL: Seconds = Seconds(0.04);

#[derive(Default)]
pub struct Streaming {
    due: AudioTime,
    /// The latest time for which a call has been asked.
    call: AudioTime,
    held: Vec<InstanceId>,
}

/// Instances that were started together on one bus keep time with each other.
type Group = (usize, AudioTime);

impl Streaming {
    /// Returns whether it has held a sound or let one go.
    pub fn follow<B: Backend>(
        &mut self,
        scene: &mut Scene<B>,
        backend: &mut B,
        moment: Moment,
    ) -> bool {
        let (roster, before) = (&scene.roster, scene.streamed.len());
        scene.streamed.retain(|&id| roster.sound(id).is_some());
        let has_changed = scene.streamed.len() < before
            || scene.streamed.iter().any(|&id| roster.has_changed(id));
        if before == 0 || (!has_changed && moment.now < self.due) {
            return false;
        }
        self.due = moment.now + INTERVAL;

        let (mut leaders, mut late): (_, Vec<Group>) = (Vec::new(), Vec::new());
        let mut least_left = Seconds::ENDLESS;
        for sound in scene.streamed.iter().filter_map(|&id| roster.sound(id)) {
            let plays_for = sound.play.controls.plays_for;
            let leader = plays_for.and_then(|id| roster.sound(id)).unwrap_or(sound);
            let group = (leader.play.bus.index, leader.timing.due);
            let left = ask_for_pieces(sound, backend, moment);
            let is_held = leader.play.controls.awaits_piece;
            // A hold withdraws the parts that have not begun, and nobody would wait for theirs.
            let may_hold = !sound.is_starting()
                && (sound.play.controls.role != Role::Part || sound.life.start < moment.soon);
            if may_hold && left < if is_held { ENOUGH_LEFT } else { LEAST_LEFT } {
                late.push(group);
            } else if !sound.is_paused() {
                least_left = least_left.min(left.max(LEAST_LEFT));
            }
            leaders.push((leader.play.id, group));
        }
        backend.drop_unasked_pieces();
        // A hidden tab has no frame in which to notice.
        let call = moment.now + least_left - LEAST_LEFT * 0.75;
        if least_left < ENOUGH_LEFT && (self.call <= moment.now || call < self.call - INTERVAL) {
            self.call = call;
            backend.call_at(call);
        }

        let mut held = Vec::new();
        for (id, group) in leaders {
            if late.contains(&group) && !held.contains(&id) {
                held.push(id);
            }
        }
        let were_held = std::mem::replace(&mut self.held, held);
        let mut has_changed = false;
        for &id in were_held.iter().chain(&self.held) {
            if were_held.contains(&id) != self.held.contains(&id) {
                hold(scene, id, self.held.contains(&id));
                has_changed = true;
            }
        }
        has_changed
    }
}

/// Returns the time until it comes to a piece that is not there.
fn ask_for_pieces<B: Backend>(sound: &Sound<B>, backend: &B, moment: Moment) -> Seconds {
    // A part is fed while it is virtual, so that its return holds no other up.
    let is_wanted = sound.claim.is_some()
        || sound.play.controls.role == Role::Part
        || (sound.is_paused() && sound.distance_volume > 0.0);
    let (transport, position) = (sound.transport, sound.position(moment.soon));
    let wait = (transport.time - moment.soon).max(Seconds::ZERO);
    let until = position + FETCH_AHEAD.min(sound.life.end - moment.soon) * transport.rate;
    let mut left = Seconds::ENDLESS;
    sound.each_stretch((position, until), &mut |stretch| {
        let ahead = wait + (stretch.begin - position).max(Seconds::ZERO) / transport.rate;
        if let Some(piece) = stretch.piece
            && is_wanted
            && stretch.begin <= until
            && ahead < FETCH_AHEAD
        {
            let file = &sound.play.event.files[stretch.layer.sample];
            if (backend.piece(file, piece.index, ahead < DECODE_AHEAD)).is_none() {
                left = left.min(ahead);
            }
        }
    });
    left
}

fn hold<B: Backend>(scene: &mut Scene<B>, id: InstanceId, is_held: bool) -> Option<()> {
    let helpers = scene.roster.get(id)?.play().controls.laps.clone();
    for id in helpers.into_iter().chain([id]) {
        (scene.roster).edit_any(id, &|each| each.play_mut().controls.awaits_piece = is_held);
    }
    Some(())
}
