//! Memory policies. A policy offers claims to a [`Selection`] in its own order; the selection keeps those that fit.

use std::sync::{Mutex, PoisonError};

use crate::{balance::balance_first, choice::Choice, memory::Selection};

pub const MAX_NAME_CHARACTERS: usize = 40;

/// Why a user's memory may not have a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NameProblem {
    NotPlain,
    BuiltIn(String),
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    id: &'static str,
    /// Its code in the paper, or none if it is ours.
    pub paper_code: Option<&'static str>,
    pub needs: Needs,
    /// Controls ignore the budget.
    pub has_budget: bool,
    is_own: bool,
    pub(crate) select: fn(&mut Selection),
}

/// What a policy must be given, beyond the discussion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    AuthorLabels,
    ModelFilter,
    ModelLabels,
    ModelSummary,
}

impl Policy {
    pub const RAREST: Self = Self::new("rarest", Some("R1"), Needs::Nothing, rarest_first);
    pub const FIRST: Self = Self::new("first", Some("B4"), Needs::Nothing, first_mention);
    pub const RANDOM: Self = Self::new("random", Some("Random"), Needs::Nothing, random);
    pub const SPEAKERS: Self = Self::new("speakers", Some("M1"), Needs::Nothing, take_turns);
    pub const RELEVANT: Self = Self::new("relevant", Some("oracle relevance"), Needs::AuthorLabels, relevant_first);
    pub const BALANCED: Self = Self::new("balanced", None, Needs::AuthorLabels, balance_first);
    pub const RELEVANT_MODEL: Self = Self::new("relevant-model", Some("R1-rel"), Needs::ModelFilter, relevant_first);
    pub const BALANCED_MODEL: Self = Self::new("balanced-model", None, Needs::ModelLabels, balance_first);
    pub const BALANCED_SHUFFLED: Self = Self::new("balanced-shuffled", None, Needs::AuthorLabels, balance_shuffled);
    pub const SUMMARY: Self = Self::new("summary", Some("B3"), Needs::ModelSummary, nothing);
    pub const LAST: Self = Self::new("last", None, Needs::Nothing, last_messages);
    pub const EVERYTHING: Self = Self::control("all", "All", first_mention);
    pub const PRIVATE: Self = Self::control("private", "private only", private_only);
    pub const SHARED: Self = Self::control("shared", "shared only", shared_only);
    pub const EMPTY: Self = Self::control("empty", "Empty", nothing);
    pub const TRANSCRIPT: Self = Self::control("transcript", "REF", first_mention);

    const fn new(id: &'static str, paper_code: Option<&'static str>, needs: Needs, select: fn(&mut Selection)) -> Self {
        Self { id, paper_code, needs, has_budget: true, is_own: false, select }
    }

    const fn control(id: &'static str, paper_code: &'static str, select: fn(&mut Selection)) -> Self {
        Self { id, paper_code: Some(paper_code), needs: Needs::Nothing, has_budget: false, is_own: false, select }
    }

    /// The row of a memory that the user's code made. It selects nothing: the user's text is matched instead.
    pub fn own(name: &str) -> Result<Self, NameProblem> {
        // A policy is `Copy`, so each name is kept, once, for as long as the program runs.
        static NAMES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
        if !is_plain || !name.starts_with(char::is_alphanumeric) || name.chars().count() > MAX_NAME_CHARACTERS {
            return Err(NameProblem::NotPlain);
        } else if Self::from_id(name).is_some() {
            return Err(NameProblem::BuiltIn(name.to_owned()));
        }
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let id = names.iter().copied().find(|known| *known == name).unwrap_or_else(|| name.to_owned().leak());
        if !names.contains(&id) {
            names.push(id);
        }
        Ok(Self { is_own: true, ..Self::new(id, None, Needs::Nothing, nothing) })
    }

    /// The row of a whole team of the user's. It is given briefings, and no discussion or budget.
    pub fn pipeline(name: &str) -> Result<Self, NameProblem> {
        Ok(Self { has_budget: false, ..Self::own(name)? })
    }

    /// A memory of the user's, or a pipeline.
    pub fn is_own(self) -> bool {
        self.is_own
    }

    pub fn is_pipeline(self) -> bool {
        self.is_own && !self.has_budget
    }

    /// Whether its memory is free text, so that its facts and margin are matched and not exact.
    pub fn writes_text(self) -> bool {
        self.is_own || self.needs == Needs::ModelSummary
    }

    pub fn needs_model(self) -> bool {
        !matches!(self.needs, Needs::Nothing | Needs::AuthorLabels)
    }
}

impl Choice for Policy {
    const ALL: &'static [Self] = &[
        Self::RAREST,
        Self::FIRST,
        Self::RANDOM,
        Self::SPEAKERS,
        Self::RELEVANT,
        Self::BALANCED,
        Self::RELEVANT_MODEL,
        Self::BALANCED_MODEL,
        Self::SUMMARY,
        Self::EVERYTHING,
        Self::PRIVATE,
        Self::SHARED,
        Self::EMPTY,
        Self::TRANSCRIPT,
        Self::LAST,
        Self::BALANCED_SHUFFLED,
    ];
    const FAMILY: &'static str = "policy";

    fn id(self) -> &'static str {
        self.id
    }

    fn proper_name(self) -> Option<&'static str> {
        self.is_own.then_some(self.id)
    }
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.has_budget == other.has_budget
    }
}

impl Eq for Policy {}

/// Fewest contributors, then first appearance.
fn rarest_first(selection: &mut Selection) {
    selection.offer_by(|claim| claim.contributors.count() as u32);
}

fn first_mention(selection: &mut Selection) {
    selection.offer_where(|_| true);
}

fn random(selection: &mut Selection) {
    let order = &selection.draws.random_order;
    selection.offer_by(|claim| order.iter().position(|&fact| fact == claim.fact).unwrap_or(0) as u32);
}

/// In speaking order, each agent adds the first of its claims that is not yet kept and still fits.
fn take_turns(selection: &mut Selection) {
    let statements = &selection.discussion.statements;
    let speakers = &selection.draws.speakers;
    // A claim is offered only once, so each agent goes on from where its last turn ended.
    let mut remaining = vec![statements.iter(); speakers.len()];
    let mut anyone_added = true;
    while anyone_added {
        anyone_added = false;
        for (&agent, statements) in speakers.iter().zip(&mut remaining) {
            anyone_added |= statements.any(|said| said.agent == agent && selection.offer(&[said.claim]));
        }
    }
    // Turns end only when no claim fits, so no room is left over to hand out by first appearance.
}

/// Relevant claims, then the rest, rarest first within each tier.
fn relevant_first(selection: &mut Selection) {
    let labels = selection.labels;
    let tier = selection.draws.speakers.len() as u32 + 1;
    selection.offer_by(|claim| {
        let contributors = claim.contributors.count() as u32;
        if labels[claim.fact].is_relevant() { contributors } else { tier + contributors }
    });
}

/// Balance first always lists a fact for the leader first. This shows how much of its gain is that order.
fn balance_shuffled(selection: &mut Selection) {
    balance_first(selection);
    selection.shuffle();
}

fn last_messages(selection: &mut Selection) {
    selection.keep_window();
}

fn private_only(selection: &mut Selection) {
    selection.offer_where(|claim| claim.holders.count() == 1);
}

fn shared_only(selection: &mut Selection) {
    let agents = selection.draws.speakers.len();
    selection.offer_where(|claim| claim.holders.count() == agents);
}

fn nothing(_: &mut Selection) {}
