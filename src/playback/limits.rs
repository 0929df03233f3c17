//! `maxInstances` and `cooldown`, among instances that may be scheduled in any order, or withdrawn.

use super::backend::{Files, Moment};
use super::ending::Ending;
use super::id::InstanceId;
use super::roster::Roster;
use super::sound::Sound;
use crate::definition::StealMode;
use crate::mixer::DECLICK;
use crate::units::Seconds;

/// Applies the limit among the sounds that are playing when this one starts, and again for each
/// that was scheduled to start during it. This one may be the one that gives way.
pub fn enforce<B: Files>(roster: &mut Roster<B>, id: InstanceId, moment: Moment) -> Option<()> {
    let sound = (roster.sound(id)).filter(|sound| sound.play.controls.role.is_limited())?;
    let (event, start) = (sound.play.event.clone(), sound.life.start);
    if let Some(cooldown) = event.description.cooldown {
        let mut starts = event.group.starts.borrow_mut();
        starts.retain(|other| other.0 + cooldown > moment.now);
        if (starts.iter()).any(|other| (start - other.0).0.abs() < cooldown.0 - 1e-9) {
            drop(starts);
            roster.end(id, Ending::Cooldown, moment);
            return None;
        }
        starts.push((start, id));
    }
    make_room(roster, id, moment);
    recheck_later_rivals(roster, id, moment)
}

/// Gives back the places that were taken for instances which then never began.
pub fn undo_needless_steals<B: Files>(roster: &mut Roster<B>, moment: Moment) {
    while let Some((thief, victim)) = roster.needless_steals.pop() {
        if let Some(mut sound) = roster.edit(victim) {
            let mut stops = std::mem::take(&mut sound.play.stops.0);
            stops.retain(|stop| {
                stop.thief != Some(thief)
                    || sound.time_to_withdraw(stop.fade.start, moment) <= Seconds::ZERO
            });
            sound.play.stops.0 = stops;
        }
        recheck_later_rivals(roster, victim, moment);
    }
}

fn make_room<B: Files>(roster: &mut Roster<B>, id: InstanceId, moment: Moment) -> Option<()> {
    let sound = roster.sound(id)?;
    let limit = exceeded_limit(sound)?;
    let (start, mode) = (sound.life.start, sound.play.event.description.steal_mode);
    // Two plays in one frame overlap, even if only one of them needed a lead.
    let members = &sound.play.event.group.members;
    let mut rivals = members.borrow().search(start, start.max(moment.soon));
    rivals.retain(|&rival| {
        rival != id && (roster.sound(rival)).is_some_and(|rival| !rival.is_over(moment.now))
    });
    while rivals.len() >= limit {
        let Some(loser) = first_to_give_way(roster, mode, &rivals, id) else {
            roster.end(id, Ending::Limit, moment);
            break;
        };
        let loser = rivals.swap_remove(loser);
        roster.stop(loser, (start, DECLICK), Some(id), moment);
        if roster.sound(loser).is_some() {
            roster.edit(id)?.victims.push(loser);
        }
    }
    Some(())
}

/// Sounds that were scheduled to start during this one made their room without it.
fn recheck_later_rivals<B: Files>(
    roster: &mut Roster<B>,
    id: InstanceId,
    moment: Moment,
) -> Option<()> {
    let from = roster.sound(id)?.life.start.max(moment.soon);
    let mut checked = (from, InstanceId::LAST);
    loop {
        let sound = roster.sound(id)?;
        exceeded_limit(sound)?;
        let members = &sound.play.event.group.members;
        let next = members.borrow().next_after(checked.0, checked.1);
        checked = next.filter(|next| next.0 < sound.time_in_group().end)?;
        make_room(roster, checked.1, moment);
    }
}

/// The limit, if the sound's group has more members than that, whenever they play.
fn exceeded_limit<B: Files>(sound: &Sound<B>) -> Option<usize> {
    let event = &sound.play.event;
    let limit = event.description.max_instances? as usize;
    (event.group.members.borrow().len() > limit).then_some(limit)
}

/// Which of `rivals` gives way, or `None` if `newcomer` does. Ties go against the oldest.
fn first_to_give_way<B: Files>(
    roster: &Roster<B>,
    mode: StealMode,
    rivals: &[InstanceId],
    newcomer: InstanceId,
) -> Option<usize> {
    let worth = |id| {
        roster.sound(id).map(|sound| match mode {
            StealMode::Quietest => sound.loudness(),
            StealMode::Farthest => -sound.distance,
            StealMode::Oldest => 0.0,
            StealMode::Newest => f64::from(u8::from(id != newcomer)),
        })
    };
    let mut loser = (None, (worth(newcomer)?, InstanceId::LAST));
    for (index, &rival) in rivals.iter().enumerate() {
        let standing = (worth(rival)?, rival);
        if standing < loser.1 {
            loser = (Some(index), standing);
        }
    }
    loser.0
}
