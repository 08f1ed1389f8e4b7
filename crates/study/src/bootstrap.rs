//! The bootstrap over whole templates.

use engine::{Pace, draws::below};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::statistics::Mean;

pub const RESAMPLES: usize = 10_000;
/// With fewer templates than this, a bootstrap interval is too narrow.
pub const RELIABLE_TEMPLATES: usize = 10;
/// The resampled means that are at or beyond each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;
/// Samples that go through the resamples together, to share the walk over their draws. Their sums fit in registers.
const LANES: usize = 12;
/// The resamples between two chances for other work to run.
const SLICE: usize = 250;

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
    let mut estimates: Vec<Option<Estimate>> = samples.iter().map(without_interval).collect();
    let mut waiting: Vec<usize> = (0..samples.len()).filter(|&sample| samples[sample].len() > 1).collect();
    let mut done = samples.len() - waiting.len();
    while let Some(size) = waiting.first().map(|&first| samples[first].len()) {
        let (alike, others): (Vec<usize>, Vec<usize>) =
            waiting.iter().partition(|&&sample| samples[sample].len() == size);
        waiting = others;
        let mut resamples = Resamples::new(size);
        while resamples.drawn.len() < RESAMPLES {
            resamples.draw_slice();
            pace.yield_now(0.0).await;
        }
        for positions in alike.chunks(LANES) {
            let mut batch = Batch::new(samples, positions, &resamples);
            for slice in resamples.drawn.chunks(SLICE) {
                batch.add_means(slice);
                pace.yield_now(done as f64 / samples.len() as f64).await;
            }
            for (&sample, means) in positions.iter().zip(&batch.means) {
                estimates[sample] = estimates[sample].map(|plain| with_interval(plain, means));
            }
            done += positions.len();
        }
    }
    estimates
}

/// A template that is in a resample. Over a third of them are not, and cost nothing.
#[derive(Clone, Copy)]
struct Drawn {
    /// How many templates it comes after the last one that was drawn, or else after the first of all.
    step: u8,
    times: u8,
}

struct Resamples {
    templates: usize,
    numbers: Xoshiro256PlusPlus,
    /// For each resample, in the order of the templates.
    drawn: Vec<Vec<Drawn>>,
    most_times: u8,
}

impl Resamples {
    fn new(templates: usize) -> Self {
        let numbers = Xoshiro256PlusPlus::seed_from_u64(templates as u64);
        Self { templates, numbers, drawn: Vec::with_capacity(RESAMPLES), most_times: 0 }
    }

    fn draw_slice(&mut self) {
        let mut counts = vec![0_u8; self.templates];
        let mut drawn = Vec::new();
        for _ in 0..SLICE {
            counts.fill(0);
            for _ in 0..self.templates {
                counts[below(&mut self.numbers, self.templates)] += 1;
            }
            drawn.clear();
            let mut step = 0;
            for &times in &counts {
                if times > 0 {
                    drawn.push(Drawn { step, times });
                    self.most_times = self.most_times.max(times);
                    step = 0;
                }
                step += 1;
            }
            self.drawn.push(drawn.clone());
        }
    }
}

/// Up to [`LANES`] samples of one size.
struct Batch {
    templates: usize,
    /// Each template's values times 0, then each one's times 1, and so on. The hot loop then only adds.
    multiples: Vec<[f64; LANES]>,
    /// For each sample, the mean of each resample so far.
    means: Vec<Vec<f64>>,
}

impl Batch {
    fn new(samples: &[Sample], positions: &[usize], resamples: &Resamples) -> Self {
        let mut multiples = Vec::new();
        for times in 0..=resamples.most_times {
            multiples.extend((0..resamples.templates).map(|template| {
                let mut values = [0.0; LANES];
                for (value, &sample) in values.iter_mut().zip(positions) {
                    *value = f64::from(times) * samples[sample][template];
                }
                values
            }));
        }
        let means = positions.iter().map(|_| Vec::with_capacity(RESAMPLES)).collect();
        Self { templates: resamples.templates, multiples, means }
    }

    fn add_means(&mut self, resamples: &[Vec<Drawn>]) {
        for resample in resamples {
            let sums = self.sums(resample);
            for (means, sum) in self.means.iter_mut().zip(sums) {
                means.push(sum / self.templates as f64);
            }
        }
    }

    fn sums(&self, resample: &[Drawn]) -> [f64; LANES] {
        let mut sums = [0.0; LANES];
        let mut template = 0;
        for drawn in resample {
            template += usize::from(drawn.step);
            let values = &self.multiples[usize::from(drawn.times) * self.templates + template];
            for lane in 0..LANES {
                sums[lane] += values[lane];
            }
        }
        sums
    }
}

fn without_interval(sample: &Sample) -> Option<Estimate> {
    let mean = Mean::of(&mut sample.iter().copied().map(Some))?;
    Some(Estimate { mean, templates: sample.len(), interval: None, p: None })
}

fn with_interval(estimate: Estimate, means: &[f64]) -> Estimate {
    // Rounding must not push a difference of exactly zero to one side.
    const ZERO: f64 = 1e-12;
    let at_most = means.iter().filter(|&&mean| mean <= ZERO).count();
    let at_least = means.iter().filter(|&&mean| mean >= -ZERO).count();
    let p = (2.0 * at_most.min(at_least) as f64 / RESAMPLES as f64).min(1.0);
    Estimate { interval: Some([tail_end(means, 1.0), tail_end(means, -1.0)]), p: Some(p), ..estimate }
}

/// The last of the [`TAIL`] lowest means or, with a `sign` of -1, of the highest. Most are passed over at a glance.
fn tail_end(means: &[f64], sign: f64) -> f64 {
    let cut_to_tail = |lowest: &mut Vec<f64>| {
        lowest.select_nth_unstable_by(TAIL - 1, f64::total_cmp);
        lowest.truncate(TAIL);
        lowest[TAIL - 1]
    };
    let mut lowest = Vec::with_capacity(2 * TAIL);
    let mut limit = f64::INFINITY;
    for mean in means {
        let value = sign * mean;
        if value < limit {
            lowest.push(value);
            if lowest.len() == 2 * TAIL {
                limit = cut_to_tail(&mut lowest);
            }
        }
    }
    sign * cut_to_tail(&mut lowest)
}
