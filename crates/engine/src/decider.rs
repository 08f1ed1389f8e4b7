//! The simulated decider: a fitted model of how two LLMs weighed a memory. It sees labels and tags, not meaning.

use crate::{
    memory::Line,
    template::{Label, MAX_OPTIONS},
};

/// Both weights are in hundredths, so that a link carries them exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    /// What one relevant fact adds to, or takes from, its option.
    pub evidence: u16,
    /// What it adds on top when every agent's tag is on it.
    pub social_proof: u16,
}

impl Weights {
    /// The least-squares fit that `cargo run --example fit` prints. A test keeps the two in step.
    pub const FITTED: Self = Self { evidence: 90, social_proof: 26 };
    pub const MAX: u16 = 300;
}

/// For each option, what the two weights multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impression {
    facts: [f64; MAX_OPTIONS],
    witnesses: [f64; MAX_OPTIONS],
    options: usize,
}

impl Impression {
    /// `lines` holds each fact once.
    pub fn of(lines: &[Line], labels: &[Label], options: usize, agents: usize) -> Self {
        let mut impression = Self { facts: [0.0; MAX_OPTIONS], witnesses: [0.0; MAX_OPTIONS], options };
        for line in lines {
            let Some((option, stance)) = labels[line.fact].evidence() else { continue };
            let sign = f64::from(stance.sign());
            let extra_tags = line.tags.count().saturating_sub(1);
            impression.facts[option] += sign;
            impression.witnesses[option] += sign * extra_tags as f64 / (agents - 1) as f64;
        }
        impression
    }

    /// The chance of each option: the softmax of its weighted evidence.
    pub fn probabilities(&self, weights: Weights) -> Vec<f64> {
        let evidence = f64::from(weights.evidence) / 100.0;
        let social_proof = f64::from(weights.social_proof) / 100.0;
        let mut odds: Vec<f64> = (0..self.options)
            .map(|option| evidence * self.facts[option] + social_proof * self.witnesses[option])
            .collect();
        let highest = odds.iter().copied().fold(f64::MIN, f64::max);
        for value in &mut odds {
            *value = libm::exp(*value - highest);
        }
        let total: f64 = odds.iter().sum();
        for value in &mut odds {
            *value /= total;
        }
        odds
    }
}
