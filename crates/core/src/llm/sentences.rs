//! A model's text as sentences, and cut to a budget.

use crate::engine::tokens;

const TITLES: [&str; 6] = ["Dr", "Mr", "Mrs", "Ms", "St", "Prof"];

/// As many whole sentences or lines as fit. If those say next to nothing, the first words of the next one too.
pub fn cut_to_budget(text: &str, budget: u32) -> String {
    let mut kept = String::new();
    let mut room = budget;
    for line in text.lines() {
        for sentence in sentences(line) {
            let cost = tokens::estimate(sentence);
            if cost > room {
                // A greeting, or a heading such as "Summary:", is no memory.
                if 4 * (budget - room) < budget || kept.lines().all(is_heading) {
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

/// A sentence ends at a line break, or at a stop followed by a space and no small letter.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (position, mark) in text.match_indices(['.', '!', '?', '。', '\n']) {
        let after = &text[position + mark.len()..];
        let rest = if mark == "\n" { after } else { after.trim_start_matches(['"', '\'', '”', '’', '»', ')']) };
        let goes_on = mark == "."
            && (ends_in_title(&text[..position]) || rest.trim_start_matches(' ').starts_with(char::is_lowercase));
        let end = text.len() - rest.len();
        if end > start && (["\n", "。"].contains(&mark) || (rest.starts_with(char::is_whitespace) && !goes_on)) {
            sentences.push(text[start..end].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// A title is a whole word: "VMs" does not end in one.
fn ends_in_title(text: &str) -> bool {
    let mut before_title = TITLES.iter().filter_map(|title| text.strip_suffix(title));
    before_title.any(|before| !before.ends_with(char::is_alphanumeric))
}
