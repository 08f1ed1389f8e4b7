//! One text as it is read, piece by piece, with the evidence for each fact.

use std::{collections::BTreeMap, ops::Range};

use crate::{
    clause::{self, Clause, ClauseReader, Term},
    clause_match::{CONFIDENT, ClauseMatch, POSSIBLE},
    joining::{has_bare_denial, only_joins},
    known_facts::KnownFacts,
    marks::odd_marks,
    pieces::Piece,
    reading::{Certainty, Gap, Match, Reading},
    tables::Tables,
    words::{Word, words},
};

/// The part of a clause's weight that the next one inherits.
const CARRY: f64 = 0.5;
/// Words of this weight that no match explains could state a fact.
const UNEXPLAINED: f64 = 1.0;

/// What the text has shown of one fact so far.
#[derive(Default)]
struct Evidence<'a> {
    score: f64,
    quote: &'a str,
    /// Where the text first touches it, in bytes.
    start: usize,
    /// The best score of a clause that differs from the fact.
    doubt: f64,
    is_quoted: bool,
    is_misquoted: bool,
    /// Some clause does more than name its topic.
    is_asserted: bool,
    /// The piece that has the best clause, in bytes.
    place: Range<usize>,
    /// That clause adds a word of its own to the fact's.
    has_insertion: bool,
}

pub(crate) struct Hearing<'a> {
    known: &'a KnownFacts,
    text: &'a str,
    words: Vec<Word>,
    is_exact: bool,
    reader: ClauseReader<'a>,
    evidence: BTreeMap<usize, Evidence<'a>>,
    /// The clauses that are no confident match.
    loose: Vec<Clause>,
    /// Where the odd marks are that no quoted fact has, in bytes.
    marks: Vec<usize>,
    /// The pieces so far, each with whether it has a bare denial.
    pieces: Vec<(Range<usize>, bool)>,
    tables: Tables,
}

impl<'a> Hearing<'a> {
    pub(crate) fn new(known: &'a KnownFacts, text: &'a str) -> Self {
        let mut words = words(text);
        let mut evidence = BTreeMap::new();
        let mut marks = BTreeMap::from_iter(odd_marks(text));
        for quotation in known.wordings.find(text, &mut words) {
            let start = words[quotation.words.start].bytes.start;
            let end = words[quotation.words.end - 1].bytes.end;
            let from = words[..quotation.words.start].last().map_or(0, |before| before.bytes.end);
            let to = words.get(quotation.words.end).map_or(text.len(), |after| after.bytes.start);
            for own in quotation.marks {
                let place = marks.range(from..to).find(|(_, mark)| **mark == own).map(|(place, _)| *place);
                place.and_then(|place| marks.remove(&place));
            }
            let closing = text[end..].bytes().take_while(|mark| b"%).!".contains(mark)).count();
            let quote = &text[start..end + closing];
            evidence.entry(quotation.fact).or_insert(Evidence { quote, start, is_quoted: true, ..Evidence::default() });
        }
        let is_exact = marks.is_empty() && only_joins(&words, &known.names);
        let marks = marks.into_keys().collect();
        let reader = ClauseReader::new(&known.names);
        let tables = Tables::default();
        Self { known, text, words, is_exact, reader, evidence, loose: Vec::new(), marks, pieces: Vec::new(), tables }
    }

    pub(crate) fn add(&mut self, piece: &Piece<'a>) {
        if self.is_exact {
            return;
        }
        let start = piece.text.as_ptr().addr() - self.text.as_ptr().addr();
        let word_at = |byte: usize| self.words.partition_point(|word| word.bytes.start < byte);
        let place = start..start + piece.text.len();
        let words = &self.words[word_at(place.start)..word_at(place.end)];
        self.pieces.push((place.clone(), has_bare_denial(words)));
        if let Some(cell) = piece.cell {
            let next_mark = self.marks.get(self.marks.partition_point(|&mark| mark < start));
            self.tables.add(cell, place.clone(), words, next_mark.is_some_and(|mark| place.contains(mark)));
        }
        let clauses = self.reader.clauses(words, piece.cell);
        if clause::asks(piece.text) {
            return;
        }
        // What the clause before gave to a fact.
        let mut before: Option<(usize, f64)> = None;
        for said in clauses.into_iter().filter(|clause| clause.may_state) {
            let winners = self.known.winners(&said);
            let mut is_explained = false;
            for (fact, clause_match) in winners.iter().filter(|_| !said.is_heading) {
                let carried = before.filter(|(earlier, _)| earlier == fact).map_or(0.0, |(_, weight)| weight);
                let score = clause_match.score() + carried;
                if score >= POSSIBLE {
                    let evidence = self.evidence.entry(*fact).or_insert(Evidence { start, ..Evidence::default() });
                    if evidence.add(clause_match, score, piece.text) {
                        let is_won = |term: &Term| winners.iter().any(|(won, _)| self.known.facts[*won].has(term));
                        evidence.has_insertion = !clause_match.insertions().all(is_won);
                        evidence.place = place.clone();
                    }
                    is_explained |= score >= CONFIDENT && !clause_match.differs();
                }
            }
            let closest = winners.first().filter(|(_, clause_match)| !clause_match.differs());
            before = closest.map(|(fact, clause_match)| (*fact, clause_match.weight * CARRY));
            if !is_explained && !said.is_heading {
                self.loose.push(said);
            }
        }
    }

