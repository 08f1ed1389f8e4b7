//! A text as words.

use std::ops::Range;

use crate::lexicon::{self, WordKind};

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// In lower case. A number keeps its decimal point, and loses the marks between its thousands.
    pub text: String,
    /// Where it is in the text.
    pub bytes: Range<usize>,
    pub is_capitalised: bool,
    /// A comma or a like mark stands before it.
    pub follows_mark: bool,
    /// A stop or the end of a line stands before it.
    pub follows_stop: bool,
    pub is_before_colon: bool,
    /// It is part of a fact that is quoted whole.
    pub is_quoted: bool,
}

impl Word {
    pub(crate) fn opens_phrase(&self) -> bool {
        self.follows_mark || self.follows_stop
    }
}

/// A text's words, each with a space on both sides. One text quotes another if its words contain the other's.
pub fn plain_words(text: &str) -> String {
    words(text).iter().fold(" ".to_owned(), |line, word| line + &word.text + " ")
}

pub(crate) fn words(text: &str) -> Vec<Word> {
    let (starts, characters) = unescaped(text);
    let mut words: Vec<Word> = Vec::new();
    let mut position = 0;
    let mut follows_mark = false;
    let mut follows_stop = false;
    while let Some(&first) = characters.get(position) {
        let rest = &characters[position..];
        let length = match first {
            '0'..='9' => number_length(rest),
            _ => rest.iter().take_while(|letter| letter.is_alphabetic()).count(),
        };
        if length == 0 {
            let is_dash = "-/+".contains(first) && rest.get(1) == Some(&' ');
            follows_mark |= is_dash || ",;:—–|•·{}[]\n".contains(first);
            follows_stop |= ".!?。".contains(first);
            if let Some(last) = words.last_mut().filter(|_| first == ':') {
                last.is_before_colon = true;
            }
        } else {
            words.push(Word {
                text: if first.is_ascii_digit() { plain_number(&rest[..length]) } else { lower(&rest[..length]) },
                bytes: starts[position]..starts.get(position + length).copied().unwrap_or(text.len()),
                is_capitalised: first.is_uppercase(),
                follows_mark: std::mem::take(&mut follows_mark),
                follows_stop: std::mem::take(&mut follows_stop),
                is_before_colon: false,
                is_quoted: false,
            });
        }
        position += length.max(1);
    }
    words
}

/// Whether the word at a position denies what follows. "Not only" and "don't forget" do not.
pub(crate) fn denies(words: &[Word], position: usize) -> bool {
    let next = words.get(position + 1).filter(|next| !next.follows_mark);
    lexicon::kind(&words[position].text) == Some(WordKind::Negation)
        && !next.is_some_and(|next| lexicon::is_emphasis(&next.text))
}

/// Where each character starts, and the characters, with escapes such as JSON's `\n` and `\u2019` read.
pub(crate) fn unescaped(text: &str) -> (Vec<usize>, Vec<char>) {
    let mut read = (Vec::new(), Vec::new());
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let (character, length) = escape(&text[start..]).unwrap_or((first, first.len_utf8()));
        read.0.push(start);
        read.1.push(character);
        start += length;
    }
    read
}

/// The character that a text's first escape stands for, and its length.
fn escape(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix('\\')?;
    match rest.chars().next()? {
        'n' | 'r' => Some(('\n', 2)),
        't' | '\\' => Some((' ', 2)),
        'u' => Some((char::from_u32(u32::from_str_radix(rest.get(1..5)?, 16).ok()?).unwrap_or('\u{fffd}'), 6)),
        _ => None,
    }
}

fn lower(letters: &[char]) -> String {
    letters
        .iter()
        .flat_map(|letter| letter.to_lowercase())
        .map(|letter| if letter == 'ё' { 'е' } else { letter })
        .collect()
}

fn digits(characters: &[char]) -> usize {
    characters.iter().take_while(|digit| digit.is_ascii_digit()).count()
}

fn number_length(characters: &[char]) -> usize {
    let mut length = digits(characters);
    while let [mark, rest @ ..] = &characters[length..] {
        match (mark, digits(rest)) {
            ('.' | ',', more @ 1..) | (' ' | '\u{a0}' | '\u{202f}', more @ 3) => length += 1 + more,
            _ => break,
        }
    }
    length
}

/// "1,200" and "1 200" are 1200, and "1,5" is 1.5.
fn plain_number(characters: &[char]) -> String {
    let plain = |(position, &character): (usize, &char)| match character {
        '0'..='9' | '.' => Some(character),
        _ => (digits(&characters[position + 1..]) != 3).then_some('.'),
    };
    characters.iter().enumerate().filter_map(plain).collect()
}
