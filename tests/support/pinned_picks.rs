use heelstrike::data::Declared;
use heelstrike::definition::*;
use heelstrike::event::*;
use heelstrike::units::Cents;

use crate::resolving::*;

/// The picks that the browsers are held to as well.
pub fn assert_picks_are_as_pinned() {
    let variant = |url: char| {
        Clip::Sample(SampleAudioClip {
            url: url.into(),
            pitch_random: Cents(100.0),
            ..Default::default()
        })
    };
    let graph = graph_of(&Clip::Random(RandomContainerAudioClip {
        children: "abcde".chars().map(variant).collect(),
        weights: Some(vec![3.0, 1.0, 1.0, 2.0, 1.0]),
        avoid_repeating_last: 2,
        ..Default::default()
    }));
    let mut history = History::default();
    let picks = [0, 1, 2, 3, -1, (1 << 53) - 1, 31, 32].map(|seed| {
        let voice = &resolve(&graph, seed, &mut history).picks[0];
        (&sample_of(&graph, voice).url, voice.pitch)
    });
    let pinned: serde_json::Value =
        serde_json::from_str(include_str!("../render/picks.json")).unwrap();
    assert_eq!(
        serde_json::json!({ "picks": picks, "history": history.to_value() }),
        pinned
    );
}
