//! What a model puts round a whole text: a line that introduces it, and a code fence.

use crate::{joining::is_empty, lexicon::is_among, words::words};

/// In a first line, these say nothing of the facts. Elsewhere they might.
const INTRODUCING: &str = "sure certainly course below following concise brief short compact condensed updated \
    requested вот краткая краткое краткий содержание резюме обсуждения";
/// A `diff` is not among them, since it may remove its lines.
const FORMATS: [&str; 9] = ["", "json", "jsonl", "yaml", "xml", "markdown", "md", "text", "plaintext"];

pub(crate) fn without_frame(text: &str) -> &str {
    without_preamble(without_fence(without_preamble(text)))
}

fn without_preamble(text: &str) -> &str {
    let Some((line, rest)) = text.trim_start().split_once('\n') else { return text };
    let Some(line) = line.trim_end().strip_suffix(':') else { return text };
    let is_plain = line.chars().all(|mark| mark.is_alphabetic() || " ,.!'’".contains(mark));
    let words = words(line);
    let introduces = |position: usize| is_empty(&words, position) || is_among(INTRODUCING, &words[position].text);
    if is_plain && (0..words.len()).all(introduces) { rest } else { text }
}

fn without_fence(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    fenced.filter(|(format, _)| FORMATS.contains(&format.trim())).map_or(text, |(_, inside)| inside)
}
