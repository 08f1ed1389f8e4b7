//! The matcher that labelled the claims of the earliest live runs.
//!
//! A text states a fact if a run of its clauses names the same options, has most of the fact's content words, and agrees
//! with it in numbers, negation and direction.

use engine::Template;

use super::{
    faults::sentences,
    terms::{Terms, Vocabulary},
};

const CLAUSE_MARKS: [&str; 14] = [
    ", ",
    "; ",
    ": ",
    " - ",
    " – ",
    " — ",
    " but ",
    " and ",
    " because ",
    " while ",
    " whereas ",
    " although ",
    " since ",
    " so ",
];

pub(crate) struct FirstMatcher {
    vocabulary: Vocabulary,
    facts: Vec<Shape>,
}

/// A fact's terms, and how far a statement of it may run.
struct Shape {
    terms: Terms,
    clauses: usize,
    sentences: usize,
}

struct Clause {
    terms: Terms,
    sentence: usize,
    /// The options last named before it, which "it" or "their" would mean.
    subject: u8,
}

impl FirstMatcher {
    pub(crate) fn new(template: &Template) -> Self {
        let vocabulary = Vocabulary::new(&template.options);
        let shape = |text: &str| {
            let clauses = clauses(&vocabulary, text);
            let mut terms = Terms::default();
            clauses.iter().for_each(|clause| terms.add(&clause.terms));
            Shape { terms, clauses: clauses.len(), sentences: sentences(text).len() }
        };
        let facts = template.facts.iter().map(|fact| shape(&fact.text)).collect();
        Self { vocabulary, facts }
    }

    /// The facts that a message states, in fact order.
    pub(crate) fn stated_in(&self, message: &str) -> Vec<usize> {
        let clauses = clauses(&self.vocabulary, message);
        let is_stated = |fact: &Shape| (0..clauses.len()).any(|start| fact.begins(&clauses[start..]));
        (0..self.facts.len()).filter(|&fact| is_stated(&self.facts[fact])).collect()
    }
}

impl Shape {
    fn begins(&self, clauses: &[Clause]) -> bool {
        let first = &clauses[0];
        let mut run = Terms::default();
        for clause in
            clauses.iter().take(self.clauses + 2).take_while(|clause| clause.sentence - first.sentence < self.sentences)
        {
            run.add(&clause.terms);
            if run.states(&self.terms, first.subject) {
                return true;
            }
        }
        false
    }
}

/// The clauses of every sentence that is not a question.
fn clauses(vocabulary: &Vocabulary, text: &str) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut subject = 0;
    for (sentence, text) in sentences(text).into_iter().enumerate().filter(|(_, text)| !text.ends_with('?')) {
        // Names go first, since one may have a comma or an "and" in it.
        let marked = CLAUSE_MARKS.iter().fold(vocabulary.protect_names(text), |text, mark| text.replace(mark, "\n"));
        for clause in marked.lines() {
            let terms = vocabulary.terms(clause);
            let named = terms.options;
            clauses.push(Clause { terms, sentence, subject });
            subject = if named == 0 { subject } else { named };
        }
    }
    clauses
}
