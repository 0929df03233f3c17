//! Decibels and order statistics.

/// What digital silence reads as.
pub const SILENCE_DB: f32 = -140.0;
pub const SILENCE_POWER: f32 = 1e-14;

pub fn power_db(power: f32) -> f32 {
    10.0 * power.max(SILENCE_POWER).log10()
}

pub fn amplitude_db(amplitude: f32) -> f32 {
    power_db(amplitude * amplitude)
}

pub fn power_ratio(db: f32) -> f32 {
    10f32.powf(db / 10.0)
}

/// Negative infinity when there are no values.
pub fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    let larger = |most: f32, value: f32| if value > most { value } else { most };
    values.into_iter().fold(f32::NEG_INFINITY, larger)
}

/// Where the largest value first occurs; 0 when there are none.
pub fn place_of_largest(values: impl IntoIterator<Item = f32>) -> usize {
    let mut best = (0, f32::NEG_INFINITY);
    for (place, value) in values.into_iter().enumerate() {
        if value > best.1 {
            best = (place, value);
        }
    }
    best.0
}

/// How far `value` is through `range`, from 0 to 1.
pub fn share_of(value: f32, range: std::ops::Range<f32>) -> f32 {
    ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
}

/// The value that `fraction` of the others lie under.
pub fn quantile(values: impl IntoIterator<Item = f32>, fraction: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let rank = (values.len().checked_sub(1)? as f32 * fraction).round() as usize;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}
