use std::collections::VecDeque;

use super::id::InstanceId;
use crate::units::{AudioTime, Seconds, Span};

/// The longest span that each class takes.
const LONGEST: [f64; 6] = [0.125, 0.5, 2.0, 8.0, 64.0, f64::INFINITY];

/// Finds the instances that overlap a moment, at a cost that does not grow with those that don't.
/// Spans are kept in classes of like length, each in order of start, so only a short run of each
/// class can reach any moment.
#[derive(Debug, Default)]
pub struct Overlaps {
    classes: [VecDeque<(Span, InstanceId)>; LONGEST.len()],
}

impl Overlaps {
    pub fn len(&self) -> usize {
        self.classes.iter().map(VecDeque::len).sum()
    }

    /// `old` is what `id` is listed with, if it is.
    pub fn relist(&mut self, id: InstanceId, old: Option<Span>, new: Option<Span>) {
        if old == new {
            return;
        }
        if let Some(old) = old {
            let (class, place) = self.find(id, old);
            match new {
                Some(new) if new.start == old.start && class_of(new) == class_of(old) => {
                    return class[place].0 = new;
                }
                _ => class.remove(place),
            };
        }
        if let Some(new) = new {
            let (class, place) = self.find(id, new);
            class.insert(place, (new, id));
        }
    }

    /// Those that start no later than `started_by`, and end after `ending_after`.
    pub fn search(&self, ending_after: AudioTime, started_by: AudioTime) -> Vec<InstanceId> {
        let mut found = Vec::new();
        for (class, longest) in self.classes.iter().zip(LONGEST) {
            let earliest = ending_after - Seconds(longest);
            let mut place = first_from(class, earliest, InstanceId::new(0, 0));
            while let Some((span, id)) = class.get(place).filter(|each| each.0.start <= started_by)
            {
                if span.end > ending_after {
                    found.push(*id);
                }
                place += 1;
            }
        }
        found
    }

    pub fn all(&self) -> Vec<InstanceId> {
        self.search(AudioTime(f64::NEG_INFINITY), AudioTime::NEVER)
    }

    /// The first, in order of start and then of play, that comes after the given two.
    pub fn next_after(&self, start: AudioTime, id: InstanceId) -> Option<(AudioTime, InstanceId)> {
        let mut next: Option<(AudioTime, InstanceId)> = None;
        for class in &self.classes {
            let mut place = first_from(class, start, id);
            place += usize::from(class.get(place).is_some_and(|each| each.1 == id));
            if let Some(&(span, id)) = class.get(place)
                && next.is_none_or(|next| (span.start, id) < next)
            {
                next = Some((span.start, id));
            }
        }
        next
    }

    fn find(&mut self, id: InstanceId, span: Span) -> (&mut VecDeque<(Span, InstanceId)>, usize) {
        let class = &mut self.classes[class_of(span)];
        let place = first_from(class, span.start, id);
        (class, place)
    }
}

fn class_of(span: Span) -> usize {
    let length = (span.end - span.start).0;
    LONGEST.iter().filter(|&&longest| length > longest).count()
}

fn first_from(class: &VecDeque<(Span, InstanceId)>, start: AudioTime, id: InstanceId) -> usize {
    class.partition_point(|each| each.0.start < start || (each.0.start == start && each.1 < id))
}

#[test]
fn it_finds_what_looking_at_every_span_finds() {
    let mut random = crate::event::SplitMix64::new(1);
    let (mut overlaps, mut spans) = (Overlaps::default(), [None; 40]);
    let id_of = |slot| InstanceId::new(slot, 1);
    for _ in 0..5000 {
        let slot = (random.unit() * 40.0) as usize;
        let start = AudioTime((random.unit() * 20.0).floor());
        let end = start
            + Seconds([0.0, 0.1, 1.5, 7.0, 99.0, f64::INFINITY][slot % 6] * (1.0 - random.unit()));
        let new = (random.unit() < 0.8).then_some(Span { start, end });
        overlaps.relist(id_of(slot), std::mem::replace(&mut spans[slot], new), new);

        let time = AudioTime(random.unit() * 25.0);
        let covers = |slot: &usize| spans[*slot].is_some_and(|s| s.start <= time && s.end > time);
        let mut found = overlaps.search(time, time);
        found.sort();
        assert_eq!(found, (0..40).filter(covers).map(id_of).collect::<Vec<_>>());
        assert_eq!(overlaps.all().len(), spans.iter().flatten().count());
    }
}
