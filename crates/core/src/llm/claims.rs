//! From messages to claims, so that any policy applies to a live discussion.

use std::sync::Arc;

use super::{
    call::{Call, Purpose, Script, Step, together},
    matching::{self, Matcher},
    prompts,
    reading::{self, Reading},
    speech::Listener,
};
use crate::engine::{
    discussion::{Claim, Discussion, Statement},
    draws::Draws,
    funnel::{Funnel, Trail},
    layout::Holders,
    memory::Memory,
    template::{Fact, Label, Template},
    trial::{Case, Meeting},
};

/// A model that loops would otherwise turn one message into thousands of merge calls.
const MAX_CLAIMS_PER_MESSAGE: usize = 40;
const MAX_CLAIMS_IN_FIRST_READING: usize = 8;

/// A live discussion, as a template whose facts are the claims that were made.
pub struct Heard {
    claims: Case,
    draws: Draws,
    holders: Vec<Holders>,
    discussion: Discussion,
    messages: Vec<(usize, String)>,
    /// The facts that each claim states.
    facts_of: Vec<Vec<usize>>,
    /// For each fact, who stated it, by the looser match.
    said_by: Vec<Holders>,
    /// For each fact, whether its whole text occurs in a message.
    pub quoted: Vec<bool>,
    /// The statements past the limit for one message, which no memory can keep.
    pub left_out: usize,
}

impl Heard {
    /// `table` is the meeting that the messages came from.
    pub fn of(script: &mut Script, table: &Meeting, messages: &[(usize, String)], seed: u32) -> Step<Self> {
        let mut copied = together(messages.iter().map(|(_, message)| extract(script, message, seed)).collect())?;
        let limit =
            if script.reading() == Reading::First { MAX_CLAIMS_IN_FIRST_READING } else { MAX_CLAIMS_PER_MESSAGE };
        let left_out =
            copied.iter_mut().map(|statements| statements.drain(limit.min(statements.len())..).count()).sum();
        let speakers =
            messages.iter().zip(&copied).flat_map(|((agent, _), statements)| statements.iter().map(|_| *agent));
        let statements: Vec<&str> = copied.iter().flatten().map(String::as_str).collect();
        let claim_of = merge(script, &statements, seed)?;

        let template = &table.case.template;
        let stated_in = matcher(script.reading(), template);
        let mut discussion = Discussion { claims: Vec::new(), statements: Vec::new() };
        let (mut facts, mut facts_of) = (Vec::new(), Vec::new());
        for ((agent, text), claim) in speakers.zip(statements).zip(claim_of) {
            if claim == facts.len() {
                let stated = stated_in(text);
                let label = stated.first().map_or(Label::irrelevant(), |&fact| template.facts[fact].label);
                let holders = stated.first().map_or(Holders::NOBODY, |&fact| table.holders[fact]);
                discussion.claims.push(Claim { fact: claim, contributors: Holders::NOBODY, holders });
                facts.push(Fact { text: text.to_owned(), label, holders: None });
                facts_of.push(stated);
            }
            discussion.claims[claim].contributors = discussion.claims[claim].contributors.with(agent);
            discussion.statements.push(Statement { agent, claim });
        }

        let mut said_by = vec![Holders::NOBODY; template.facts.len()];
        for (agent, message) in messages {
            stated_in(message).into_iter().for_each(|fact| said_by[fact] = said_by[fact].with(*agent));
        }
        // A claim may spell out what its message left to a pronoun.
        for said in &discussion.statements {
            facts_of[said.claim].iter().for_each(|&fact| said_by[fact] = said_by[fact].with(said.agent));
        }
        let is_quoted = |fact: &Fact| messages.iter().any(|(_, message)| matching::is_quoted(&fact.text, message));
        let claims = Template { facts, decoy: Some(table.case.rival), ..Template::clone(template) };
        Ok(Self {
            draws: Draws::new(&claims, seed),
            claims: Case::new(Arc::new(claims)),
            holders: discussion.claims.iter().map(|claim| claim.holders).collect(),
            quoted: template.facts.iter().map(is_quoted).collect(),
            messages: messages.to_vec(),
            discussion,
            facts_of,
            said_by,
            left_out,
        })
    }

    pub fn meeting<'a>(&'a self, table: &Meeting<'a>) -> Meeting<'a> {
        Meeting {
            case: &self.claims,
            draws: &self.draws,
            holders: &self.holders,
            discussion: self.discussion.clone(),
            messages: Some(&self.messages),
            pool: table.pool,
        }
    }

