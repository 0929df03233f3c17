/// The sine of a share of a right angle, by its series. The library's would add 3 KB to a game.
pub fn quarter_sine(share: f64) -> f64 {
    let angle = share * std::f64::consts::FRAC_PI_2;
    let next = |sum: f64, divisor: &f64| 1.0 - sum * angle * angle / divisor;
    angle * [110.0, 72.0, 42.0, 20.0, 6.0].iter().fold(1.0, next)
}
