//! What one of the gate's checks finds, and what may keep it from being made.

use engine::Pattern;
use study::{MeanDifference, Ranged};

/// From the best down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GateStanding {
    Passed,
    /// The ends of an estimate's range disagree.
    Unsure,
    Failed,
}

/// One limit, and how the study stands against it.
#[derive(Clone, Debug, PartialEq)]
pub struct GateCheck {
    pub measure: Measure,
    pub standing: GateStanding,
    /// Those that keep it from passing, the worst first.
    pub trials: Vec<usize>,
}

/// Shares are from 0 to 1. A limit is as the user gave it.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    /// Of `all` trials, each by itself.
    Margin {
        least: i32,
        all: usize,
    },
    Overrun {
        most: f64,
        all: usize,
    },
    /// In the worst layout.
    Accuracy {
        condition: usize,
        least: f64,
        layout: Pattern,
        accuracy: Ranged<f64>,
    },
    Spread {
        condition: usize,
        most: f64,
        spread: Ranged<f64>,
    },
    Disclosure {
        condition: usize,
        least: f64,
        share: Ranged<f64>,
    },
    /// On the `pairs` of `all` trials that the baseline has too.
    Baseline {
        condition: usize,
        change: MeanDifference,
        pairs: usize,
        all: usize,
    },
}

/// Why a limit cannot be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The template has a fact with no label, or one that is marked unchecked.
    Unlabelled(usize),
    Unchecked(usize),
    OneLayout,
    NoPipeline,
    /// Only a memory of the user's can pass its budget.
    NoMemory,
    NoPrivateFacts,
    /// The baseline has too few of the condition's trials.
    NotInBaseline(usize),
    /// The pipeline returned too little for the trial.
    NoMessages(usize),
    NoText(usize),
}
