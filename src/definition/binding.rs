use super::AnimationCurve;
use crate::data::{Limit, record};

record! {
    /// Scales a bus by the linear volume that a curve gives for a parameter.
    pub struct ParameterBinding: Plain {
        [1] "parameter" parameter: String, Limit::NOT_EMPTY;
        [2] "busId" bus_id: String;
        [3] "curve" curve: AnimationCurve;
    }
}
