//! Logistic regression, by Newton's method.

/// Draws the weights towards 0, so that a clue which few examples have gets no great weight.
const RIDGE: f64 = 1.25e-5;
/// The weights have stopped changing in their third decimal well before this.
const STEPS: usize = 25;

pub struct Example {
    pub clues: Vec<f32>,
    pub is_hit: bool,
    /// How many examples it counts as.
    pub importance: f64,
}

pub fn fit(examples: &[Example]) -> Vec<f64> {
    let size = examples[0].clues.len();
    let mut weights = vec![0.0; size];
    for _ in 0..STEPS {
        // The loss's second derivatives, with its gradient as one more column.
        let mut system = vec![vec![0.0; size + 1]; size];
        for example in examples {
            let clues = || example.clues.iter().map(|&clue| f64::from(clue));
            let odds: f64 = clues()
                .zip(&weights)
                .map(|(clue, weight)| clue * weight)
                .sum();
            let chance = 1.0 / (1.0 + (-odds).exp());
            let share = example.importance / examples.len() as f64;
            for (row, first) in system.iter_mut().zip(clues()) {
                for (cell, second) in row.iter_mut().zip(clues()) {
                    *cell += share * chance * (1.0 - chance) * first * second;
                }
                row[size] += share * (chance - f64::from(example.is_hit)) * first;
            }
        }
        for (index, row) in system.iter_mut().enumerate() {
            row[index] += RIDGE;
            row[size] += RIDGE * weights[index];
        }
        for (weight, step) in weights.iter_mut().zip(solve(system)) {
            *weight -= step;
        }
    }
    weights
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut system: Vec<Vec<f64>>) -> Vec<f64> {
    let size = system.len();
    for index in 0..size {
        let pivot: Vec<f64> =
            (system[index].iter().map(|cell| cell / system[index][index])).collect();
        for row in &mut system {
            let factor = row[index];
            (row.iter_mut().zip(&pivot)).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        system[index] = pivot;
    }
    system.iter().map(|row| row[size]).collect()
}
