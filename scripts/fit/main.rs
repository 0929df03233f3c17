//! `fit ONE_SHOTS weights` prints `src/slice/detect/weights.rs`, fitted on one half of the
//! one-shots. `fit ONE_SHOTS scores` scores the slicer on the other. `scripts/fit.ts` runs both.

mod one_shots;
mod regression;
mod sound;
mod takes;

use heelstrike::manifest::settings::Choices;
use heelstrike::slice::audio::Samples;
use heelstrike::slice::detect::Novelty;
use heelstrike::slice::detect::clues::{self, Clues};
use heelstrike::slice::level::largest;
use heelstrike::slice::plan::Request;
use heelstrike::slice::survey::{Survey, Surveyor};
use one_shots::Family;
use regression::Example;
use takes::{CONDITIONS, Take};

/// Takes of one condition are assembled until they hold this many hits, or are this many.
const HITS_OF_A_CONDITION: usize = 400;
const MOST_TAKES: usize = 150;
const TOLERANCE_SECONDS: f32 = 0.05;
/// A slow hit's rise comes up to this long after its attack.
const RISE_WITHIN_SECONDS: f32 = 0.3;
/// The hit is the first rise there with this share of the strongest's size.
const FIRST_RISE_SHARE: f32 = 0.8;
/// A lost hit costs more than a stray clip, which the pool leaves out.
const HIT_IMPORTANCE: f64 = 4.0;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, job] = &arguments[..] else {
        panic!("give the one-shots' folder, and then weights or scores");
    };
    let [to_fit, to_test] = one_shots::load(folder.as_ref());
    match job.as_str() {
        "weights" => print_weights(&to_fit),
        _ => print_scores(&to_test),
    }
}

fn takes_of(families: &[Family], condition: usize) -> impl Iterator<Item = Take> {
    let seeds = (0..MOST_TAKES).map(move |take| (condition * MOST_TAKES + take) as u64);
    let mut hits = 0;
    seeds.map_while(move |seed| {
        let take = (hits < HITS_OF_A_CONDITION)
            .then(|| takes::assemble(families, CONDITIONS[condition], seed))?;
        hits += take.hits.len();
        Some(take)
    })
}

fn survey(take: &Take) -> (Request, Survey) {
    let request = Request::new(None, &Choices::default(), None).expect("the defaults are valid");
    let filter = request.measuring_filter(take.audio.shape());
    (
        request,
        Surveyor::new(&take.audio, &filter).finish(&take.audio),
    )
}

fn print_weights(families: &[Family]) {
    // The rounds of a burst are found by their period, not by these weights.
    let conditions = (0..CONDITIONS.len()).filter(|&index| CONDITIONS[index] != "burst");
    let takes = conditions.flat_map(|condition| takes_of(families, condition));
    let weights = regression::fit(&takes.flat_map(examples).collect::<Vec<_>>());

    println!("//! The log-odds that each clue is worth. `npm run fit` writes this file.");
    println!("#![allow(clippy::approx_constant, reason = \"a weight may fall near one\")]");
    let (own, gap) = weights.split_at(clues::OWN.len());
    for (name, meanings, weights) in [("OWN", &clues::OWN[..], own), ("GAP", &clues::GAP, gap)] {
        println!(
            "\n#[rustfmt::skip]\npub const {name}: [f32; {}] = [",
            weights.len()
        );
        for (meaning, weight) in meanings.iter().zip(weights) {
            println!("    {weight:5.2}, // {meaning}.");
        }
        println!("];");
    }
}

/// Each rise, given which of the others are hits. Fitting these maximises the pseudo-likelihood.
fn examples(take: Take) -> Vec<Example> {
    let (_, survey) = survey(&take);
    let novelty = Novelty::measure(&survey);
    let clues = Clues::gather(&survey, &novelty);
    let rises = 0..clues.own.len();
    let size = |rise| {
        novelty.salience(
            survey
                .grid
                .columns(clues.time(rise).into())
                .min(survey.columns.len() - 1),
        )
    };
    let rise_of = |(index, hit): (usize, &std::ops::Range<f32>)| {
        let next = take.hits.get(index + 1).map_or(f32::MAX, |next| next.start);
        let span = hit.start - TOLERANCE_SECONDS
            ..(hit.start + RISE_WITHIN_SECONDS).min(next - TOLERANCE_SECONDS);
        let mut near = rises
            .clone()
            .filter(|&rise| span.contains(&clues.time(rise)));
        let strongest = largest(near.clone().map(size));
        near.find(|&rise| size(rise) >= FIRST_RISE_SHARE * strongest)
    };
    let hits: Vec<usize> = take.hits.iter().enumerate().filter_map(rise_of).collect();
    let example = |rise: usize| {
        let is_hit = hits.contains(&rise);
        Example {
            clues: [&clues.own[rise][..], &clues.gaps_with(rise, &hits)].concat(),
            is_hit,
            // Each take counts alike, since one wrong clip spoils a short take as it does a long one.
            importance: if is_hit { HIT_IMPORTANCE } else { 1.0 } / take.hits.len() as f64,
        }
    };
    rises.map(example).collect()
}

fn print_scores(families: &[Family]) {
    println!("| Condition | F at ±50 ms | Takes with every hit right |\n| --- | --- | --- |");
    let print = |name: &str, scores: &[(usize, usize)]| {
        let (paired, all) =
            (scores.iter()).fold((0, 0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
        let right = scores.iter().filter(|(paired, all)| paired == all).count();
        println!(
            "| {name} | {:.3} | {right} of {} |",
            paired as f32 / all as f32,
            scores.len()
        );
    };
    let mut all = Vec::new();
    for (condition, name) in CONDITIONS.iter().enumerate() {
        let scores: Vec<_> = takes_of(families, condition).map(score).collect();
        print(name, &scores);
        all.extend(scores);
    }
    print("all", &all);
}

/// Of the true hits and the clips together, how many are in a pair, and how many there are.
fn score(take: Take) -> (usize, usize) {
    let (request, survey) = survey(&take);
    let mut clips = request
        .plan(&survey, Vec::new())
        .expect("WAV takes any audio")
        .clips;
    let all = take.hits.len() + clips.len();
    let mut paired = 0;
    for hit in &take.hits {
        let near = (clips.iter())
            .position(|clip| (clip.attack as f32 - hit.start).abs() <= TOLERANCE_SECONDS);
        paired += near.map_or(0, |clip| {
            clips.remove(clip);
            2
        });
    }
    (paired, all)
}
