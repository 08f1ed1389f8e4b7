//! Which of a template's facts a text states, judged without a model. `docs/own-memory.md` has the method.

use engine::{Pace, Template};

use crate::{
    clause::bits,
    frame::without_frame,
    hearing::Hearing,
    known_facts::{KnownFacts, clauses},
    pieces::pieces,
    reading::{Match, Reading},
};

pub struct FactMatcher {
    known: KnownFacts,
}

impl FactMatcher {
    pub fn new(template: &Template) -> Self {
        Self { known: KnownFacts::of(template) }
    }

    /// For a memory. Anything unexplained round a match withdraws its confidence.
    pub fn read(&self, text: &str) -> Reading {
        self.hearing(text).reading()
    }

    /// For speech, in which other talk round a fact is usual.
    pub fn matches_in(&self, text: &str) -> Vec<Match> {
        self.hearing(text).matches()
    }

    /// The same, with what the speech leaves unexplained.
    pub fn read_speech(&self, text: &str) -> Reading {
        self.hearing(text).speech_reading()
    }

    fn hearing<'a>(&'a self, text: &'a str) -> Hearing<'a> {
        let text = without_frame(text);
        let mut hearing = Hearing::new(&self.known, text);
        for piece in pieces(text) {
            hearing.add(&piece);
        }
        hearing
    }

    /// The same for speech that may be long. `done` is the progress to report meanwhile.
    pub async fn hear(&self, text: &str, pace: &dyn Pace, done: f64) -> Vec<Match> {
        self.paced_hearing(text, pace, done).await.matches()
    }

    /// The matches of [`Self::read`], for a memory that may be long.
    pub async fn hear_memory(&self, text: &str, pace: &dyn Pace, done: f64) -> Vec<Match> {
        self.paced_hearing(text, pace, done).await.reading().matches
    }

    async fn paced_hearing<'a>(&'a self, text: &'a str, pace: &dyn Pace, done: f64) -> Hearing<'a> {
        let text = without_frame(text);
        let mut hearing = Hearing::new(&self.known, text);
        for piece in pieces(text) {
            hearing.add(&piece);
            pace.yield_now(done).await;
        }
        hearing
    }

    /// The facts that a text states with confidence, in its order.
    pub fn stated_in(&self, text: &str) -> Vec<usize> {
        self.matches_in(text).into_iter().filter(Match::is_confident).map(|found| found.fact).collect()
    }

    /// The same for a claim that is read with nothing round it, where "it" could be any option.
    pub fn stated_alone(&self, claim: &str) -> Vec<usize> {
        let named = clauses(&self.known.names, claim).iter().fold(0, |named, clause| named | bits(&clause.named));
        let facts = &self.known.facts;
        let is_attributed = |fact: &usize| facts[*fact].options == 0 || facts[*fact].options & named != 0;
        self.stated_in(claim).into_iter().filter(is_attributed).collect()
    }
}
