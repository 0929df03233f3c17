//! Markup as JavaScript hands it over.

use heelstrike::bindings::edge::to_value;
use heelstrike::contact::markup::Markup;
use heelstrike::error::Result;
use wasm_bindgen_test::wasm_bindgen_test;

fn read(json: &str) -> Result<Markup> {
    Markup::read(&to_value(&js_sys::JSON::parse(json).unwrap()).unwrap())
}

#[wasm_bindgen_test]
fn a_clip_may_have_any_name() {
    let markup = read(r#"{"clips":{"__proto__":{"contacts":[]},"type":{"contacts":[]}}}"#).unwrap();
    let names: Vec<&str> = markup.clips.0.iter().map(|clip| clip.0.as_str()).collect();
    assert_eq!(names, ["__proto__", "type"]);
}

#[wasm_bindgen_test]
fn a_phase_in_seconds_is_refused_by_its_path() {
    let error =
        read(r#"{"clips":{"Walk":{"contacts":[{"name":"left","phase":1.2}]}}}"#).unwrap_err();
    assert_eq!(error.code, "invalid-markup");
    assert!(
        error.message.contains("clips.Walk.contacts[0].phase"),
        "{error}"
    );
}
