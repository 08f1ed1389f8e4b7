//! How far an accuracy may be off, where it rests on an estimate of what some memories kept.

use crate::{matching::Ranged, outcome::Outcome, statistics::Mean};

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
