//! Words in a form that can be compared.

use engine::draws::ascending;

/// Russian case endings, longest first.
const ENDINGS: [&str; 28] = [
    "ого", "его", "ому", "ему", "ами", "ями", "ыми", "ими", "ой", "ей", "ом", "ем", "ую", "юю", "ая", "яя", "ый", "ий",
    "ым", "им", "а", "я", "у", "ю", "е", "ы", "и", "ь",
];

/// Lower-case words between single spaces, so that `" mill yard "` can be found without regard to markup.
pub fn spaced_words(text: &str) -> String {
    let mut words = String::with_capacity(text.len() + 2);
    words.push(' ');
    for character in text.chars().chain([' ']) {
        // "C++" and "C#" are not "C", but "## Decision" is "Decision".
        if character.is_ascii_alphanumeric() || ("+#".contains(character) && !words.ends_with(' ')) {
            words.push(character.to_ascii_lowercase());
        } else if !character.is_ascii() && character.is_alphanumeric() {
            words.extend(character.to_lowercase());
        } else if !words.ends_with(' ') {
            words.push(' ');
        }
    }
    words
}

/// The options that a text names in full. A name inside a longer option's name does not count.
pub fn named_options(text: &str, options: &[String]) -> Vec<usize> {
    let names: Vec<String> = options.iter().map(|option| spaced_words(option)).collect();
    let mut words = spaced_words(text);
    let mut named = Vec::new();
    for option in ascending(names.iter().map(|name| u32::MAX - name.len() as u32)) {
        let name = names[option].as_str();
        let is_named = if name == " " { text.contains(options[option].trim()) } else { words.contains(name) };
        if is_named {
            named.push(option);
        }
        while name != " " && words.contains(name) {
            words = words.replace(name, " | ");
        }
    }
    named
}

/// Whether two texts from [`spaced_words`] have at least half of their words in common.
pub fn overlaps_much(first: &str, second: &str) -> bool {
    let count = |words: &str| words.split_whitespace().count();
    let common = first.split_whitespace().filter(|word| second.split_whitespace().any(|other| other == *word)).count();
    2 * common >= count(first).max(count(second))
}

/// The text in lower case with each Russian word cut to its stem, so that «Остраву» is «Острава» and «е» is «ё».
pub fn stemmed(text: &str) -> String {
    let is_russian = |letter: char| ('а'..='я').contains(&letter);
    let lower = text.to_lowercase().replace('ё', "е");
    let stem = |piece: &str| {
        let word = piece.trim_end_matches(|letter| !is_russian(letter));
        let stem = ENDINGS.iter().find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.chars().count() > 2));
        [stem.unwrap_or(word), &piece[word.len()..]].concat()
    };
    lower.split_inclusive(|letter| !is_russian(letter)).map(stem).collect()
}
