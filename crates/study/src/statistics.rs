//! Means, the bootstrap over whole templates, Holm's correction and Wilson's interval.

use engine::{Pace, draws::below};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

pub const RESAMPLES: usize = 10_000;
/// With fewer templates than this, a bootstrap interval is too narrow.
pub const RELIABLE_TEMPLATES: usize = 10;
const Z_95: f64 = 1.959_963_984_540_054;
/// Statistics that go through the resamples together, to share the walk over their counts.
const LANES: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    total: f64,
    pub count: usize,
}

impl Mean {
    pub fn of(values: &mut dyn Iterator<Item = Option<f64>>) -> Option<f64> {
        let mut mean = Self::default();
        values.for_each(|value| mean.add(value));
        mean.value()
    }

    pub fn add(&mut self, value: Option<f64>) {
        self.total += value.unwrap_or(0.0);
        self.count += usize::from(value.is_some());
    }

    pub fn value(self) -> Option<f64> {
        share(self.total, self.count as f64)
    }
}

pub fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// One value for each template that has one.
pub type Sample = Vec<f64>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub templates: usize,
    /// The 95% percentile interval. One template has none.
    pub interval: Option<[f64; 2]>,
    /// For a difference: the two-sided chance of no difference.
    pub p: Option<f64>,
}

impl Estimate {
    /// The interval, unless the templates all agree so closely that it would be printed with no width.
    pub fn visible_interval(&self) -> Option<[f64; 2]> {
        self.interval.filter(|[low, high]| (low * 1000.0).round() != (high * 1000.0).round())
    }
}

/// An estimate for each sample that is not empty. Samples of one size share their resamples, which depend only on it.
pub async fn bootstrap(samples: &[Sample], pace: &dyn Pace) -> Vec<Option<Estimate>> {
    let plain = |sample: &Sample| {
        let mean = Mean::of(&mut sample.iter().copied().map(Some))?;
        Some(Estimate { mean, templates: sample.len(), interval: None, p: None })
    };
    let mut estimates: Vec<Option<Estimate>> = samples.iter().map(plain).collect();
    let mut waiting: Vec<usize> = (0..samples.len()).filter(|&sample| samples[sample].len() > 1).collect();
    let mut done = samples.len() - waiting.len();
    while let Some(size) = waiting.first().map(|&first| samples[first].len()) {
        let (alike, others): (Vec<usize>, Vec<usize>) =
            waiting.iter().partition(|&&sample| samples[sample].len() == size);
        waiting = others;
        let counts = resample(size, pace).await;
        for batch in alike.chunks(LANES) {
            let value = |template: usize, lane: usize| batch.get(lane).map_or(0.0, |&sample| samples[sample][template]);
            let values: Vec<[f64; LANES]> =
                (0..size).map(|template| std::array::from_fn(|lane| value(template, lane))).collect();
            let mut sums = Vec::with_capacity(RESAMPLES);
            for (resample, counts) in counts.chunks(size).enumerate() {
                sums.push(weighted_sums(counts, &values));
                if resample % 256 == 0 {
                    pace.yield_now(done as f64 / samples.len() as f64).await;
                }
            }
            for (lane, &sample) in batch.iter().enumerate() {
                let (interval, p) = summarise(sums.iter().map(|sums| sums[lane] / size as f64).collect());
                estimates[sample] =
                    estimates[sample].map(|plain| Estimate { interval: Some(interval), p: Some(p), ..plain });
            }
            done += batch.len();
        }
    }
    estimates
}

/// How often each template is drawn in each resample.
async fn resample(size: usize, pace: &dyn Pace) -> Vec<u8> {
    let mut numbers = Xoshiro256PlusPlus::seed_from_u64(size as u64);
    let mut counts = vec![0_u8; RESAMPLES * size];
    for (resample, counts) in counts.chunks_mut(size).enumerate() {
        (0..size).for_each(|_| counts[below(&mut numbers, size)] += 1);
        if resample % 256 == 0 {
            pace.yield_now(0.0).await;
        }
    }
    counts
}

/// The hot loop, written out because a build for size neither inlines iterators nor unrolls.
fn weighted_sums(counts: &[u8], values: &[[f64; LANES]]) -> [f64; LANES] {
    let mut sums = [0.0; LANES];
    let mut template = 0;
    while template < counts.len() {
        let count = f64::from(counts[template]);
        let row = &values[template];
        sums[0] += count * row[0];
        sums[1] += count * row[1];
        sums[2] += count * row[2];
        sums[3] += count * row[3];
        sums[4] += count * row[4];
        sums[5] += count * row[5];
        sums[6] += count * row[6];
        sums[7] += count * row[7];
        template += 1;
    }
    sums
}

/// The interval and the p-value from the resampled means.
fn summarise(mut means: Vec<f64>) -> ([f64; 2], f64) {
    // Rounding must not push a difference of exactly zero to one side.
    const ZERO: f64 = 1e-12;
    let at_most = means.iter().filter(|&&mean| mean <= ZERO).count();
    let at_least = means.iter().filter(|&&mean| mean >= -ZERO).count();
    let tail = RESAMPLES / 40;
    let interval = [tail - 1, RESAMPLES - tail].map(|rank| nth_smallest(&mut means, rank));
    (interval, (2.0 * at_most.min(at_least) as f64 / RESAMPLES as f64).min(1.0))
}

/// Hoare's selection. The standard library's is several times slower in a build for size.
fn nth_smallest(values: &mut [f64], rank: usize) -> f64 {
    let mut first = 0;
    let mut last = values.len() as isize - 1;
    let rank = rank as isize;
    while first < last {
        let pivot = values[rank as usize];
        let mut left = first;
        let mut right = last;
        while left <= right {
            while values[left as usize] < pivot {
                left += 1;
            }
            while values[right as usize] > pivot {
                right -= 1;
            }
            if left <= right {
                (values[left as usize], values[right as usize]) = (values[right as usize], values[left as usize]);
                left += 1;
                right -= 1;
            }
        }
        first = if right < rank { left } else { first };
        last = if rank < left { right } else { last };
    }
    values[rank as usize]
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
