//! Whether the words between quoted facts only join them, so that they can state no fact of their own.

use crate::{
    lexicon::{self, WordKind},
    names::Names,
    words::{Word, denies},
};

/// The most words that a speaker's name or a heading is taken to have.
const LONGEST_NAME: usize = 5;
/// In JSON, these keys have a name for their value.
const NAME_KEYS: [&str; 9] = ["name", "speaker", "role", "source", "author", "sender", "from", "agent", "id"];
const SPEECH_VERBS: [&str; 8] = ["said", "says", "added", "noted", "wrote", "reported", "сказал", "сказала"];

/// `words` are a whole text's, with the quoted ones marked.
pub(crate) fn only_joins(words: &[Word], names: &Names) -> bool {
    let has_quotation = words.iter().any(|word| word.is_quoted);
    words.split(|word| word.is_quoted).all(|between| {
        let is_name = option_names(between, names);
        // Beside an option's name, even a number or "safe" may say something of it.
        if is_name.contains(&true) {
            return has_quotation && between.iter().zip(is_name).all(|(word, is_name)| is_name || is_empty(&word.text));
        }
        let mut key = None;
        between.chunk_by(|_, next| !next.opens_phrase()).all(|phrase| {
            let others: Vec<usize> = (0..phrase.len()).filter(|&position| !is_joining(phrase, position)).collect();
            let key = std::mem::replace(&mut key, phrase.last());
            others.is_empty() || (has_quotation && is_speaker(phrase, &others, key))
        })
    })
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

fn is_empty(word: &str) -> bool {
    matches!(lexicon::kind(word), Some(WordKind::Filler | WordKind::Joint)) || lexicon::is_about_talk(word)
}

fn is_joining(phrase: &[Word], position: usize) -> bool {
    let word = &phrase[position].text;
    // As in "[A1]" and "Round 2".
    let is_tag = word.len() == 1 || word.starts_with(|first: char| first.is_ascii_digit());
    match lexicon::kind(word) {
        _ if is_empty(word) => true,
        Some(WordKind::Side(_)) => false,
        Some(WordKind::Negation) => !denies(phrase, position),
        Some(_) => true,
        None => is_tag,
    }
}

/// `others` are the positions of the words that are not joining words, and `key` is the word before the phrase.
fn is_speaker(phrase: &[Word], others: &[usize], key: Option<&Word>) -> bool {
    let is_label = phrase.last().is_some_and(|last| last.is_before_colon);
    let is_value = key.is_some_and(|key| key.is_before_colon && NAME_KEYS.contains(&key.text.as_str()));
    let verb = phrase.iter().position(|word| SPEECH_VERBS.contains(&word.text.as_str()));
    let is_part_of_name = |&position: &usize| {
        let word = &phrase[position];
        lexicon::kind(&word.text).is_none() && (word.is_capitalised || verb.is_some_and(|verb| position < verb))
    };
    others.len() <= LONGEST_NAME && (is_label || is_value || others.iter().all(is_part_of_name))
}
