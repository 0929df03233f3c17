//! Contacts: the phases of an animation clip at which something happens, such as a foot landing.
//! [`measure`] finds them offline, and [`tracker`] reports them while the clip plays.

pub mod markup;

#[cfg(feature = "runtime")]
pub mod crossing;
#[cfg(feature = "runtime")]
pub mod tracker;

#[cfg(feature = "tools")]
pub mod measure;
