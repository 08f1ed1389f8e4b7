//! Which of a template's facts a piece of real speech states, judged without a model. `docs/own-memory.md` has the method.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use engine::{Pace, Template};

use crate::{
    clause::{self, Clause, ClauseReader, Term, bits},
    clause_match::{ClauseMatch, Shape},
    names::Names,
    words::quotable_sentences,
};

const CONFIDENT: f64 = 1.8;
const POSSIBLE: f64 = 1.3;
/// The weights of terms, where a word that only the facts use has 1.
const IN_TASK: f64 = 0.5;
const COMMON: f64 = 1.0 / 3.0;
const DIRECTION: f64 = 0.7;
/// What is left of a word that a closer fact has won.
const WON: f64 = 0.15;
/// What is left of a clause that names another option, and of one that only follows such a name.
const ELSEWHERE: [f64; 2] = [0.1, 0.7];
/// What a clause gains by being about the fact's option.
const SAME_OPTION: f64 = 0.2;
/// The part of a clause's weight that the next one inherits.
const CARRY: f64 = 0.5;
const FACTS_PER_CLAUSE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub fact: usize,
    /// Otherwise the fact is possibly stated, and a person should look.
    pub is_confident: bool,
    /// The sentence that comes closest.
    pub quote: String,
}

pub struct FactMatcher {
    names: Names,
    facts: Vec<Shape>,
    facts_with: HashMap<Term, Vec<usize>>,
    in_task: HashSet<Term>,
}

/// What one text has shown of one fact so far.
#[derive(Default)]
struct Evidence<'a> {
    score: f64,
    quote: &'a str,
    /// The number of facts that the text touched before it.
    rank: usize,
    /// The best score of a clause that differs from the fact.
    doubt: f64,
}

struct Hearing<'a> {
    matcher: &'a FactMatcher,
    reader: ClauseReader<'a>,
    evidence: BTreeMap<usize, Evidence<'a>>,
}

impl FactMatcher {
    pub fn new(template: &Template) -> Self {
        let names = Names::of(&template.options);
        let clauses = |names: &Names, text: &str| -> Vec<Clause> {
            let mut reader = ClauseReader::new(names);
            quotable_sentences(text).into_iter().flat_map(|sentence| reader.clauses(sentence)).collect()
        };
        let facts: Vec<Shape> = template.facts.iter().map(|fact| Shape::of(clauses(&names, &fact.text))).collect();
        let mut facts_with: HashMap<Term, Vec<usize>> = HashMap::new();
        for (fact, shape) in facts.iter().enumerate() {
            shape.terms().for_each(|term| facts_with.entry(term.clone()).or_default().push(fact));
        }
        let setting = [template.task.as_str(), &template.options.join("\n")].join("\n");
        let in_task = clauses(&Names::of(&[]), &setting).into_iter().flat_map(|clause| clause.terms).collect();
        Self { names, facts, facts_with, in_task }
    }

    /// At most one match for each fact, in the order of the text.
    pub fn matches(&self, text: &str) -> Vec<Match> {
        let mut hearing = Hearing::new(self);
        quotable_sentences(text).into_iter().for_each(|sentence| hearing.add(sentence));
        hearing.finish()
    }

    /// The same for a text that may be long. `done` is the progress to report meanwhile.
    pub async fn hear(&self, text: &str, pace: &dyn Pace, done: f64) -> Vec<Match> {
        let mut hearing = Hearing::new(self);
        for sentence in quotable_sentences(text) {
            hearing.add(sentence);
            pace.yield_now(done).await;
        }
        hearing.finish()
    }

    /// The facts that a text states with confidence, in its order.
    pub fn stated_in(&self, text: &str) -> Vec<usize> {
        self.matches(text).into_iter().filter(|found| found.is_confident).map(|found| found.fact).collect()
    }

    /// The same for a claim that is read with nothing round it, where "it" could be any option.
    pub fn stated_alone(&self, claim: &str) -> Vec<usize> {
        let clauses = ClauseReader::new(&self.names).clauses(claim);
        let named = clauses.iter().fold(0, |named, clause| named | bits(&clause.named));
        let is_attributed = |fact: &usize| self.facts[*fact].options == 0 || self.facts[*fact].options & named != 0;
        self.stated_in(claim).into_iter().filter(is_attributed).collect()
    }

