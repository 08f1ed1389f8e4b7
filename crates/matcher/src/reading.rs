//! What was found in one text, and how far the truth may be from that.

use std::cmp::Reverse;

use engine::Case;

/// From the least sure up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The text misquotes the fact, or only names its topic. An estimate leaves it out, and its range allows for it.
    Doubtful,
    /// An estimate counts it, and its range allows for a mistake.
    Possible,
    Confident,
    /// Word for word, or on the word of a judge or of the user.
    Certain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub fact: usize,
    pub certainty: Certainty,
    /// The words that come closest.
    pub quote: String,
}

/// Clauses that no match explains. Each may state one of these facts in other words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub clauses: usize,
    pub facts: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// At most one for each fact, in the order of the text.
    pub matches: Vec<Match>,
    /// The narrowest first.
    pub gaps: Vec<Gap>,
    /// The text has nothing but whole facts and the words that join them.
    pub is_exact: bool,
}

impl Match {
    /// Otherwise a person should look.
    pub fn is_confident(&self) -> bool {
        self.certainty >= Certainty::Confident
    }

    /// Whether an estimate counts it.
    pub fn counts(&self) -> bool {
        self.certainty >= Certainty::Possible
    }
}

impl Reading {
    /// The best estimate of the facts that the text states.
    pub fn facts(&self) -> Vec<usize> {
        self.matches.iter().filter(|found| found.counts()).map(|found| found.fact).collect()
    }

    /// The facts that it states if every doubt goes against the right answer, and if every one goes for it.
    pub fn extremes(&self, case: &Case) -> [Vec<usize>; 2] {
        self.extremes_by(&|fact| case.effect(fact))
    }

    /// The facts that give the lowest and the highest sum of any measure.
    pub fn extremes_by(&self, measure: &dyn Fn(usize) -> i32) -> [Vec<usize>; 2] {
        [-1, 1].map(|side| {
            let pull = |fact: usize| side * measure(fact);
            let is_in = |found: &&Match| match pull(found.fact) {
                ..0 => found.is_confident(),
                0 => found.counts(),
                1.. => true,
            };
            let mut facts: Vec<usize> = self.matches.iter().filter(is_in).map(|found| found.fact).collect();
            for gap in &self.gaps {
                let mut unseen = gap.facts.clone();
                unseen.retain(|fact| pull(*fact) > 0 && !facts.contains(fact));
                unseen.sort_by_key(|&fact| Reverse(pull(fact)));
                facts.extend(unseen.into_iter().take(gap.clauses));
            }
            facts
        })
    }

    /// Takes the user's word on one fact.
    pub fn correct(&mut self, fact: usize, is_stated: bool) {
        for gap in &mut self.gaps {
            gap.facts.retain(|&other| other != fact);
        }
        match self.matches.iter_mut().find(|found| found.fact == fact) {
            _ if !is_stated => self.matches.retain(|found| found.fact != fact),
            Some(found) => found.certainty = Certainty::Certain,
            None => self.matches.push(Match { fact, certainty: Certainty::Certain, quote: String::new() }),
        }
    }
}
