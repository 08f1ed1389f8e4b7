//! A template's facts, indexed by their words, and which of them a clause comes closest to.

use std::collections::{HashMap, HashSet};

use engine::{Template, draws::ascending};
use whatlang::Lang;

use crate::{
    clause::{Clause, ClauseReader, Term},
    clause_match::{ClauseMatch, Shape},
    names::Names,
    pieces::quotable_sentences,
    quotations::Wordings,
    words::words,
};

/// The weights of terms, where a word that only the facts use has 1.
const IN_TASK: f64 = 0.5;
const COMMON: f64 = 1.0 / 3.0;
const DIRECTION: f64 = 0.7;
/// What is left of a word that a closer fact has won.
const WON: f64 = 0.15;
const FACTS_PER_CLAUSE: usize = 3;
/// Only the facts with the most words in common are compared closely, so that many long facts cost little more than a few.
const CANDIDATES: usize = 12;

pub(crate) struct KnownFacts {
    pub(crate) names: Names,
    pub(crate) facts: Vec<Shape>,
    pub(crate) wordings: Wordings,
    /// The word lists do not cover its language, so a denial would pass unseen.
    pub(crate) is_foreign: bool,
    facts_with: HashMap<Term, Vec<usize>>,
    in_task: HashSet<Term>,
}

impl KnownFacts {
    pub(crate) fn of(template: &Template) -> Self {
        let texts: Vec<&str> = template.facts.iter().map(|fact| fact.text.as_str()).collect();
        let names = Names::of(&template.options, &texts);
        let facts: Vec<Shape> = template.facts.iter().map(|fact| Shape::of(clauses(&names, &fact.text))).collect();
        let mut facts_with: HashMap<Term, Vec<usize>> = HashMap::new();
        for (fact, shape) in facts.iter().enumerate() {
            for term in &shape.terms {
                facts_with.entry(term.clone()).or_default().push(fact);
            }
        }
        let setting = [template.task.as_str(), &template.options.join("\n")].join("\n");
        let in_task = clauses(&Names::of(&[], &[]), &setting).into_iter().flat_map(|clause| clause.terms).collect();
        let language = whatlang::detect(&texts.join("\n")).filter(whatlang::Info::is_reliable);
        let is_foreign = language.is_some_and(|found| ![Lang::Eng, Lang::Rus].contains(&found.lang()));
        Self { names, facts, wordings: Wordings::of(template), is_foreign, facts_with, in_task }
    }

    pub(crate) fn facts_with(&self, term: &Term) -> &[usize] {
        self.facts_with.get(term).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn worth(&self, term: &Term) -> f64 {
        match term {
            Term::Common(_) => COMMON,
            _ if self.in_task.contains(term) => IN_TASK,
            Term::Side(_) => DIRECTION,
            Term::Stem(_) | Term::Number(_) => 1.0,
        }
    }

    /// The facts that share a clause out among them, the closest first.
    pub(crate) fn winners<'a>(&'a self, said: &'a Clause) -> Vec<(usize, ClauseMatch<'a>)> {
        let mut candidates = self.candidates(said);
        let mut winners: Vec<(usize, ClauseMatch)> = Vec::new();
        while winners.len() < FACTS_PER_CLAUSE {
            let is_won = |term: &Term| winners.iter().any(|(fact, _)| self.facts[*fact].has(term));
            let left = |term: &Term| self.worth(term) * if is_won(term) { WON } else { 1.0 };
            let ranked = |&fact: &usize| {
                let clause_match = self.facts[fact].clause_match(said, &|term| self.worth(term), &left)?;
                Some((clause_match.rank(), fact, clause_match))
            };
            let best = candidates.iter().rev().filter_map(ranked).max_by(|first, second| first.0.total_cmp(&second.0));
            let Some((_, fact, clause_match)) = best else { break };
            candidates.retain(|&other| other != fact);
            winners.push((fact, clause_match));
        }
        winners
    }

    /// In the template's order.
    fn candidates(&self, said: &Clause) -> Vec<usize> {
        let mut shared = vec![0.0; self.facts.len()];
        for term in &said.distinct {
            let worth = self.worth(term);
            for &fact in self.facts_with(term) {
                // Of facts that are alike but for their option, the one about this clause's comes first.
                shared[fact] += if self.facts[fact].options & said.about == 0 { worth } else { worth * 1.1 };
            }
        }
        let most_first = ascending(shared.iter().map(|weight| u32::MAX - (weight * 100.0) as u32));
        let mut candidates: Vec<usize> =
            most_first.into_iter().take(CANDIDATES).filter(|&fact| shared[fact] > 0.0).collect();
        candidates.sort_unstable();
        candidates
    }
}

pub(crate) fn clauses(names: &Names, text: &str) -> Vec<Clause> {
    let mut reader = ClauseReader::new(names);
    quotable_sentences(text).into_iter().flat_map(|sentence| reader.clauses(&words(sentence), None)).collect()
}
