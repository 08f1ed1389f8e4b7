//! Whether all that stands round a text's quoted facts is explained. What is not may take a fact back, or state another.

use crate::{
    lexicon::{self, WordKind},
    names::Names,
    speakers::is_speaker,
    words::{Word, denies},
};

/// Of the words that any discussion uses, those that pass no judgement on what stands beside them.
const NEUTRAL: &str = "fact facts info information point points key main important new note know say says said report \
    reported mention option options group team decision vote agree agreed overall first well time timestamp index tags \
    shared known findings факт факты важно вариант решение группа";
/// Small words, and words about a discussion, that may yet take a fact back.
const HEDGES: [&str; 10] = ["may", "might", "could", "would", "should", "бы", "tbd", "unknown", "omitted", "nil"];

/// `words` are a whole text's, with the quoted ones marked.
pub(crate) fn only_joins(words: &[Word], names: &Names) -> bool {
    let has_quotation = words.iter().any(|word| word.is_quoted);
    words.split(|word| word.is_quoted).all(|between| {
        let is_name = option_names(between, names);
        // Beside an option's name, even a number or "safe" may say something of it.
        if is_name.contains(&true) {
            return has_quotation
                && (0..between.len()).all(|position| is_name[position] || is_empty(between, position));
        }
        let phrases: Vec<&[Word]> = between.chunk_by(|_, next| !next.opens_phrase()).collect();
        phrases.iter().enumerate().all(|(number, phrase)| {
            let before = phrases[..number].last().and_then(|earlier| earlier.last());
            let is_empty_key = phrases.get(number + 1).is_some_and(|value| is_null_field(phrase, value));
            let others: Vec<usize> = (0..phrase.len()).filter(|&position| !is_joining(phrase, position)).collect();
            others.is_empty() || is_empty_key || (has_quotation && is_speaker(phrase, &others, before))
        })
    })
}

/// Whether some phrase does nothing but deny, as "That is false" does. It is about the words near it.
pub(crate) fn has_bare_denial(words: &[Word]) -> bool {
    words.chunk_by(|_, next| !next.opens_phrase()).any(|phrase| {
        let positions = || 0..phrase.len();
        positions().any(|position| denies(phrase, position))
            && positions().all(|position| denies(phrase, position) || is_empty(phrase, position))
    })
}

/// Whether a word, such as the name of a tag, only says what kind of text follows.
pub(crate) fn is_heading(word: &str) -> bool {
    !HEDGES.contains(&word) && (lexicon::is_about_talk(word) || lexicon::is_among(NEUTRAL, word))
}

/// For each word, whether it is part of an option's name.
fn option_names(words: &[Word], names: &Names) -> Vec<bool> {
    let mut is_name = vec![false; words.len()];
    for position in 0..words.len() {
        if let Some((_, length)) = names.at(words, position) {
            is_name[position..position + length].fill(true);
        }
    }
    is_name
}

fn is_null_field(key: &[Word], value: &[Word]) -> bool {
    key.last().is_some_and(|last| last.is_before_colon) && matches!(value, [only] if only.text == "null")
}

pub(crate) fn is_empty(words: &[Word], position: usize) -> bool {
    let word = &words[position];
    let follows_negation = position > 0 && lexicon::kind(&words[position - 1].text) == Some(WordKind::Negation);
    match word.text.as_str() {
        "forget" => follows_negation,
        // As a key, it asks whether the fact is.
        "true" => !word.is_before_colon,
        text if HEDGES.contains(&text) => false,
        text => matches!(lexicon::kind(text), Some(WordKind::Filler | WordKind::Joint)) || is_heading(text),
    }
}

fn is_joining(phrase: &[Word], position: usize) -> bool {
    let word = &phrase[position].text;
    match lexicon::kind(word) {
        _ if is_empty(phrase, position) => true,
        Some(WordKind::Negation) => !denies(phrase, position),
        Some(WordKind::Number(_)) => true,
        Some(_) => false,
        // As in "[A1]" and "Round 2".
        None => word.len() == 1 || word.starts_with(|first: char| first.is_ascii_digit()),
    }
}
