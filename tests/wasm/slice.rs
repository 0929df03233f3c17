//! The survey's SIMD takes other instructions in wasm, so it is checked here against plain sums.

use heelstrike::slice::audio::Audio;
use heelstrike::slice::high_pass::HighPass;
use heelstrike::slice::survey::Surveyor;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn the_survey_agrees_with_plain_arithmetic() {
    let tone = |frame: u32| 0.5 * (f64::from(frame) * std::f64::consts::TAU / 24.0).sin() as f32;
    let left: Vec<f32> = (0..24_000).map(tone).collect();
    let right = left.iter().map(|sample| 0.2 - sample).collect();
    let audio = Audio {
        sample_rate: 48_000,
        channels: vec![left, right],
    };
    let survey = Surveyor::new(&audio, &HighPass::new(35.0, 48_000)).finish(&audio);

    // 2 kHz at half scale, whatever the polarity and the offset; a block is one period.
    let is_near = |value: f32, wanted: f32| (value / wanted - 1.0).abs() < 0.01;
    let step = 2.0 * (std::f32::consts::PI / 24.0).sin();
    for block in 500..900 {
        assert!(is_near(survey.envelope.power[block], 0.125));
        assert!(is_near(survey.envelope.peak[block], 0.5));
        assert!(is_near(
            survey.envelope.brightness[block],
            0.125 * step * step
        ));
    }
    for column in &survey.columns[50..90] {
        assert!(is_near(column.bands.iter().sum(), 0.125));
        assert!(is_near(column.moment / column.power, 2_000.0));
    }
}
