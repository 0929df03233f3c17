//! The runtime's exports for definitions and the engine.

mod definitions;
