//! The whole pipeline for one decision. The board, the charts, studies and model runs all go through it.

use std::sync::Arc;

use crate::{
    decider::{Impression, Weights},
    discussion::Discussion,
    draws::Draws,
    holders::Holders,
    label::Label,
    margin::Scores,
    memory::{self, Fate, Line, Memory, Prices, TagMode},
    policy::{Needs, Policy},
    template::{Role, Template},
    tokens::{self, Basis},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub policy: Policy,
    /// A percentage of the cost of all facts.
    pub budget: u8,
    pub basis: Basis,
    pub tags: TagMode,
    /// The percentage chance that a holder states a fact.
    pub disclosure: u8,
    pub seed: u32,
    pub weights: Weights,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            policy: Policy::RAREST,
            budget: 60,
            basis: Basis::Full,
            tags: TagMode::Shown,
            disclosure: 100,
            seed: 17,
            weights: Weights::FITTED,
        }
    }
}

/// A template with what follows from it worked out once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub template: Arc<Template>,
    pub labels: Vec<Label>,
    pub roles: Vec<Role>,
    pub rival: usize,
    pub unlabelled: usize,
    text_tokens: Vec<u32>,
}

impl Case {
    pub fn new(template: Arc<Template>) -> Self {
        Self {
            labels: template.labels(),
            roles: template.roles(),
            rival: template.rival(),
            unlabelled: template.unlabelled(),
            text_tokens: template.facts.iter().map(|fact| tokens::estimate(&fact.text)).collect(),
            template,
        }
    }

    pub fn has_any_label(&self) -> bool {
        self.unlabelled < self.labels.len()
    }

    pub fn count(&self, role: Role) -> usize {
        self.roles.iter().filter(|other| **other == role).count()
    }

    /// What a kept fact adds to the margin.
    pub fn effect(&self, fact: usize) -> i32 {
        self.roles[fact].sign() * i32::from(self.labels[fact].weight)
    }

    /// The margin over every fact.
    pub fn full_margin(&self) -> i32 {
        (0..self.roles.len()).map(|fact| self.effect(fact)).sum()
    }

    /// The scores over some facts. None when one of them has no label, or no fact has one.
    pub fn scores(&self, facts: &mut dyn Iterator<Item = usize>) -> Option<Scores> {
        let mut all_known = self.has_any_label();
        let mut scores = Scores::level(self.template.options.len());
        for fact in facts {
            all_known &= self.labels[fact].is_known();
            scores.add(self.labels[fact]);
        }
        all_known.then_some(scores)
    }

    pub fn margin(&self, scores: &Scores) -> i32 {
        scores.margin(self.template.correct, self.rival)
    }

    fn prices(&self, basis: Basis) -> Prices<'_> {
        Prices { basis, text_tokens: &self.text_tokens }
    }
}

/// What an agent said at one turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AgentMessage {
    pub agent: usize,
    pub text: String,
}

/// A discussion that has taken place, ready for any policy.
#[derive(Clone, Debug)]
pub struct Meeting<'a> {
    pub case: &'a Case,
    pub draws: &'a Draws,
    pub holders: &'a [Holders],
    pub discussion: Discussion,
    /// What was said, if the agents spoke in their own words.
    pub messages: Option<&'a [AgentMessage]>,
    pub pool: FactPool<'a>,
}

/// The facts and holders that size the budget. In a live discussion they differ from the claims made of them.
#[derive(Clone, Copy, Debug)]
pub struct FactPool<'a> {
    pub case: &'a Case,
    pub holders: &'a [Holders],
}

/// Why a policy cannot run yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lacks {
    Labels,
    Model,
}

impl<'a> Meeting<'a> {
    pub fn hold(case: &'a Case, draws: &'a Draws, holders: &'a [Holders], disclosure: u8) -> Self {
        let discussion = Discussion::scripted(holders, draws, disclosure);
        Self { case, draws, holders, discussion, messages: None, pool: FactPool { case, holders } }
    }

    pub fn budget(&self, settings: &Settings) -> u32 {
        let FactPool { case, holders } = self.pool;
        settings.basis.budget(settings.budget, &case.text_tokens, holders, case.template.agents)
    }

