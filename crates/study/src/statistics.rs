//! Means, Holm's correction, Wilson's interval, and McNemar's and the chi-squared test.

const Z_95: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    total: f64,
    pub count: usize,
}

impl Mean {
    pub fn of(values: &mut dyn Iterator<Item = Option<f64>>) -> Option<f64> {
        let mut mean = Self::default();
        for value in values {
            mean.add(value);
        }
        mean.value()
    }

    pub fn add(&mut self, value: Option<f64>) {
        if let Some(value) = value {
            self.total += value;
            self.count += 1;
        }
    }

    pub fn value(self) -> Option<f64> {
        share(self.total, self.count as f64)
    }
}

/// The mean of some paired differences, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeanDifference {
    pub mean: f64,
    pub interval: [f64; 2],
}

impl MeanDifference {
    /// If nothing has changed, each difference is as likely to have either sign, which gives the standard error.
    /// For right and wrong answers this is McNemar's test. Unlike a bootstrap, it holds with a single template.
    pub fn of(differences: &[f64]) -> Self {
        let count = differences.len().max(1) as f64;
        let mean = differences.iter().sum::<f64>() / count;
        let error = libm::sqrt(differences.iter().map(|difference| difference * difference).sum()) / count;
        Self { mean, interval: [(mean - 1.96 * error).max(-1.0), (mean + 1.96 * error).min(1.0)] }
    }
}

pub fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// Holm's step-down correction, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let scaled = |p: f64| p * p_values.iter().filter(|&&other| other >= p).count() as f64;
    let corrected =
        |p: &f64| p_values.iter().filter(|other| *other <= p).map(|&other| scaled(other)).fold(0.0, f64::max);
    p_values.iter().map(|p| corrected(p).min(1.0)).collect()
}

/// The 95% interval of a share, from at least one trial.
pub fn wilson(successes: usize, trials: usize) -> [f64; 2] {
    let successes = successes as f64;
    let trials = trials as f64;
    let z2 = Z_95 * Z_95;
    let half_width = Z_95 * (successes * (trials - successes) / trials + z2 / 4.0).sqrt();
    [-half_width, half_width].map(|side| ((successes + z2 / 2.0 + side) / (trials + z2)).clamp(0.0, 1.0))
}

/// The chance that a chi-squared variable exceeds `value`.
pub fn chi_squared_tail(value: f64, degrees: usize) -> f64 {
    let half = value.max(0.0) / 2.0;
    let decay = libm::exp(-half);
    // Each two more degrees of freedom add one term.
    let (mut tail, mut term, mut shape) = match degrees % 2 {
        0 => (0.0, decay, 0.0),
        _ => (libm::erfc(half.sqrt()), 2.0 * decay * (half / std::f64::consts::PI).sqrt(), 0.5),
    };
    for _ in 0..degrees / 2 {
        tail += term;
        shape += 1.0;
        term *= half / shape;
    }
    tail.min(1.0)
}
