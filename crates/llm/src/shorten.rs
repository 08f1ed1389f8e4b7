//! A text cut to a budget, or to a length.

use engine::tokens;
use matcher::sentences::sentences;

/// As many whole sentences or lines as fit. If those fill under half of it, the first words of the next one too.
pub fn cut_to_budget(text: &str, budget: u32) -> String {
    let mut kept = String::new();
    let mut room = budget;
    for line in text.lines() {
        for sentence in sentences(line) {
            let cost = tokens::estimate(sentence);
            if cost > room {
                // A greeting, or a heading such as "Summary:", is no memory.
                if 2 * (budget - room) < budget || kept.lines().all(is_heading) {
                    kept += first_words(sentence, room);
                }
                return kept.trim().to_owned();
            }
            room -= cost;
            kept += sentence;
            kept.push(' ');
        }
        kept.truncate(kept.trim_end().len());
        kept.push('\n');
    }
    kept.trim().to_owned()
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') || line.trim_end_matches(['*', ' ']).ends_with(':') || !line.contains(char::is_alphabetic)
}

/// A script that has no spaces is cut between two letters.
fn first_words(sentence: &str, budget: u32) -> &str {
    let mut ends: Vec<usize> = sentence.match_indices(' ').map(|(end, _)| end).collect();
    if ends.is_empty() {
        ends = sentence.char_indices().map(|(end, _)| end).collect();
    }
    let fitting = ends.partition_point(|&end| tokens::estimate(&sentence[..end]) <= budget);
    ends[..fitting].last().map_or("", |&end| &sentence[..end])
}

/// The start of a text of unknown length, fit to quote in a message.
pub fn excerpt(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => [&text[..end], "…"].concat(),
        None => text.to_owned(),
    }
}
