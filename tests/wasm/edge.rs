use heelstrike::bindings::edge::from_js;
use heelstrike::data::record;
use heelstrike::error::Error;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

record! {
    struct Node: Plain {
        "gain" gain: f64 = Number(0.0);
        "children" children: Vec<Node> = Empty;
    }
}

fn read(source: &str) -> Result<Node, Error> {
    from_js(&js_sys::eval(source).unwrap(), "bad", "node")
}

fn problem(source: &str) -> String {
    read(source).unwrap_err().message
}

#[wasm_bindgen_test]
fn undefined_counts_as_absent() {
    assert_eq!(read("({ gain: undefined })"), Ok(Node::default()));
}

#[wasm_bindgen_test]
fn a_fault_gives_the_path_to_its_field() {
    assert_eq!(
        problem("({ children: [{}, { gain: NaN }] })"),
        "node: children[1].gain must be a finite number, not NaN"
    );
    assert_eq!(
        problem("({ children: [{ gian: 1 }] })"),
        "node: children[0].gian is not a known key (known: gain, children)"
    );
}

#[wasm_bindgen_test]
fn a_map_does_not_pass_for_an_empty_object() {
    assert!(problem("new Map([['gain', 1]])").contains("not plain data"));
}

#[wasm_bindgen_test]
fn cycles_and_absurd_lengths_are_refused() {
    assert!(problem("{ const n = { children: [] }; n.children.push(n); n }").contains("itself"));
    assert!(problem("({ children: new Array(4e9) })").contains("holds over"));
}

#[wasm_bindgen_test]
fn errors_arrive_as_error_objects_with_a_code() {
    let thrown = JsValue::from(Error::new("some-code", "why"));
    assert_eq!(thrown.dyn_ref::<js_sys::Error>().unwrap().message(), "why");
    assert_eq!(
        js_sys::Reflect::get(&thrown, &"code".into()).unwrap(),
        "some-code"
    );
}
