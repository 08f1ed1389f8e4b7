//! How far a clause echoes one fact, and whether it differs from it in a way that changes the meaning.

use std::collections::HashSet;

use crate::clause::{Clause, Term, bits};

/// The scores at which a match is confident, and at which it is possible.
pub(crate) const CONFIDENT: f64 = 1.8;
pub(crate) const POSSIBLE: f64 = 1.3;
/// What is left of a clause that names another option, and of one that only follows such a name.
const NAMES_ANOTHER: f64 = 0.1;
const FOLLOWS_ANOTHER: f64 = 0.7;
/// What a clause gains by being about the fact's option.
const SAME_OPTION: f64 = 0.2;
/// So much of a clause repeated is a quotation of it, in which a lost "not" matters wherever it stood.
const QUOTED_SHARE: f64 = 0.7;
/// With so much repeated, a new word stands for none of the fact's own.
const WHOLE_SHARE: f64 = 0.95;

pub(crate) struct Shape {
    pub clauses: Vec<Clause>,
    pub terms: HashSet<Term>,
    /// One bit for each option that the fact names.
    pub options: u8,
}

pub(crate) struct ClauseMatch<'a> {
    fact: &'a Shape,
    said: &'a Clause,
    /// The fact's clause that has the most in common with what was said.
    nearest: &'a Clause,
    /// The share of that clause which was said.
    pub share: f64,
    /// The summed weight of the terms in common with the whole fact.
    pub weight: f64,
}

impl Shape {
    pub(crate) fn of(clauses: Vec<Clause>) -> Self {
        let options = clauses.iter().fold(0, |options, clause| options | bits(&clause.named));
        Self { terms: clauses.iter().flat_map(|clause| clause.terms.clone()).collect(), options, clauses }
    }

    pub(crate) fn has(&self, term: &Term) -> bool {
        self.terms.contains(term)
    }

    /// `worth` is a term's full weight, and `left` the part of it that no other fact has won.
    pub(crate) fn clause_match<'a>(
        &'a self,
        said: &'a Clause,
        worth: &dyn Fn(&Term) -> f64,
        left: &dyn Fn(&Term) -> f64,
    ) -> Option<ClauseMatch<'a>> {
        let shared: Vec<(&Term, f64)> =
            said.distinct.iter().filter(|term| self.has(term)).map(|term| (term, left(term))).collect();
        let common = |own: &Clause| -> f64 {
            shared.iter().filter(|(term, _)| own.distinct.contains(term)).map(|(_, weight)| weight).sum()
        };
        let share = |own: &Clause, common: f64| common / own.distinct.iter().map(worth).sum::<f64>().max(1.0);
        let commons: Vec<f64> = self.clauses.iter().map(common).collect();
        let most = commons.iter().copied().fold(0.0, f64::max);
        // A share is at most 1, so a clause further behind than that cannot be the nearest.
        let near = self.clauses.iter().zip(commons).filter(|&(_, common)| common > 0.0 && common + 1.0 >= most);
        let closeness = near.map(|(own, common)| (common + share(own, common), own, common));
        let (_, nearest, common) = closeness.max_by(|first, second| first.0.total_cmp(&second.0))?;
        let weight = shared.iter().map(|(_, weight)| weight).sum();
        Some(ClauseMatch { fact: self, said, nearest, share: share(nearest, common), weight })
    }
}

