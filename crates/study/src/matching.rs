//! How the facts in a free-text memory were found, and a figure with the range that follows.

use engine::choices;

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
