//! A sentence as clauses, each reduced to what matters for matching.

use std::collections::HashMap;

use crate::{
    lexicon::{self, STATEMENT_OPENERS, TOPIC_VERBS, WordKind, is_among},
    names::Names,
    pieces::Cell,
    words::{Word, denies},
};

/// A question that opens so states what it asks about.
const TELLING_QUESTIONS: [&str; 8] =
    ["you know", "you aware", "you hear", "remember", "anyone know", "вы знали", "знаете", "помните"];
/// A number after one of these is part of a name.
const NUMBERED: [&str; 8] = ["agent", "agents", "speaker", "participant", "round", "turn", "агент", "раунд"];
/// The most terms that a heading such as "Repair speed:" has.
const LONGEST_HEADING: usize = 2;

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
    /// The same, each once.
    pub distinct: Vec<Term>,
    /// For each negation, the position of the term after it.
    pub negations: Vec<usize>,
    /// The same for the first "if".
    pub condition: Option<usize>,
    /// The options that it names, in order.
    pub named: Vec<usize>,
    /// One bit for each option that it may be about.
    pub about: u8,
    /// It is a cell under an option's name.
    pub is_in_column: bool,
    /// It says what the words after its colon are about.
    pub is_heading: bool,
    /// It follows a verb such as "discussed".
    pub is_topic: bool,
    /// It is neither a quoted fact, nor only about the discussion itself.
    pub may_state: bool,
}

impl Term {
    /// A number or a direction, which says more than what a fact is about.
    pub(crate) fn is_value(&self) -> bool {
        matches!(self, Term::Number(_) | Term::Side(_))
    }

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
    /// The last two options named: "the former" and "the latter".
    pair: [Option<usize>; 2],
    /// The options that head the columns of the present table.
    columns: HashMap<usize, u8>,
}

impl<'a> ClauseReader<'a> {
    pub(crate) fn new(names: &'a Names) -> Self {
        Self { names, subject: 0, pair: [None; 2], columns: HashMap::new() }
    }

    pub(crate) fn clauses(&mut self, sentence: &[Word], cell: Option<Cell>) -> Vec<Clause> {
        let mut clauses = self.split(sentence);
        let column = self.column_of(cell, &clauses);
        // In "At 40 a metre, Mill Yard is cheap", the subject is yet to come.
        let mut coming = clauses.iter().map(|clause| bits(&clause.named)).find(|&named| named != 0).unwrap_or(0);
        for clause in &mut clauses {
            if !clause.named.is_empty() {
                self.subject = bits(&clause.named);
                coming = 0;
            }
            clause.about = self.subject | coming;
            clause.is_in_column = column.is_some();
        }
        clauses
    }

    /// Follows a table, and gives the options that head this cell's column.
    fn column_of(&mut self, cell: Option<Cell>, clauses: &[Clause]) -> Option<u8> {
        let Some(Cell { row, column, .. }) = cell else {
            self.columns.clear();
            return None;
        };
        if row == 0 {
            let named = clauses.iter().fold(0, |named, clause| named | bits(&clause.named));
            let terms: usize = clauses.iter().map(|clause| clause.terms.len()).sum();
            if named != 0 && terms <= LONGEST_HEADING {
                self.columns.insert(column, named);
            }
            return None;
        }
        // In a table with one option to a row, and no header, the first row names only one.
        self.subject = *self.columns.get(&column).filter(|_| self.columns.len() > 1)?;
        Some(self.subject)
    }

    /// The option that the words at a position name, and how many they are.
    fn name_at(&mut self, words: &[Word], position: usize) -> Option<(usize, usize)> {
        let follows_the = position > 0 && words[position - 1].text == "the";
        match words[position].text.as_str() {
            "former" if follows_the => return Some((self.pair[0]?, 1)),
            "latter" if follows_the => return Some((self.pair[1]?, 1)),
            _ => {}
        }
        let (option, length) = self.names.at(words, position)?;
        if self.pair[1] != Some(option) {
            self.pair = [self.pair[1], Some(option)];
        }
        Some((option, length))
    }

    fn split(&mut self, words: &[Word]) -> Vec<Clause> {
        let mut clauses = Vec::new();
        let mut clause = Clause::default();
        let mut is_topic = false;
        let mut position = 0;
        while let Some(word) = words.get(position) {
            let kind = lexicon::kind(&word.text);
            let name = self.name_at(words, position);
            let previous = words[..position].last();
            // Russian puts a comma before "that".
            let follows_mark = word.follows_mark && word.text != "что";
            let meets_quotation = previous.is_some_and(|previous| previous.is_quoted != word.is_quoted);
            if follows_mark || meets_quotation || (kind == Some(WordKind::Joint) && name.is_none()) {
                let is_heading = previous.is_some_and(|previous| previous.is_before_colon);
                clauses.push(Clause { is_heading, ..std::mem::take(&mut clause) });
            }
            is_topic = keeps_topic(is_topic, words, position);
            clause.is_topic |= is_topic;

            let terms = clause.terms.len();
            position += match name {
                Some((option, length)) => {
                    clause.named.push(option);
                    length
                }
                None => clause.add(words, position),
            };
            let has_content = clause.terms[terms..].iter().any(|term| !matches!(term, Term::Common(_)));
            clause.may_state |= has_content && !word.is_quoted && !lexicon::is_about_talk(&word.text);
        }
        clauses.push(Clause { is_heading: words.last().is_some_and(|last| last.is_before_colon), ..clause });
        clauses.retain(|clause| !clause.terms.is_empty() || !clause.named.is_empty());
        clauses.iter_mut().for_each(Clause::close);
        clauses
    }
}

impl Clause {
    /// Takes in the word at a position, and gives how many words that took.
    fn add(&mut self, words: &[Word], position: usize) -> usize {
        let word = &words[position];
        let next = words.get(position + 1).filter(|next| !next.follows_mark).map(|next| next.text.as_str());
        // As in "the next one".
        if word.text == "one" && next.is_none_or(|next| next == "of") {
            return 1;
        }
        if let Some((value, length)) = number(&words[position..]) {
            let previous = words[..position].last().filter(|_| !word.follows_mark);
            if !previous.is_some_and(|previous| NUMBERED.contains(&previous.text.as_str())) {
                self.terms.push(Term::Number(value));
            }
            return length;
        }
        match lexicon::kind(&word.text) {
            Some(WordKind::Negation) if denies(words, position) => self.negations.push(self.terms.len()),
            Some(WordKind::Negation) => return 2,
            Some(WordKind::Condition) => _ = self.condition.get_or_insert(self.terms.len()),
            Some(WordKind::Side(side)) => self.terms.push(Term::Side(side)),
            Some(WordKind::Common) => self.terms.push(Term::Common(lexicon::stem(&word.text))),
            Some(_) => {}
            None => self.terms.push(Term::Stem(lexicon::stem(&word.text))),
        }
        1
    }

    fn close(&mut self) {
        for term in &self.terms {
            if !self.distinct.contains(term) {
                self.distinct.push(term.clone());
            }
        }
        self.is_heading &= self.terms.len() <= LONGEST_HEADING && !self.terms.iter().any(Term::is_value);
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

/// Whether the word at a position is part of a topic, given whether the one before is.
fn keeps_topic(is_topic: bool, words: &[Word], position: usize) -> bool {
    let word = &words[position].text;
    if is_topic {
        return !is_among(STATEMENT_OPENERS, word) && !words[position - 1].is_before_colon;
    }
    // In "As we discussed, it is slow", the verb has no object.
    is_among(TOPIC_VERBS, word) && words.get(position + 1).is_some_and(|next| !next.follows_mark)
}