impl ClauseMatch<'_> {
    pub(crate) fn score(&self) -> f64 {
        // "Years" alone could be part of any fact.
        if self.said.terms.iter().all(|term| !self.fact.has(term) || term.time_unit().is_some()) {
            return 0.0;
        }
        let mut score = self.weight + self.share;
        if self.is_about_its_option() {
            score += SAME_OPTION;
        } else if self.is_about_another_option() {
            score *=
                if self.said.named.is_empty() && !self.said.is_in_column { FOLLOWS_ANOTHER } else { NAMES_ANOTHER };
        }
        if self.is_only_a_quantity() { score.min(POSSIBLE) } else { score }
    }

    /// Of two facts that are alike but for a number, the one with the same number wins.
    pub(crate) fn rank(&self) -> f64 {
        self.score() * if self.differs() { 0.9 } else { 1.0 }
    }

    /// As in "They discussed the service fee".
    pub(crate) fn names_only_the_topic(&self) -> bool {
        let gives_value = self.said.terms.iter().any(|term| term.is_value() && self.fact.has(term));
        self.said.is_topic && !gives_value && !self.is_quotation()
    }

    /// The terms that were put into a near quotation, as "almost" is in "Birch almost lost the data".
    pub(crate) fn insertions(&self) -> impl Iterator<Item = &Term> {
        let end = self.said.terms.iter().rposition(|term| self.fact.has(term)).filter(|_| self.share >= WHOLE_SHARE);
        // A word after a number is its unit, which the fact may give as a sign.
        let is_unit = |position: usize| matches!(self.said.terms[..position].last(), Some(Term::Number(_)));
        let inside = (0..end.unwrap_or(0)).filter(move |&position| !is_unit(position));
        inside.map(|position| &self.said.terms[position]).filter(|term| !self.fact.has(term))
    }

    fn is_about_another_option(&self) -> bool {
        self.fact.options != 0 && self.said.about != 0 && self.said.about & self.fact.options == 0
    }

    fn is_about_its_option(&self) -> bool {
        self.said.about & self.fact.options != 0
    }

    pub(crate) fn is_quotation(&self) -> bool {
        self.share >= QUOTED_SHARE
    }

    /// "Nine hours" may be said of anything.
    fn is_only_a_quantity(&self) -> bool {
        let is_quantity = |term: &Term| matches!(term, Term::Number(_)) || term.time_unit().is_some();
        self.fact.options != 0
            && !self.is_about_its_option()
            && self.said.terms.iter().all(|term| !self.fact.has(term) || is_quantity(term))
    }

    pub(crate) fn differs(&self) -> bool {
        self.differs_in_option() || self.differs_in_negation() || self.is_supposed() || self.swaps_a_term()
    }

    fn differs_in_option(&self) -> bool {
        let said = &self.said.named;
        let own = &self.nearest.named;
        let is_replaced = bits(said) & !self.fact.options != 0 && bits(own) & !bits(said) != 0;
        // "A is cheaper than B" is not "B is cheaper than A".
        let is_reversed = bits(said) == bits(own) && said.first() != own.first();
        self.is_about_another_option() || is_replaced || is_reversed
    }

    fn differs_in_negation(&self) -> bool {
        let said = &self.said.negations;
        let own = &self.nearest.negations;
        let is_dropped = |&position: &usize| {
            let denied = self.nearest.terms[position..].iter().find(|term| !matches!(term, Term::Common(_)));
            self.is_quotation() || denied.is_some_and(|term| self.said.terms.contains(term))
        };
        said.len() > own.len() || (said.len() < own.len() && own.iter().any(is_dropped))
    }

    fn is_supposed(&self) -> bool {
        let echoes_from =
            |position: usize| self.said.terms[position..].iter().any(|term| self.nearest.terms.contains(term));
        self.said.condition.is_some_and(echoes_from) && self.fact.clauses.iter().all(|own| own.condition.is_none())
    }

    /// Whether one of the fact's numbers, directions or units of time is missing, and a rival stands in its place.
    fn swaps_a_term(&self) -> bool {
        let count = |clause: &Clause, term: &Term| clause.terms.iter().filter(|other| *other == term).count();
        let is_extra = |term: &&Term| {
            !self.fact.has(term) || (self.is_quotation() && count(self.said, term) > count(self.nearest, term))
        };
        let lost = || self.nearest.terms.iter().filter(|term| count(self.said, term) < count(self.nearest, term));
        self.said.terms.iter().filter(is_extra).any(|extra| {
            lost().any(|lost| match (extra, lost) {
                (Term::Number(_), Term::Number(_)) => true,
                (Term::Side(extra), Term::Side(lost)) => extra ^ lost == 1,
                _ => extra.time_unit().zip(lost.time_unit()).is_some_and(|(extra, lost)| extra != lost),
            })
        })
    }
}
