//! The facts that a text quotes whole, word for word, whatever joins them.

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use engine::Template;

use crate::{
    lexicon::{self, WordKind},
    marks::odd_marks,
    words::{Word, denies, words},
};

struct Wording {
    fact: usize,
    /// Without its last stop.
    text: String,
    words: Vec<String>,
    asks: bool,
    marks: Vec<char>,
}

pub(crate) struct Quotation {
    pub fact: usize,
    pub words: Range<usize>,
    /// The odd marks that the fact itself has.
    pub marks: Vec<char>,
}

/// By the first word, the longest first: a fact may be the start of another.
pub(crate) struct Wordings(HashMap<String, Vec<Wording>>);

impl Wordings {
    pub(crate) fn of(template: &Template) -> Self {
        let mut by_first_word: HashMap<String, Vec<Wording>> = HashMap::new();
        for (position, fact) in template.facts.iter().enumerate() {
            let words: Vec<String> = words(&fact.text).into_iter().map(|word| word.text).collect();
            let Some(first) = words.first().cloned() else { continue };
            let text = fact.text.trim().trim_end_matches('.').to_owned();
            let marks = odd_marks(&text).into_iter().map(|(_, mark)| mark).collect();
            let wording = Wording { fact: position, asks: text.ends_with('?'), text, words, marks };
            by_first_word.entry(first).or_default().push(wording);
        }
        for wordings in by_first_word.values_mut() {
            wordings.sort_by_key(|wording| Reverse(wording.words.len()));
        }
        Self(by_first_word)
    }

    /// `words` are those of `text`. The ones that are quoted are marked so.
    pub(crate) fn find(&self, text: &str, words: &mut [Word]) -> Vec<Quotation> {
        let mut quotations = Vec::new();
        let mut position = 0;
        while position < words.len() {
            let wordings = self.at(text, &words[position..]);
            let Some(first) = wordings.first() else {
                position += 1;
                continue;
            };
            let range = position..position + first.words.len();
            let is_question = !first.asks && text[words[range.end - 1].bytes.end..].starts_with('?');
            if !is_question && !is_withdrawn(words, &range) {
                words[range.clone()].iter_mut().for_each(|word| word.is_quoted = true);
                let quotation =
                    |own: &&Wording| Quotation { fact: own.fact, words: range.clone(), marks: own.marks.clone() };
                quotations.extend(wordings.iter().map(quotation));
            }
            position = range.end;
        }
        quotations
    }

    /// The longest facts that these words begin with. Signs tell apart those with the same words, as in +5 and -5.
    fn at(&self, text: &str, words: &[Word]) -> Vec<&Wording> {
        let is_there = |wording: &&Wording| {
            wording.words.len() <= words.len() && wording.words.iter().zip(words).all(|(own, word)| *own == word.text)
        };
        let mut found: Vec<&Wording> = self.0.get(&words[0].text).into_iter().flatten().filter(is_there).collect();
        let longest = found.first().map_or(0, |first| first.words.len());
        found.retain(|wording| wording.words.len() == longest);
        let has_signs = |wording: &&Wording| text[words[0].bytes.start..].starts_with(&wording.text);
        if found.iter().any(has_signs) {
            found.retain(has_signs);
        }
        found
    }
}

/// Whether the words next to a quotation deny it or only suppose it, as in "It is not true that".
fn is_withdrawn(words: &[Word], quotation: &Range<usize>) -> bool {
    /// A denial further off is about something else.
    const REACH: usize = 6;
    let is_joint = |position: usize| lexicon::kind(&words[position].text) == Some(WordKind::Joint);
    let is_inside = |position: usize| !words[position].is_quoted && !is_joint(position);
    let before = (0..quotation.start).rev().take_while(|&own| is_inside(own) && !words[own + 1].opens_phrase());
    // What follows may be the next fact, so only a plain "is not" or "is false" counts there.
    let is_small = |position: usize| matches!(lexicon::kind(&words[position].text), Some(WordKind::Filler));
    let after = (quotation.end..words.len()).take_while(|&own| !words[own].opens_phrase());
    let after = after.take(REACH).find(|&own| !is_small(own)).filter(|&own| own > quotation.end);
    let supposes = |position: usize| lexicon::kind(&words[position].text) == Some(WordKind::Condition);
    before.take(REACH).any(|own| denies(words, own) || supposes(own)) || after.is_some_and(|own| denies(words, own))
}
