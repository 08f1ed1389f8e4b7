//! A live discussion's messages and claims, set against the template's facts.

use std::sync::Arc;

use engine::{
    AgentMessage, Case, Claim, Discussion, Fact, Funnel, Holders, Label, Meeting, Statement, Template, Trail,
    draws::Draws,
};
use matcher::FactMatcher;

use crate::{claims::Claims, reading::names::spaced_words};

/// A live discussion, as a template whose facts are the claims that were made.
pub struct MatchedDiscussion {
    claims: Case,
    draws: Draws,
    holders: Vec<Holders>,
    discussion: Discussion,
    messages: Vec<AgentMessage>,
    /// The facts that each claim states.
    facts_of: Vec<Vec<usize>>,
    /// For each fact, who stated it, by the looser match.
    said_by: Vec<Holders>,
    /// For each fact, whether its whole text occurs in a message. That is the paper's strict measure.
    pub quoted: Vec<bool>,
    /// The statements past the limit for one message.
    pub left_out: usize,
}

impl MatchedDiscussion {
    /// `dealt` is the meeting that the messages came from.
    pub fn of(dealt: &Meeting, messages: &[AgentMessage], claims: &Claims, seed: u32) -> Self {
        let matcher = FactMatcher::new(&dealt.case.template);
        let mut heard = Self::of_claims(dealt, messages, claims, seed, &|claim| matcher.stated_alone(claim));
        for message in messages {
            for fact in matcher.stated_in(&message.text) {
                heard.said_by[fact] = heard.said_by[fact].with(message.agent);
            }
        }
        heard
    }

    /// `facts_in` gives the facts that a claim states. The first of them gives the claim its holders.
    pub fn of_claims(
        dealt: &Meeting,
        messages: &[AgentMessage],
        claims: &Claims,
        seed: u32,
        facts_in: &dyn Fn(&str) -> Vec<usize>,
    ) -> Self {
        let template = &dealt.case.template;
        let mut discussion = Discussion { claims: Vec::new(), statements: Vec::new() };
        let mut as_facts: Vec<Fact> = Vec::new();
        let mut facts_of = Vec::new();
        let mut counted = Vec::new();
        let mut said_by = vec![Holders::NOBODY; template.facts.len()];
        for made in &claims.made {
            let claim = as_facts.iter().position(|earlier| earlier.text == made.text).unwrap_or(as_facts.len());
            if claim == as_facts.len() {
                let stated = facts_in(&made.text);
                let label = claim_label(template, &stated, &mut counted);
                let holders = stated.first().map_or(Holders::NOBODY, |&fact| dealt.holders[fact]);
                discussion.claims.push(Claim { fact: claim, contributors: Holders::NOBODY, holders });
                as_facts.push(Fact { text: made.text.clone(), label, holders: None });
                facts_of.push(stated);
            }
            discussion.claims[claim].contributors = discussion.claims[claim].contributors.with(made.agent);
            discussion.statements.push(Statement { agent: made.agent, claim });
            for &fact in &facts_of[claim] {
                said_by[fact] = said_by[fact].with(made.agent);
            }
        }

        let spoken: Vec<String> = messages.iter().map(|message| spaced_words(&message.text)).collect();
        let is_quoted = |fact: &Fact| spoken.iter().any(|words| words.contains(&spaced_words(&fact.text)));
        let as_template = Template { facts: as_facts, decoy: Some(dealt.case.rival), ..Template::clone(template) };
        Self {
            draws: Draws::new(&as_template, seed),
            claims: Case::new(Arc::new(as_template)),
            holders: discussion.claims.iter().map(|claim| claim.holders).collect(),
            quoted: template.facts.iter().map(is_quoted).collect(),
            messages: messages.to_vec(),
            left_out: claims.left_out,
            discussion,
            facts_of,
            said_by,
        }
    }

    pub fn meeting<'a>(&'a self, dealt: &Meeting<'a>) -> Meeting<'a> {
        Meeting {
            case: &self.claims,
            draws: &self.draws,
            holders: &self.holders,
            discussion: self.discussion.clone(),
            messages: Some(&self.messages),
            pool: dealt.pool,
        }
    }

    pub fn facts_of(&self, claim: usize) -> &[usize] {
        &self.facts_of[claim]
    }

    /// The number of the claim that has this text.
    pub fn claim(&self, text: &str) -> Option<usize> {
        self.claims.template.facts.iter().position(|claim| claim.text == text)
    }

    /// The facts that some claims state, each once.
    pub fn facts_in(&self, claims: &[usize]) -> Vec<usize> {
        let mut facts = Vec::new();
        for fact in claims.iter().flat_map(|&claim| self.facts_of(claim)) {
            if !facts.contains(fact) {
                facts.push(*fact);
            }
        }
        facts
    }

    /// The facts that were said, and that no claim states. No memory of claims can keep them.
    pub fn unclaimed(&self) -> Vec<usize> {
        let is_claimed = |fact: usize| self.facts_of.iter().any(|stated| stated.contains(&fact));
        (0..self.said_by.len()).filter(|&fact| self.said_by[fact] != Holders::NOBODY && !is_claimed(fact)).collect()
    }

    /// `kept` are the facts in the memory, if there is one.
    pub fn funnel(&self, holders: &[Holders], kept: Option<&[u8]>) -> Funnel {
        let trail = |(fact, &holders): (usize, &Holders)| Trail {
            holders,
            said_by: self.said_by[fact],
            kept: kept.map(|kept| kept.contains(&(fact as u8))),
        };
        Funnel(holders.iter().enumerate().map(trail).collect())
    }
}

/// The label that a policy sees on a new claim. `counted` has the facts that gave earlier claims theirs.
///
/// With weights it is that of the heaviest fact not yet counted, and a claim that only repeats facts scores nothing.
/// Without, it is always the first fact's, since converting an earlier release's run rests on that.
fn claim_label(template: &Template, stated: &[usize], counted: &mut Vec<usize>) -> Label {
    let label = |fact: usize| template.facts[fact].label;
    let Some(&first) = stated.first() else { return Label::irrelevant() };
    if !template.has_weights() {
        return label(first);
    }
    let new = stated.iter().copied().rev().filter(|fact| !counted.contains(fact));
    match new.max_by_key(|&fact| label(fact).points().abs()) {
        Some(heaviest) => {
            counted.push(heaviest);
            label(heaviest)
        }
        None => Label { relevant: Some(label(first).is_relevant()), ..Label::default() },
    }
}
