//! The simulated decider: a fitted model of how two LLMs weighed a memory. It sees labels and tags, not meaning.

use crate::{label::Label, margin::Scores, memory::Line, template::MAX_OPTIONS};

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

    /// How hard one ordinary fact with this many tags pulls, in the whole units of [`Impression::leanings`].
    pub fn pull(self, tags: usize, agents: usize) -> i32 {
        let others = agents as i32 - 1;
        let extra_tags = tags.saturating_sub(1) as i32;
        i32::from(self.evidence) * others + i32::from(self.social_proof) * extra_tags
    }
}

/// For each option, what the two weights multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impression {
    facts: [i32; MAX_OPTIONS],
    /// The tags beyond each fact's first.
    witnesses: [i32; MAX_OPTIONS],
    options: usize,
    agents: usize,
}

impl Impression {
    /// `lines` holds each fact once.
    pub fn of(lines: &[Line], labels: &[Label], options: usize, agents: usize) -> Self {
        let mut impression = Self { facts: [0; MAX_OPTIONS], witnesses: [0; MAX_OPTIONS], options, agents };
        for line in lines {
            let label = labels[line.fact];
            let Some((option, _)) = label.evidence() else { continue };
            let extra_tags = line.tags.count().saturating_sub(1) as i32;
            impression.facts[option] += label.points();
            impression.witnesses[option] += label.points() * extra_tags;
        }
        impression
    }

    /// Each option's weighted evidence, as whole numbers so that a tie is exact. The best is the pick.
    pub fn leanings(&self, weights: Weights) -> Scores {
        let per_fact = weights.pull(1, self.agents);
        let per_witness = i32::from(weights.social_proof);
        let mut leanings = Scores::level(self.options);
        for option in 0..self.options {
            leanings.raise(option, per_fact * self.facts[option] + per_witness * self.witnesses[option]);
        }
        leanings
    }

    /// The chance of each option: the softmax of its weighted evidence.
    pub fn probabilities(&self, weights: Weights) -> Vec<f64> {
        let unit = 100.0 * (self.agents - 1) as f64;
        let leanings = self.leanings(weights);
        let mut odds: Vec<f64> = leanings.each().iter().map(|&leaning| f64::from(leaning) / unit).collect();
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