    fn worth(&self, term: &Term) -> f64 {
        match term {
            Term::Common(_) => COMMON,
            _ if self.in_task.contains(term) => IN_TASK,
            Term::Side(_) => DIRECTION,
            Term::Stem(_) | Term::Number(_) => 1.0,
        }
    }

    /// The facts that share a clause out among them, the closest first.
    fn winners<'a>(&'a self, said: &'a Clause) -> Vec<(usize, ClauseMatch<'a>)> {
        let holders = said.terms.iter().filter_map(|term| self.facts_with.get(term));
        let (mut candidates, mut winners): (BTreeSet<usize>, Vec<(usize, ClauseMatch)>) =
            (holders.flatten().copied().collect(), Vec::new());
        while winners.len() < FACTS_PER_CLAUSE {
            let is_won = |term: &Term| winners.iter().any(|(fact, _)| self.facts[*fact].has(term));
            let left = |term: &Term| self.worth(term) * if is_won(term) { WON } else { 1.0 };
            let clause_match =
                |&fact: &usize| Some((fact, self.facts[fact].clause_match(said, &|term| self.worth(term), &left)?));
            let ranked = candidates
                .iter()
                .rev()
                .filter_map(clause_match)
                .map(|(fact, clause_match)| (rank(&clause_match), fact, clause_match));
            let Some((_, fact, clause_match)) = ranked.max_by(|first, second| first.0.total_cmp(&second.0)) else {
                break;
            };
            candidates.remove(&fact);
            winners.push((fact, clause_match));
        }
        winners
    }
}

fn score(clause_match: &ClauseMatch) -> f64 {
    let elsewhere = ELSEWHERE[usize::from(!clause_match.names_an_option())];
    let bonus = if clause_match.is_about_its_option() { SAME_OPTION } else { 0.0 };
    let score = (clause_match.weight + clause_match.share + bonus)
        * if clause_match.is_about_another_option() { elsewhere } else { 1.0 };
    if clause_match.is_only_a_quantity() { score.min(POSSIBLE) } else { score }
}

/// Of two facts that are alike but for a number, the one with the same number wins.
fn rank(clause_match: &ClauseMatch) -> f64 {
    score(clause_match) * if clause_match.differs() { 0.9 } else { 1.0 }
}

impl<'a> Hearing<'a> {
    fn new(matcher: &'a FactMatcher) -> Self {
        Self { matcher, reader: ClauseReader::new(&matcher.names), evidence: BTreeMap::new() }
    }

    fn add(&mut self, sentence: &'a str) {
        let clauses = self.reader.clauses(sentence);
        if clause::asks(sentence) {
            return;
        }
        // What the clause before gave to each fact.
        let mut before: Vec<(usize, f64)> = Vec::new();
        for said in &clauses {
            let winners = self.matcher.winners(said);
            for (fact, clause_match) in &winners {
                let carried = before.iter().find(|(earlier, _)| earlier == fact).map_or(0.0, |(_, weight)| *weight);
                let own = score(clause_match);
                let rank = self.evidence.len();
                if own + carried < POSSIBLE {
                    continue;
                }
                let evidence = self.evidence.entry(*fact).or_insert(Evidence { rank, ..Evidence::default() });
                if clause_match.differs() {
                    // A faint echo that differs is often about something else. A misquotation never is.
                    evidence.doubt =
                        evidence.doubt.max(if clause_match.is_quotation() { f64::MAX } else { own + carried });
                }
                if own + carried > evidence.score {
                    evidence.score = own + carried;
                    evidence.quote = sentence;
                }
            }
            let carries = |(_, clause_match): &&(usize, ClauseMatch)| !clause_match.differs();
            before = winners
                .iter()
                .take(1)
                .filter(carries)
                .map(|(fact, clause_match)| (*fact, clause_match.weight * CARRY))
                .collect();
        }
    }

    fn finish(self) -> Vec<Match> {
        let mut found: Vec<(usize, Evidence)> = self.evidence.into_iter().collect();
        found.sort_by_key(|(_, evidence)| evidence.rank);
        let to_match = |(fact, Evidence { score, quote, doubt, .. }): (usize, Evidence)| Match {
            fact,
            is_confident: score >= CONFIDENT && doubt < CONFIDENT,
            quote: quote.to_owned(),
        };
        found.into_iter().map(to_match).collect()
    }
}
