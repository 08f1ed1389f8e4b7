//! The ways in which people name an option.

use std::collections::HashSet;

use crate::{
    lexicon::{self, WordKind},
    words::{Word, words},
};

struct Name {
    option: usize,
    words: Vec<String>,
    /// The same without their Russian endings.
    stems: Vec<String>,
    /// One word of a longer name, which may be an ordinary word too.
    needs_capital: bool,
    /// No fact has it as an ordinary word, so that "the borehole" can only mean Tarnley Borehole.
    may_follow_the: bool,
}

impl Name {
    fn whole(option: usize, words: Vec<String>) -> Self {
        let stems = words.iter().map(|word| lexicon::without_case(word).into_owned()).collect();
        Self { option, words, stems, needs_capital: false, may_follow_the: false }
    }
}

/// Longest first.
pub(crate) struct Names(Vec<Name>);

impl Names {
    pub(crate) fn of(options: &[String], facts: &[&str]) -> Self {
        let in_facts = facts.iter().flat_map(|fact| words(fact));
        let ordinary: HashSet<String> = in_facts.filter(|word| !word.is_capitalised).map(|word| word.text).collect();
        let texts = |name: &str| -> Vec<String> { words(name).into_iter().map(|word| word.text).collect() };
        let whole: Vec<Vec<String>> = options.iter().map(|option| texts(option)).collect();
        let mut names = Vec::new();
        for (option, name) in options.iter().enumerate() {
            let is_own = |word: &String| whole.iter().filter(|other| other.contains(word)).count() == 1;
            // "Option A: the biomedical firm" has two names.
            let parts: Vec<Vec<String>> = name.split([':', '(']).map(texts).collect();
            let short = parts[0].iter().filter(|word| is_own(word) && can_stand_alone(word));
            names.extend(short.map(|word| Name {
                needs_capital: true,
                may_follow_the: !ordinary.contains(word),
                ..Name::whole(option, vec![word.clone()])
            }));
            let full = parts.iter().filter(|part| part.iter().any(is_own)).chain([&whole[option]]);
            names.extend(full.map(|words| Name::whole(option, words.clone())));
        }
        names.retain(|name| !name.words.is_empty());
        names.sort_by_key(|name| std::cmp::Reverse(name.words.len()));
        Self(names)
    }

    /// The option whose name begins at a position in a sentence, and the number of its words.
    pub(crate) fn at(&self, sentence: &[Word], position: usize) -> Option<(usize, usize)> {
        let rest = &sentence[position..];
        let follows_the = position > 0 && sentence[position - 1].text == "the";
        let fits = |name: &&Name| {
            name.words.len() <= rest.len()
                && (!name.needs_capital || rest[0].is_capitalised || (follows_the && name.may_follow_the))
                && !(name.words.len() == 1 && is_ordinary_letter(sentence, position))
        };
        let is_written = |name: &&Name| name.words.iter().zip(rest).all(|(own, word)| *own == word.text);
        let is_inflected = |name: &&Name| {
            let has_stem =
                |(own, word): (&String, &Word)| word.text.starts_with(own) && *own == lexicon::without_case(&word.text);
            !rest[0].text.is_ascii() && name.stems.iter().zip(rest).all(has_stem)
        };
        let name =
            self.0.iter().filter(is_written).find(fits).or_else(|| self.0.iter().filter(is_inflected).find(fits))?;
        Some((name.option, name.words.len()))
    }
}

/// For each sentence, the first option that it names.
pub fn subjects(options: &[String], sentences: &[&str]) -> Vec<Option<usize>> {
    let names = Names::of(options, sentences);
    let subject = |sentence: &&str| {
        let words = words(sentence);
        (0..words.len()).find_map(|position| names.at(&words, position)).map(|(option, _)| option)
    };
    sentences.iter().map(subject).collect()
}

fn can_stand_alone(word: &str) -> bool {
    let letters = word.chars().count();
    word.starts_with(char::is_alphabetic) && (letters == 1 || (letters > 2 && lexicon::kind(word).is_none()))
}

/// Whether a letter is a word such as "a", and not the name of option A.
fn is_ordinary_letter(sentence: &[Word], position: usize) -> bool {
    let word = &sentence[position];
    let is_verb = |next: &Word| {
        let is_third_person = next.text.ends_with('s') && !next.text.ends_with("ss") && !next.text.ends_with("us");
        next.follows_mark
            || is_third_person
            || next.text.ends_with("ed")
            || lexicon::kind(&next.text) == Some(WordKind::Filler)
    };
    let opens_sentence = position == 0 && !sentence.get(1).is_none_or(is_verb);
    let is_letter = word.text.chars().count() == 1 && word.text.starts_with(char::is_alphabetic);
    is_letter && (!word.is_capitalised || (opens_sentence && lexicon::kind(&word.text).is_some()))
}
