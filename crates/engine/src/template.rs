//! A decision task and the facts that bear on it.

use std::ops::RangeInclusive;

use crate::{
    choices,
    holders::Holders,
    label::{Label, Stance},
};

pub const AGENTS: RangeInclusive<usize> = 2..=8;
pub const MAX_OPTIONS: usize = 8;
pub const OPTIONS: RangeInclusive<usize> = 2..=MAX_OPTIONS;
pub const FACTS: RangeInclusive<usize> = 1..=200;
pub const MAX_FACT_CHARACTERS: usize = 4_000;
pub(crate) const MAX_TASK_CHARACTERS: usize = 20_000;
/// For new work. [`Template::problems`] does not hold to it, since the first release stored longer titles.
pub const MAX_TITLE_CHARACTERS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    /// Salts the seeded draws, so that templates of the same shape get different discussions.
    pub id: String,
    pub title: String,
    pub task: String,
    pub criteria: Vec<String>,
    pub options: Vec<String>,
    pub correct: usize,
    /// The decoy that the author named. [`Template::rival`] covers templates that name none.
    pub decoy: Option<usize>,
    pub agents: usize,
    /// What the page calls the first agents. No prompt has these.
    pub names: Vec<String>,
    pub facts: Vec<Fact>,
    /// Some labels were proposed by a model, which every view that shows them must say.
    pub model_labelled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub text: String,
    pub label: Label,
    /// The holders that the author gave, if any.
    pub holders: Option<Holders>,
}

choices! {
    /// What a fact does to the decision. It follows from the label and the answer key.
    Role in "role" {
        Support = "support",
        Decoy = "decoy",
        Irrelevant = "irrelevant",
        Other = "other",
        /// Relevant, but about no option.
        Background = "background",
        Unlabelled = "unlabelled",
    }
}

impl Role {
    /// Which way a kept fact of this role moves the margin.
    pub fn sign(self) -> i32 {
        match self {
            Role::Support => 1,
            Role::Decoy => -1,
            _ => 0,
        }
    }
}

impl Template {
    /// The option that the margin is taken against: the decoy, or else the rival with the most weight in its favour.
    pub fn rival(&self) -> usize {
        let in_favour = |option: usize| {
            let facts = self.facts.iter().filter(|fact| fact.label.evidence() == Some((option, Stance::For)));
            facts.map(|fact| fact.label.points()).sum::<i32>()
        };
        let rivals = (0..self.options.len()).rev().filter(|&option| option != self.correct);
        self.decoy.or_else(|| rivals.max_by_key(|&option| in_favour(option))).unwrap_or(0)
    }

    /// Whether its author has said who holds any fact.
    pub fn has_holders(&self) -> bool {
        self.facts.iter().any(|fact| fact.holders.is_some())
    }

    pub fn roles(&self) -> Vec<Role> {
        let rival = self.rival();
        let role = |label: Label| match label.evidence() {
            None if label.is_background() => Role::Background,
            None if label.is_known() => Role::Irrelevant,
            None => Role::Unlabelled,
            Some((option, _)) if option != self.correct && option != rival => Role::Other,
            Some((option, stance)) if (option == self.correct) == (stance == Stance::For) => Role::Support,
            Some(_) => Role::Decoy,
        };
        self.facts.iter().map(|fact| role(fact.label)).collect()
    }

    /// The heaviest support fact, or of several the first.
    pub fn key_fact(&self) -> Option<usize> {
        let roles = self.roles();
        let support = (0..roles.len()).rev().filter(|&fact| roles[fact] == Role::Support);
        support.max_by_key(|&fact| self.facts[fact].label.weight)
    }

    pub fn labels(&self) -> Vec<Label> {
        self.facts.iter().map(|fact| fact.label).collect()
    }

    pub fn unlabelled(&self) -> usize {
        self.facts.iter().filter(|fact| !fact.label.is_known()).count()
    }

    pub fn unchecked(&self) -> usize {
        self.facts.iter().filter(|fact| fact.label.is_unchecked).count()
    }

    /// Whether any evidence counts more than once.
    pub fn has_weights(&self) -> bool {
        self.facts.iter().any(|fact| fact.label.points().abs() > 1)
    }

    /// What makes this template unusable. Files, links and edits are all held to it.
    pub fn problems(&self) -> Vec<TemplateProblem> {
        let mut problems = Vec::new();
        if !AGENTS.contains(&self.agents) {
            problems.push(TemplateProblem::AgentCount(self.agents));
        }
        if !OPTIONS.contains(&self.options.len()) {
            problems.push(TemplateProblem::OptionCount(self.options.len()));
        }
        if !FACTS.contains(&self.facts.len()) {
            problems.push(TemplateProblem::FactCount(self.facts.len()));
        }
        if !problems.is_empty() {
            return problems;
        }

        problems.extend(TemplateText::Task.problem(&self.task));
        for (index, option) in self.options.iter().enumerate() {
            problems.extend(TemplateText::Option(index).problem(option));
            if self.options[..index].iter().any(|earlier| same_name(earlier, option)) {
                problems.push(TemplateProblem::SameOption(option.clone()));
            }
        }
        if self.decoy == Some(self.correct) {
            problems.push(TemplateProblem::DecoyIsCorrect);
        }
        for (index, fact) in self.facts.iter().enumerate() {
            problems.extend(TemplateText::Fact(index).problem(&fact.text));
        }
        problems
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplateProblem {
    AgentCount(usize),
    OptionCount(usize),
    FactCount(usize),
    SameOption(String),
    DecoyIsCorrect,
    Empty(TemplateText),
    TooLong { text: TemplateText, characters: usize },
}

/// One of a template's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateText {
    Title,
    Task,
    Option(usize),
    Fact(usize),
}

impl TemplateText {
    pub fn most_characters(self) -> usize {
        match self {
            Self::Title => MAX_TITLE_CHARACTERS,
            Self::Task => MAX_TASK_CHARACTERS,
            Self::Option(_) | Self::Fact(_) => MAX_FACT_CHARACTERS,
        }
    }

    pub fn problem(self, text: &str) -> Option<TemplateProblem> {
        if text.trim().is_empty() {
            return Some(TemplateProblem::Empty(self));
        }
        let characters = text.chars().count();
        (characters > self.most_characters()).then_some(TemplateProblem::TooLong { text: self, characters })
    }
}

/// Option names are compared without regard to letter case or outer spaces.
pub fn same_name(left: &str, right: &str) -> bool {
    left == right || left.trim().to_lowercase() == right.trim().to_lowercase()
}
