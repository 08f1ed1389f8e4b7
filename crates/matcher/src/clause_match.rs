//! How far a clause echoes one fact, and whether it differs from it in a way that changes the meaning.

use crate::clause::{Clause, Term, bits};

/// So much of a clause repeated is a quotation of it, in which a lost "not" matters wherever it stood.
const QUOTED_SHARE: f64 = 0.7;

pub(crate) struct Shape {
    pub clauses: Vec<Clause>,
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
        Self { options: clauses.iter().fold(0, |options, clause| options | bits(&clause.named)), clauses }
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.clauses.iter().flat_map(|clause| &clause.terms)
    }

    pub(crate) fn has(&self, term: &Term) -> bool {
        self.terms().any(|own| own == term)
    }

    /// `worth` is a term's full weight, and `left` the part of it that no other fact has won.
    pub(crate) fn clause_match<'a>(
        &'a self,
        said: &'a Clause,
        worth: &dyn Fn(&Term) -> f64,
        left: &dyn Fn(&Term) -> f64,
    ) -> Option<ClauseMatch<'a>> {
        let common = |own: &Clause| distinct(own).filter(|term| said.terms.contains(term)).map(left).sum::<f64>();
        let share = |own: &Clause| common(own) / distinct(own).map(worth).sum::<f64>().max(1.0);
        let closeness = self.clauses.iter().map(|own| (common(own) + share(own), own));
        let (_, nearest) = closeness.max_by(|first, second| first.0.total_cmp(&second.0))?;
        let weight = distinct(said).filter(|term| self.has(term)).map(left).sum();
        Some(ClauseMatch { fact: self, said, nearest, share: share(nearest), weight })
    }
}

fn distinct(clause: &Clause) -> impl Iterator<Item = &Term> {
    let is_first = |(position, term): &(usize, &Term)| !clause.terms[..*position].contains(term);
    clause.terms.iter().enumerate().filter(is_first).map(|(_, term)| term)
}

impl ClauseMatch<'_> {
    pub(crate) fn is_about_another_option(&self) -> bool {
        self.fact.options != 0 && self.said.about != 0 && self.said.about & self.fact.options == 0
    }

    pub(crate) fn is_about_its_option(&self) -> bool {
        self.said.about & self.fact.options != 0
    }

    pub(crate) fn names_an_option(&self) -> bool {
        !self.said.named.is_empty()
    }

    pub(crate) fn is_quotation(&self) -> bool {
        self.share >= QUOTED_SHARE
    }

    /// "Nine hours" may be said of anything.
    pub(crate) fn is_only_a_quantity(&self) -> bool {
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
