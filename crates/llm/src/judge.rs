//! A model's reading of which facts a text states. It must quote the words for each, and every quote is checked.

use engine::{Fact, Template};
use matcher::{Certainty, Match, plain_words};
use serde::Deserialize;

use crate::{
    call::{Call, Purpose},
    prompts, reading,
    reply_lookup::{ReplyLookup, Step},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// At most one for each fact, in the order of the text.
    pub matches: Vec<Match>,
    /// The text's claims that no fact supports.
    pub unsupported: Vec<String>,
}

#[derive(Deserialize)]
struct RulingReply {
    stated: Vec<StatedFact>,
    #[serde(default)]
    unsupported: Vec<String>,
}

#[derive(Deserialize)]
struct StatedFact {
    /// From 1, as the prompt numbers them.
    fact: usize,
    quote: String,
}

/// One text, put to a judge.
pub struct Judging<'a> {
    template: &'a Template,
    text: &'a str,
    /// The facts as the prompt lists them: by alphabet, since the author's order may follow the labels.
    order: Vec<usize>,
}

impl<'a> Judging<'a> {
    pub fn of(template: &'a Template, text: &'a str) -> Self {
        let mut order: Vec<usize> = (0..template.facts.len()).collect();
        order.sort_by_key(|&fact| &template.facts[fact].text);
        Self { template, text, order }
    }

    /// A reply that will not do, even after a reminder, leaves its call needed.
    pub fn ruling(&self, lookup: &mut ReplyLookup) -> Step<Ruling> {
        lookup.ask_until_read(self.call(), prompts::JUDGE_REMINDER, &|reply| self.read(&reply.text))
    }

    /// The same, but such a reply gives none.
    pub fn ruling_if_any(&self, lookup: &mut ReplyLookup) -> Step<Option<Ruling>> {
        lookup.ask_and_read(self.call(), prompts::JUDGE_REMINDER, &|reply| self.read(&reply.text))
    }

    /// It has no seed of its own, so that every trial with this text shares the call.
    fn call(&self) -> Call {
        let facts: Vec<&str> = self.order.iter().map(|&fact| self.template.facts[fact].text.as_str()).collect();
        Call::new(Purpose::Match, prompts::judge(&facts, self.text), 0)
    }

    /// Words that are the whole of one fact cannot state a different one.
    fn is_another_fact(&self, quote: &str, fact: usize) -> bool {
        let quoted = plain_words(quote);
        let is_quoted = |fact: &Fact| plain_words(&fact.text) == quoted;
        !is_quoted(&self.template.facts[fact]) && self.template.facts.iter().any(is_quoted)
    }

    fn read(&self, reply: &str) -> Option<Ruling> {
        let RulingReply { stated, unsupported } = reading::object(reply)?;

        let words = plain_words(self.text);
        let place = |quote: &str| words.find(&plain_words(quote)).filter(|_| quote.contains(char::is_alphanumeric));
        let mut placed: Vec<(usize, Match)> = Vec::new();
        for StatedFact { fact, quote } in stated {
            let fact = *self.order.get(fact.checked_sub(1)?)?;
            let start = place(&quote).filter(|_| !self.is_another_fact(&quote, fact))?;
            if placed.iter().all(|(_, earlier)| earlier.fact != fact) {
                placed.push((start, Match { fact, certainty: Certainty::Certain, quote }));
            }
        }
        placed.sort_by_key(|(start, _)| *start);
        let matches = placed.into_iter().map(|(_, found)| found).collect();
        unsupported.iter().all(|claim| place(claim).is_some()).then_some(Ruling { matches, unsupported })
    }
}
