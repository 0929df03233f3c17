//! The webaudio module.
