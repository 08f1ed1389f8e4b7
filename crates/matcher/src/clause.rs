//! A sentence as clauses, each reduced to what matters for matching.

use crate::{
    lexicon::{self, WordKind},
    names::Names,
    words::{Word, words},
};

/// A question that opens so states what it asks about.
const TELLING_QUESTIONS: [&str; 8] =
    ["you know", "you aware", "you hear", "remember", "anyone know", "вы знали", "знаете", "помните"];
/// A negation before one of these denies nothing.
const EMPHASES: [&str; 12] = [
    "forget",
    "overlook",
    "ignore",
    "only",
    "just",
    "doubt",
    "забывайте",
    "забудьте",
    "забывай",
    "забудем",
    "забывать",
    "только",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Stem(String),
    Common(String),
    /// In thousandths.
    Number(u64),
    Side(u8),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clause {
    pub terms: Vec<Term>,
    /// For each negation, the position of the term after it.
    pub negations: Vec<usize>,
    /// The same for the first "if".
    pub condition: Option<usize>,
    /// The options that it names, in order.
    pub named: Vec<usize>,
    /// One bit for each option that it may be about.
    pub about: u8,
}

impl Term {
    pub(crate) fn time_unit(&self) -> Option<usize> {
        if let Term::Stem(stem) = self { lexicon::time_unit(stem) } else { None }
    }
}

pub(crate) fn bits(options: &[usize]) -> u8 {
    options.iter().fold(0, |bits, option| bits | 1 << option)
}

/// Reads the sentences of one text, in order.
pub(crate) struct ClauseReader<'a> {
    names: &'a Names,
    /// The options last named, which "it" would mean.
    subject: u8,
}

impl<'a> ClauseReader<'a> {
    pub(crate) fn new(names: &'a Names) -> Self {
        Self { names, subject: 0 }
    }

    pub(crate) fn clauses(&mut self, sentence: &str) -> Vec<Clause> {
        let mut clauses = self.split(&words(sentence));
        // In "At 40 a metre, Mill Yard is cheap", the subject is yet to come.
        let mut coming = clauses.iter().map(|clause| bits(&clause.named)).find(|&named| named != 0).unwrap_or(0);
        for clause in &mut clauses {
            if !clause.named.is_empty() {
                self.subject = bits(&clause.named);
                coming = 0;
            }
            clause.about = self.subject | coming;
        }
        clauses
    }

    fn split(&self, words: &[Word]) -> Vec<Clause> {
        let mut clauses = Vec::new();
        let mut clause = Clause::default();
        let mut position = 0;
        while let Some(word) = words.get(position) {
            let kind = lexicon::kind(&word.text);
            let name = self.names.at(words, position);
            // Russian puts a comma before "that".
            if (word.follows_mark && word.text != "что") || (kind == Some(WordKind::Joint) && name.is_none()) {
                clauses.push(std::mem::take(&mut clause));
            }
            let next = words.get(position + 1).filter(|next| !next.follows_mark).map(|next| next.text.as_str());
            let mut length = 1;
            match (name, number(&words[position..]), kind) {
                (Some((option, words)), ..) => {
                    clause.named.push(option);
                    length = words;
                }
                // As in "the next one".
                _ if word.text == "one" && next.is_none_or(|next| next == "of") => {}
                (_, Some((value, words)), _) => {
                    clause.terms.push(Term::Number(value));
                    length = words;
                }
                (.., Some(WordKind::Negation)) if next.is_some_and(|next| EMPHASES.contains(&next)) => length = 2,
                (.., Some(WordKind::Negation)) => clause.negations.push(clause.terms.len()),
                (.., Some(WordKind::Condition)) => _ = clause.condition.get_or_insert(clause.terms.len()),
                (.., Some(WordKind::Side(side))) => clause.terms.push(Term::Side(side)),
                (.., Some(WordKind::Common)) => clause.terms.push(Term::Common(lexicon::stem(&word.text))),
                (.., Some(_)) => {}
                (.., None) => clause.terms.push(Term::Stem(lexicon::stem(&word.text))),
            }
            position += length;
        }
        clauses.push(clause);
        clauses.retain(|clause| !clause.terms.is_empty() || !clause.named.is_empty());
        clauses
    }
}

/// Whether a sentence asks, and so states nothing.
pub(crate) fn asks(sentence: &str) -> bool {
    let opening = || sentence.chars().take(30).collect::<String>().to_lowercase();
    sentence.trim_end_matches(['"', '”', '»', ')', '*']).ends_with('?')
        && !TELLING_QUESTIONS.iter().any(|words| opening().contains(words) && !opening().contains(" if "))
}

/// The number that these words begin with, and how many of them it takes.
fn number(words: &[Word]) -> Option<(u64, usize)> {
    let kind = |position: usize| {
        words
            .get(position)
            .filter(|word| position == 0 || !word.follows_mark)
            .and_then(|word| lexicon::kind(&word.text))
    };
    let (value, length) = match (kind(0), kind(1)) {
        (Some(WordKind::Number(tens @ 20..)), Some(WordKind::Number(ones @ 1..10))) => (f64::from(tens + ones), 2),
        (Some(WordKind::Number(value)), _) => (value.into(), 1),
        (Some(WordKind::Scale(_)), _) => (1.0, 0),
        _ if words[0].text.starts_with(|first: char| first.is_ascii_digit()) => (words[0].text.parse().ok()?, 1),
        _ => return None,
    };
    let (scale, length) =
        if let Some(WordKind::Scale(scale)) = kind(length) { (scale, length + 1) } else { (1, length) };
    Some(((value * f64::from(scale) * 1000.0).round() as u64, length))
}
