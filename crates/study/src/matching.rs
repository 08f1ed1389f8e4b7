//! How the facts in a free-text memory were found, and how far a figure that rests on them may be off.

use engine::choices;

use crate::{outcome::Outcome, statistics::Mean};

choices! {
    /// From the surest down.
    #[derive(PartialOrd, Ord)]
    Grade in "grade" {
        Exact = "exact",
        Judged = "judged",
        Estimated = "estimated",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matching {
    pub grade: Grade,
    /// The lowest and the highest margin that the text allows. None without labels.
    pub margins: Option<[i32; 2]>,
    /// The simulated decider's accuracy at those ends. None for a real answer, which no match changes.
    pub accuracies: Option<[f64; 2]>,
}

/// A figure that may rest on an estimate of what some texts state. Otherwise all three are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ranged<T> {
    pub low: T,
    pub likeliest: T,
    pub high: T,
}

impl<T: Copy> Ranged<T> {
    pub fn exactly(value: T) -> Self {
        Self { low: value, likeliest: value, high: value }
    }

    pub fn each(self) -> [T; 3] {
        [self.low, self.likeliest, self.high]
    }
}

impl<T> Ranged<T> {
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Ranged<U> {
        Ranged { low: change(&self.low), likeliest: change(&self.likeliest), high: change(&self.high) }
    }
}

impl Ranged<f64> {
    /// Each of the three, combined over some figures.
    pub fn combined(figures: &[Self], combine: impl Fn(Vec<f64>) -> f64) -> Self {
        let of = |part: fn(&Self) -> f64| combine(figures.iter().map(part).collect());
        Self { low: of(|own| own.low), likeliest: of(|own| own.likeliest), high: of(|own| own.high) }
    }

    pub fn minus(self, other: Self) -> Self {
        Self { low: self.low - other.high, likeliest: self.likeliest - other.likeliest, high: self.high - other.low }
    }
}

/// How far an accuracy may be below or above its estimate, for doubt about what the memories kept.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leeway {
    pub below: f64,
    pub above: f64,
}

impl Leeway {
    /// For the mean of some trials.
    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Self {
        let mut below = Mean::default();
        let mut above = Mean::default();
        for outcome in outcomes {
            let Some(Ranged { low, likeliest, high }) = outcome.accuracies() else { continue };
            below.add(Some(likeliest - low));
            above.add(Some(high - likeliest));
        }
        Self { below: below.value().unwrap_or_default(), above: above.value().unwrap_or_default() }
    }

    /// For the second accuracy minus the first.
    pub fn of_difference(first: Self, second: Self) -> Self {
        Self { below: second.below + first.above, above: second.above + first.below }
    }

    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    pub fn widen(self, [low, high]: [f64; 2]) -> [f64; 2] {
        [low - self.below, high + self.above]
    }
}

/// The range of the lowest of some accuracies, given the range of each.
pub fn lowest_ends(ranges: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    ranges.fold([1.0; 2], |[low, high], range| [low.min(range[0]), high.min(range[1])])
}
