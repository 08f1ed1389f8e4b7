//! Finding the places where a reply announces its decision.

pub(super) struct Announcement {
    pub start: usize,
    pub end: usize,
    pub starts_line: bool,
}

/// Words that may stand before a label which starts a line.
const QUALIFIERS: [&str; 5] = ["final", "Итоговое", "Окончательное", "Итоговый", "Окончательный"];

/// Each of these words with a colon, in any markup, and each heading that is only that word.
pub(super) fn find(text: &str, words: &[&str]) -> Vec<Announcement> {
    let lower = text.to_ascii_lowercase();
    let mut labels: Vec<Announcement> = Vec::new();
    // A large run has tens of thousands of replies, and each search is a pass over one.
    let could_occur = |word: &&&str| word.is_ascii() || !text.is_ascii();
    for (start, word) in words.iter().filter(could_occur).flat_map(|word| lower.match_indices(word)) {
        let rest = lower[start + word.len()..].trim_start_matches(['*', '_', '"', '\'', '`', ' ']);
        // Markup before a label is short, and looking no further back keeps a long reply linear.
        let reach = if word.is_ascii() { 24 } else { 48 };
        let before = lower.as_bytes()[..start].iter().rev().take(reach).take_while(|&&byte| byte != b'\n');
        let letters: Vec<u8> = before.copied().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).collect();
        let is_qualifier = |qualifier: &&str| {
            qualifier.is_ascii() == word.is_ascii() && letters.iter().copied().eq(qualifier.bytes().rev())
        };
        let repeats = labels.last().is_some_and(|last| last.starts_line && (last.end..last.end + 6).contains(&start));
        let starts_line = letters.is_empty() || QUALIFIERS.iter().any(is_qualifier) || repeats;
        let after_colon = rest.strip_prefix([':', '：']);
        // In `say "Decision: X"` the form is only quoted. A JSON key closes its quote before the colon.
        let is_quoted = lower[..start].ends_with(['"', '“', '«']) && lower[start + word.len()..].starts_with(':');
        if is_quoted && !starts_line {
            continue;
        }
        if let Some(rest) = after_colon.or_else(|| (starts_line && rest.starts_with(['\n', '\r'])).then_some(rest)) {
            labels.push(Announcement { start, end: text.len() - rest.len(), starts_line });
        }
    }
    // A reply that loops says the same thing over and over.
    labels.truncate(16);
    labels
}

/// What follows each label. A label that starts a line outranks those inside a sentence.
pub(super) fn announced<'a>(text: &'a str, words: &[&str]) -> Vec<&'a str> {
    let labels = find(text, words);
    let on_own_line = labels.iter().any(|label| label.starts_line);
    let chosen = labels.iter().filter(|label| label.starts_line == on_own_line);
    // A model may repeat the form that it was shown before filling it in.
    let is_filled_in = |rest: &&str| {
        let line = rest.lines().find(|line| has_words(line));
        line.is_some_and(|line| !line.contains("<the name of") && find(line, words).is_empty())
    };
    chosen.map(|label| &text[label.end..]).filter(is_filled_in).collect()
}

/// Whether a line has more than markup.
pub(super) fn has_words(line: &str) -> bool {
    line.chars().any(|character| !"*_`\"'-:[]{}>\\$ \t\r".contains(character))
}
