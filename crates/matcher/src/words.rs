//! Text as sentences, and a sentence as words.

use crate::sentences;

/// Text with no stops is cut near this many bytes, so that the work on one sentence stays small.
const LONGEST_SENTENCE: usize = 2_000;

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// In lower case. A number keeps its decimal point, and loses the marks between its thousands.
    pub text: String,
    pub is_capitalised: bool,
    /// A comma or a like mark stands before it.
    pub follows_mark: bool,
}

/// The sentences of a text, as a match quotes them.
pub fn quotable_sentences(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for mut rest in sentences::sentences(text) {
        while rest.len() > LONGEST_SENTENCE {
            let limit = (0..=LONGEST_SENTENCE).rfind(|&end| rest.is_char_boundary(end)).unwrap_or_default();
            let (piece, after) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
            pieces.push(piece);
            rest = after.trim_start();
        }
        pieces.push(rest);
    }
    pieces
}

pub(crate) fn words(text: &str) -> Vec<Word> {
    let characters: Vec<char> = text.chars().collect();
    let mut words = Vec::new();
    let mut position = 0;
    let mut follows_mark = false;
    while let Some(&first) = characters.get(position) {
        let rest = &characters[position..];
        let length = match first {
            '0'..='9' => number_length(rest),
            _ => rest.iter().take_while(|letter| letter.is_alphabetic()).count(),
        };
        if length == 0 {
            let is_dash = "-/".contains(first) && rest.get(1) == Some(&' ');
            follows_mark |= is_dash || ",;:—–|".contains(first);
        } else {
            let text = if first.is_ascii_digit() { plain_number(&rest[..length]) } else { lower(&rest[..length]) };
            words.push(Word { text, is_capitalised: first.is_uppercase(), follows_mark });
            follows_mark = false;
        }
        position += length.max(1);
    }
    words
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