    /// A count of facts cannot size free text, so that basis falls back to tokens.
    pub fn text_budget(&self, settings: &Settings) -> u32 {
        let basis = if settings.basis == Basis::Facts { Basis::Full } else { settings.basis };
        self.budget(&Settings { basis, ..*settings })
    }

    /// The memory under a policy that needs no model.
    pub fn remember(&self, settings: &Settings) -> Result<Memory, Lacks> {
        match settings.policy.needs {
            Needs::AuthorLabels if self.case.unlabelled > 0 => Err(Lacks::Labels),
            Needs::Nothing | Needs::AuthorLabels => Ok(self.remember_by(&self.case.labels, settings)),
            _ => Err(Lacks::Model),
        }
    }

    /// The memory when the policy goes by these labels, which may be a model's.
    pub fn remember_by(&self, labels: &[Label], settings: &Settings) -> Memory {
        let prices = self.case.prices(settings.basis);
        let budget = settings.policy.has_budget.then(|| self.budget(settings));
        let options = self.case.template.options.len();
        Memory::select(settings.policy.select, &self.discussion, self.draws, labels, options, prices, budget)
    }

    /// What the decider reads.
    pub fn lines(&self, memory: &Memory, settings: &Settings) -> Vec<Line> {
        let prices = self.case.prices(settings.basis);
        if settings.policy == Policy::TRANSCRIPT {
            memory::transcript(&self.discussion, settings.tags, self.draws, prices)
        } else {
            memory.lines(settings.tags, self.draws, prices)
        }
    }

    /// What its [`lines`](Self::lines) cost together.
    pub fn tokens_read(&self, memory: &Memory, settings: &Settings) -> u32 {
        if settings.policy == Policy::TRANSCRIPT {
            self.lines(memory, settings).iter().map(|line| line.cost).sum()
        } else {
            memory.used
        }
    }

    pub fn fates(&self, memory: &Memory) -> Vec<Fate> {
        self.holders.iter().enumerate().map(|(fact, &holders)| memory.fate(fact, holders, &self.discussion)).collect()
    }

    pub fn scores(&self, memory: &Memory) -> Option<Scores> {
        self.case.scores(&mut memory.kept.iter().map(|claim| claim.fact))
    }

    /// Each kept fact once, with the tags that the simulated decider weighs. In a transcript, a repeat is one more tag.
    pub fn weighed_lines(&self, memory: &Memory, settings: &Settings) -> Vec<Line> {
        let repeats_stay = settings.policy == Policy::TRANSCRIPT && settings.tags == TagMode::Shuffled;
        let mode = if repeats_stay { TagMode::Shown } else { settings.tags };
        memory.lines(mode, self.draws, self.case.prices(settings.basis))
    }

    /// What the simulated decider takes from the memory.
    pub fn impression(&self, memory: &Memory, settings: &Settings) -> Impression {
        let lines = self.weighed_lines(memory, settings);
        Impression::of(&lines, &self.case.labels, self.case.template.options.len(), self.case.template.agents)
    }

    /// A [`Judgement`]'s leanings alone, for a search that needs very many.
    pub(crate) fn leanings(&self, memory: &Memory, settings: &Settings) -> Option<Scores> {
        self.scores(memory).map(|_| self.impression(memory, settings).leanings(settings.weights))
    }

    /// The balance of the memory and the simulated decider's reading of it, where labels allow.
    pub fn judge(&self, memory: &Memory, settings: &Settings) -> Option<Judgement> {
        let scores = self.scores(memory)?;
        let impression = self.impression(memory, settings);
        Some(Judgement {
            scores,
            margin: self.case.margin(&scores),
            leanings: impression.leanings(settings.weights),
            probabilities: impression.probabilities(settings.weights),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub scores: Scores,
    pub margin: i32,
    /// What the simulated decider makes of each option, tags and all. It picks the best.
    pub leanings: Scores,
    /// The simulated decider's chance of picking each option.
    pub probabilities: Vec<f64>,
}
