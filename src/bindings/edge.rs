//! Data and errors crossing between JavaScript and Rust.

use std::cell::RefCell;

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::data::{self, Declared, Fault, MAX_DEPTH, MAX_VALUES, Value};
use crate::error::{Error, Result};

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.message);
        thrown.set_name("HeelstrikeError");
        set(&thrown, "code", &error.code.into());
        thrown.into()
    }
}

/// Reads and checks users' data. A fault becomes an error with `code`, which starts with `subject`
/// and gives the path to the bad field. Keys set to `undefined` count as absent.
pub fn from_js<T: Declared>(input: &JsValue, code: &'static str, subject: &str) -> Result<T> {
    to_value(input)
        .and_then(|value| data::read(&value))
        .map_err(|fault| fault.into_error(code, subject))
}

/// A declared type as `JSON.parse` would give it.
pub fn to_js(output: &impl Declared) -> JsValue {
    JsValue::from(&output.to_value())
}

impl From<&Value> for JsValue {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null | Value::Other => JsValue::NULL,
            &Value::Bool(flag) => flag.into(),
            &Value::Number(number) => number.into(),
            Value::Text(text) => text.into(),
            Value::List(items) => {
                let array = Array::new();
                for item in items {
                    array.push(&item.into());
                }
                array.into()
            }
            Value::Object(entries) => {
                let object = Object::new();
                for (key, value) in entries {
                    set(&object, key, &value.into());
                }
                object.into()
            }
        }
    }
}

/// Setting a property on a fresh object cannot fail.
fn set(object: &JsValue, key: &str, value: &JsValue) {
    let _ = Reflect::set(object, &js_key(key), value);
}

/// The same few keys come again and again, and decoding each afresh is slow. A key
/// replaces any other that has its slot.
fn js_key(key: &str) -> JsValue {
    const SLOTS: usize = 251;
    thread_local! {
        static RECENT: RefCell<Vec<Option<(String, JsValue)>>> = RefCell::new(vec![None; SLOTS]);
    }
    let slot = (key.bytes()).fold(0, |slot, byte| (slot * 31 + usize::from(byte)) % SLOTS);
    RECENT.with_borrow_mut(|recent| match &mut recent[slot] {
        Some((known, made)) if known == key => made.clone(),
        entry => entry.insert((key.to_owned(), key.into())).1.clone(),
    })
}

pub fn to_value(input: &JsValue) -> Result<Value, Fault> {
    let mut budget = MAX_VALUES;
    copy(input, MAX_DEPTH, &mut budget)
}

fn copy(input: &JsValue, depth: usize, budget: &mut usize) -> Result<Value, Fault> {
    if depth == 0 {
        return Err(Fault::new(format!(
            "is nested over {MAX_DEPTH} levels deep, or contains itself"
        )));
    }
    let too_large = || Fault::new(format!("holds over {MAX_VALUES} values"));
    *budget = budget.checked_sub(1).ok_or_else(too_large)?;

    Ok(if let Some(number) = input.as_f64() {
        Value::Number(number)
    } else if let Some(text) = input.as_string() {
        Value::Text(text)
    } else if let Some(flag) = input.as_bool() {
        Value::Bool(flag)
    } else if input.is_null() || input.is_undefined() {
        Value::Null
    } else if let Some(array) = input.dyn_ref::<Array>() {
        if array.length() as usize > *budget {
            return Err(too_large());
        }
        let mut items = Vec::new();
        for item in array.iter() {
            items.push(copy(&item, depth - 1, budget)?);
        }
        Value::List(items)
    } else if input.is_object() && !is_collection(input) {
        let mut entries = Vec::new();
        for key in Object::keys::<JsValue>(input.unchecked_ref()).iter() {
            let value = Reflect::get(input, &key)
                .map_err(|_| Fault::new("has a property that throws when read"))?;
            if !value.is_undefined() {
                let key = key.as_string().unwrap_or_default();
                entries.push((key, copy(&value, depth - 1, budget)?));
            }
        }
        Value::Object(entries)
    } else {
        Value::Other
    })
}

/// A Map, Set or typed array would otherwise pass for an object with the wrong keys, or none.
fn is_collection(input: &JsValue) -> bool {
    Reflect::has(input, &js_sys::Symbol::iterator()).unwrap_or(true)
}
