use wasm_bindgen_test::wasm_bindgen_test;

#[path = "../support/pinned_picks.rs"]
mod pinned_picks;

#[wasm_bindgen_test]
fn picks_are_as_pinned() {
    pinned_picks::assert_picks_are_as_pinned();
}
