//! The parts of a text that may be its author's remarks, going by the marks that set them apart.

use super::place::sounds_like_teachers;

const LONGEST_GLOSS_WORDS: usize = 3;
/// Each begins a remark that runs to the end of its line.
const POINTERS: [&str; 3] = ["←", "<-", "👈"];

pub(super) fn asides(text: &str) -> impl Iterator<Item = &str> {
    let bracketed = text.match_indices(['[', '(']).filter_map(|(start, open)| {
        let length = text[start..].find(if open == "[" { ']' } else { ')' })?;
        Some(&text[start..=start + length])
    });
    bracketed.filter(|aside| !is_gloss(aside)).chain(text.lines().filter_map(tail))
}

/// As in "(aged 41)", "(later cleared)" and "[3]". One bare word, as in "(key)", is more often a tag.
fn is_gloss(aside: &str) -> bool {
    if aside.starts_with('[') {
        return !aside.contains(char::is_alphabetic);
    }
    let is_short = aside.split_whitespace().count() <= LONGEST_GLOSS_WORDS && !aside.contains(": ");
    let is_tag = aside.trim_matches(['(', ')']).chars().all(char::is_lowercase);
    is_short && !is_tag && !is_shouted(aside) && !sounds_like_teachers(aside)
}

/// What follows a pointer, or capitals between stars, at the end of a line that has more before it.
fn tail(line: &str) -> Option<&str> {
    let starred = line.find(" *").map(|space| space + 1).filter(|&start| is_shouted(&line[start..]));
    let start = POINTERS.iter().filter_map(|pointer| line.find(pointer)).chain(starred).min()?;
    line[..start].contains(char::is_alphanumeric).then(|| line[start..].trim_end())
}

fn is_shouted(text: &str) -> bool {
    text.contains(' ') && !text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
}
