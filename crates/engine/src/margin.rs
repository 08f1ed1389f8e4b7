//! The balance of evidence in a set of facts.

use crate::{
    holders::Holders,
    label::Label,
    template::{MAX_OPTIONS, Template},
};

/// Each option's relevant facts for, minus those against. A fact counts as often as its weight says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores {
    scores: [i32; MAX_OPTIONS],
    options: usize,
}

impl Scores {
    pub fn of(options: usize, labels: impl Iterator<Item = Label>) -> Self {
        let mut scores = Self::level(options);
        for label in labels {
            scores.add(label);
        }
        scores
    }

    pub(crate) fn level(options: usize) -> Self {
        Self { scores: [0; MAX_OPTIONS], options }
    }

    pub(crate) fn add(&mut self, label: Label) {
        if let Some((option, _)) = label.evidence() {
            self.raise(option, label.points());
        }
    }

    pub(crate) fn raise(&mut self, option: usize, points: i32) {
        self.scores[option] += points;
    }

    /// The scores over the facts whose holders pass the test, or none if one of them has no label.
    pub fn held(template: &Template, holders: &[Holders], counts: &dyn Fn(Holders) -> bool) -> Option<Self> {
        let held = template.facts.iter().zip(holders).filter(|(_, holders)| counts(**holders));
        let labels: Vec<Label> = held.map(|(fact, _)| fact.label).collect();
        labels.iter().all(|label| label.is_known()).then(|| Self::of(template.options.len(), labels.into_iter()))
    }

    pub fn each(&self) -> &[i32] {
        &self.scores[..self.options]
    }

    pub fn margin(&self, correct: usize, rival: usize) -> i32 {
        self.scores[correct] - self.scores[rival]
    }

    /// How far an option is ahead of the best of the others. It leads when this is positive.
    pub fn lead(&self, option: usize) -> i32 {
        let mut best_other = i32::MIN;
        for other in (0..self.options).filter(|&other| other != option) {
            best_other = best_other.max(self.scores[other]);
        }
        self.scores[option] - best_other
    }

    /// The options with the best score: several in a tie.
    pub fn best(&self) -> Vec<usize> {
        (0..self.options).filter(|&option| self.lead(option) >= 0).collect()
    }

    pub fn leader(&self) -> Option<usize> {
        (0..self.options).find(|&option| self.lead(option) > 0)
    }
}

/// What each agent would pick alone, beside what their pooled facts favour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub alone: Vec<Vec<usize>>,
    pub pooled: Scores,
}

impl Profile {
    /// None if a fact that someone holds has no label.
    pub fn of(template: &Template, holders: &[Holders]) -> Option<Self> {
        let alone = |agent: usize| Some(Scores::held(template, holders, &|holders| holders.contains(agent))?.best());
        Some(Self {
            alone: (0..template.agents).map(alone).collect::<Option<_>>()?,
            pooled: Scores::held(template, holders, &|holders| holders != Holders::NOBODY)?,
        })
    }

    /// Whether the correct option leads over everything held while no agent alone would pick it, even in a tie.
    pub fn is_hidden(&self, correct: usize) -> bool {
        self.pooled.leader() == Some(correct) && self.alone.iter().all(|picks| !picks.contains(&correct))
    }
}
