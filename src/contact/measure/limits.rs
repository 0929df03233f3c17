//! The limits that several steps of measuring share. Lengths are in legs: a person's is near 0.9 m.

/// A sole this near its floor touches it: about what a shoe and a skinned mesh give.
pub const TOUCH: f64 = 0.01;
/// A sole this near its floor may be bearing weight. Captured soles wander by as much in a stance.
pub const DOWN: f64 = 0.03;
/// Legs a second. A sole that slips more slowly grips: standing feet in captured motion creep so.
pub const GRIP_SPEED: f64 = 0.25;
/// A foot that has moved less than this, a third of its own length, is where it was.
pub const SAME_PLACE: f64 = 0.1;
/// Half the rise of a stair. Levels that are further apart are different floors.
pub const RISER: f64 = 0.1;
/// Legs a second: a slow walk. No swimmer's feet push so steadily and so fast.
pub const BRISK: f64 = 1.0;
/// A foot that rests deeper than this under the rig's floor has a floor of its own.
pub const SUNKEN: f64 = 2.0 * DOWN;
