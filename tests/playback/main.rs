//! The scheduler's decisions, against a recording backend, with time driven by hand.
#![cfg(not(target_arch = "wasm32"))]

mod band;
mod controls;
mod game;
mod heard_time;
mod line;
mod music;
mod random_calls;
mod random_definitions;
mod random_music;
mod recorder;
mod repeats;
mod scheduling;
mod space;
mod stalls;
mod streams;
mod work_done;
