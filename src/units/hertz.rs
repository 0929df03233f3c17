use super::quantity;

quantity! {
    /// A frequency.
    Hertz
}