    /// For a memory, whose range must hold the truth: a match that something may take back is only possible.
    pub(crate) fn reading(&self) -> Reading {
        let mut reading = self.speech_reading();
        for found in reading.matches.iter_mut().filter(|found| self.may_be_taken_back(&self.evidence[&found.fact])) {
            found.certainty = found.certainty.min(Certainty::Possible);
        }
        reading
    }

    pub(crate) fn speech_reading(&self) -> Reading {
        let mut matches = self.matches();
        for found in matches.iter_mut().filter(|_| self.known.is_foreign && !self.is_exact) {
            found.certainty = found.certainty.min(Certainty::Possible);
        }
        Reading { matches, gaps: self.gaps(), is_exact: self.is_exact }
    }

    fn may_be_taken_back(&self, evidence: &Evidence) -> bool {
        // A heading or a last remark reaches over a whole list of quotations, so anything unexplained is near them all.
        if evidence.is_quoted {
            return !self.is_exact;
        }
        let Range { start, end } = evidence.place;
        let number = self.pieces.partition_point(|(place, _)| place.start < start);
        let mut near = self.pieces.iter().take(number + 2).skip(number.saturating_sub(1));
        let is_marked = self.marks.iter().any(|mark| (start..end).contains(mark));
        evidence.has_insertion || is_marked || near.any(|(_, denies)| *denies)
    }

    pub(crate) fn matches(&self) -> Vec<Match> {
        let mut found: Vec<(&usize, &Evidence)> = self.evidence.iter().collect();
        found.sort_by_key(|(_, evidence)| evidence.start);
        let to_match = |(&fact, evidence): (&usize, &Evidence)| Match {
            fact,
            certainty: self.certainty(evidence),
            quote: evidence.quote.to_owned(),
        };
        found.into_iter().map(to_match).collect()
    }

    fn certainty(&self, evidence: &Evidence) -> Certainty {
        let byte = if evidence.is_quoted { evidence.start } else { evidence.place.start };
        let most = if self.tables.may_deny(byte) { Certainty::Possible } else { Certainty::Certain };
        evidence.certainty().min(most)
    }

    fn gaps(&self) -> Vec<Gap> {
        let facts = &self.known.facts;
        let may_be =
            |fact: usize, about: u8| about == 0 || facts[fact].options == 0 || facts[fact].options & about != 0;
        let mut by_options: BTreeMap<u8, usize> = BTreeMap::new();
        for clause in &self.loose {
            let explains = |fact: &usize| self.evidence.contains_key(fact) && may_be(*fact, clause.about);
            let is_new = |term: &&Term| !self.known.facts_with(term).iter().any(explains);
            let weight: f64 = clause.distinct.iter().filter(is_new).map(|term| self.known.worth(term)).sum();
            if weight >= UNEXPLAINED {
                // "Its rival" follows one option's name, and means another.
                let is_attributed = !clause.named.is_empty() || clause.is_in_column;
                *by_options.entry(if is_attributed { clause.about } else { 0 }).or_default() += 1;
            }
        }
        let gap = |(about, clauses): (u8, usize)| {
            let unmatched = (0..facts.len()).filter(|fact| !self.evidence.contains_key(fact));
            Gap { clauses, facts: unmatched.filter(|&fact| may_be(fact, about)).collect() }
        };
        let mut gaps: Vec<Gap> = by_options.into_iter().map(gap).collect();
        gaps.sort_by_key(|gap| gap.facts.len());
        gaps
    }
}

impl<'a> Evidence<'a> {
    /// Whether this is the best clause so far.
    fn add(&mut self, clause_match: &ClauseMatch, score: f64, quote: &'a str) -> bool {
        if clause_match.differs() {
            // A faint echo that differs is often about something else. A misquotation never is.
            self.doubt = self.doubt.max(score);
            self.is_misquoted |= clause_match.is_quotation();
        }
        if clause_match.names_only_the_topic() {
            self.quote = if self.quote.is_empty() { quote } else { self.quote };
        } else if score > self.score && !self.is_quoted {
            self.is_asserted = true;
            self.score = score;
            self.quote = quote;
            return true;
        }
        false
    }

    fn certainty(&self) -> Certainty {
        if self.is_quoted {
            Certainty::Certain
        } else if self.is_misquoted || !self.is_asserted {
            Certainty::Doubtful
        } else if self.score >= CONFIDENT && self.doubt < CONFIDENT {
            Certainty::Confident
        } else {
            Certainty::Possible
        }
    }
}