    pub fn facts_of(&self, claim: usize) -> &[usize] {
        &self.facts_of[claim]
    }

    /// [`kept_facts`](Self::kept_facts), and after them the facts that were said but are in no claim.
    pub fn said_facts(&self, memory: &Memory) -> (Vec<usize>, usize) {
        let (mut facts, uncounted) = self.kept_facts(memory);
        let is_left = |fact: &usize| self.said_by[*fact] != Holders::NOBODY && !facts.contains(fact);
        facts.extend((0..self.said_by.len()).filter(is_left).collect::<Vec<_>>());
        (facts, uncounted)
    }

    /// The facts in a memory of claims, each once, and the number of lines that state none.
    pub fn kept_facts(&self, memory: &Memory) -> (Vec<usize>, usize) {
        let mut facts = Vec::new();
        for fact in memory.kept.iter().flat_map(|claim| self.facts_of(claim.fact)) {
            if !facts.contains(fact) {
                facts.push(*fact);
            }
        }
        (facts, memory.kept.iter().filter(|claim| self.facts_of(claim.fact).is_empty()).count())
    }

    pub fn funnel(&self, holders: &[Holders], memory: Option<&Memory>) -> Funnel {
        let kept = memory.map(|memory| self.kept_facts(memory).0);
        let trail = |(fact, &holders): (usize, &Holders)| Trail {
            holders,
            said_by: self.said_by[fact],
            kept: kept.as_ref().map(|kept| kept.contains(&fact)),
        };
        Funnel(holders.iter().enumerate().map(trail).collect())
    }
}

type StatedIn = Box<dyn Fn(&str) -> Vec<usize>>;

/// What is matched goes into later prompts, so a run keeps the matcher that it began with.
fn matcher(reading: Reading, template: &Template) -> StatedIn {
    if reading < Reading::Third {
        let matcher = Matcher::new(template);
        return Box::new(move |text| matcher.stated_in(text));
    }
    let listener = Listener::new(template);
    Box::new(move |text| listener.stated_in(text))
}

fn extract(script: &mut Script, message: &str, seed: u32) -> Step<Vec<String>> {
    if message.is_empty() {
        return Ok(Vec::new());
    }
    let reply = script.ask(Call::new(Purpose::Claims, prompts::claims(message), seed))?;
    let unlisted = script.reading().answer(reply).lines().map(|line| {
        let line = line.trim().trim_start_matches(['-', '*', '•', ' ']);
        let after_number = line.trim_start_matches(|character: char| character.is_ascii_digit());
        after_number.strip_prefix(". ").or(after_number.strip_prefix(") ")).unwrap_or(line).trim_matches(['"', ' '])
    });
    let is_claim =
        |line: &&str| !line.ends_with(':') && ![" ", " none "].contains(&reading::spaced_words(line).as_str());
    Ok(unlisted.filter(is_claim).map(str::to_owned).collect())
}

/// The claim that each statement belongs to, numbered by first appearance.
fn merge(script: &mut Script, statements: &[&str], seed: u32) -> Step<Vec<usize>> {
    let words: Vec<String> = statements.iter().map(|statement| reading::spaced_words(statement)).collect();
    let (mut firsts, mut claim_of): (Vec<usize>, Vec<usize>) = (Vec::new(), Vec::new());
    for (position, statement) in statements.iter().enumerate() {
        let mut claim = firsts.iter().position(|&first| words[first] == words[position]);
        for (candidate, &first) in firsts.iter().enumerate() {
            if claim.is_none() && matching::overlaps_much(&words[first], &words[position]) {
                let call = Call::new(Purpose::Merge, prompts::same_fact(statements[first], statement), seed);
                let reading = script.reading();
                let same = script.ask_and_read(call, prompts::YES_OR_NO_REMINDER, &|reply| reading.yes_or_no(reply))?;
                claim = (same == Some(true)).then_some(candidate);
            }
        }
        claim_of.push(claim.unwrap_or(firsts.len()));
        firsts.extend(claim.is_none().then_some(position));
    }
    Ok(claim_of)
}

/// The facts that a model finds stated in a message, or none if its replies cannot be read.
pub fn match_by_model(script: &mut Script, template: &Template, message: &str) -> Step<Option<Vec<usize>>> {
    let facts: Vec<&str> = template.facts.iter().map(|fact| fact.text.as_str()).collect();
    let call = Call::new(Purpose::Match, prompts::stated_facts(&facts, message), 0);
    let reading = script.reading();
    script.ask_and_read(call, prompts::LIST_REMINDER, &|reply| reading.number_list(reply, facts.len()))
}
