//! The mean of some measurements, and how widely they lie round it.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    /// That of a sample, so a single measurement has none.
    pub standard_deviation: Option<f64>,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    pub fn of(values: &[f64]) -> Option<Self> {
        let least = values.iter().copied().reduce(f64::min)?;
        let most = values.iter().copied().reduce(f64::max)?;
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        // Squaring a vast difference would overflow.
        let distance = values.iter().fold(0.0, |so_far: f64, value| so_far.hypot(value - mean));
        let standard_deviation = (values.len() > 1).then(|| distance / (count - 1.0).sqrt());
        Some(Self { mean, standard_deviation, least, most })
    }
}
