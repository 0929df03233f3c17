//! Chooses the rises that are hits: the sequence whose clues, and gaps, have the most evidence in
//! all. This is Viterbi's algorithm, and the evidence is in log-odds.

use super::clues::{Clues, LONG_GAP_SECONDS};
use super::weights;

/// For each rise, how much better the best sequence is with it than without: 0 or more for its
/// members, and less for the rest. `lean` is added to every rise's own evidence.
pub fn weigh(clues: &Clues, lean: f32) -> Vec<f32> {
    let own: Vec<f32> = (clues.own.iter().map(|own| lean + sum(own, &weights::OWN))).collect();
    let hits = best_sequence(clues, &own);
    let evidence = |rise: usize| {
        let evidence = own[rise] + sum(&clues.gaps_with(rise, &hits), &weights::GAP);
        // Only rounding could give the other sign.
        match hits.binary_search(&rise) {
            Ok(_) => evidence.max(0.0),
            Err(_) => evidence.min(-f32::EPSILON),
        }
    };
    (0..own.len()).map(evidence).collect()
}

fn best_sequence(clues: &Clues, own: &[f32]) -> Vec<usize> {
    // For each rise, the total of the best sequence that ends with it, and the hit before it there.
    let mut best: Vec<(f64, Option<usize>)> = Vec::with_capacity(own.len());
    let better = |a: &(f64, _), b: &(f64, _)| a.0.total_cmp(&b.0);
    let (mut first_near, mut best_far) = (0, None);
    for (rise, &own) in own.iter().enumerate() {
        while clues.time(rise) - clues.time(first_near) > LONG_GAP_SECONDS {
            if best_far.is_none_or(|far: usize| best[first_near].0 > best[far].0) {
                best_far = Some(first_near);
            }
            first_near += 1;
        }
        let after = |from: usize| {
            let gap = sum(&clues.gap(from, rise), &weights::GAP);
            (best[from].0 + f64::from(gap), Some(from))
        };
        let ways = (first_near..rise).chain(best_far).map(after);
        let (total, from) = ways
            .filter(|way| way.0 > 0.0)
            .max_by(better)
            .unwrap_or_default();
        best.push((total + f64::from(own), from));
    }
    let endings = best
        .iter()
        .enumerate()
        .map(|(rise, way)| (way.0, Some(rise)));
    let (_, last) = endings
        .filter(|way| way.0 > 0.0)
        .max_by(better)
        .unwrap_or_default();
    let mut hits: Vec<usize> = std::iter::successors(last, |&rise| best[rise].1).collect();
    hits.reverse();
    hits
}

fn sum<const N: usize>(clues: &[f32; N], weights: &[f32; N]) -> f32 {
    (clues
        .iter()
        .zip(weights)
        .map(|(clue, weight)| clue * weight))
    .sum()
}
