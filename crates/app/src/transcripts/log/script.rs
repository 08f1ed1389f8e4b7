//! `Name: text` lines.

use engine::same_name;
use llm::thinking;

use super::messages::{Aside, Log};

/// Inside a message, these head a line without anyone new speaking.
const HEADINGS: &str = "note notes fact facts reason reasons reasoning answer summary decision vote pros cons \
    recommendation conclusion information evidence task options criteria примечание факт факты вывод итог решение";

/// A line that names no speaker goes on with the message before.
pub(crate) fn read(text: &str, options: &[String]) -> Log {
    let text = with_thoughts_emptied(text);
    let (mut turns, mut style): (Vec<(Option<&str>, String)>, _) = (Vec::new(), None);
    for line in text.lines().map(|line| without_log_stamp(line.trim())).filter(|line| !line.is_empty()) {
        let begins_turn = |(name, text): &(&str, &str)| {
            let is_known = turns.iter().rev().take(50).any(|(speaker, _)| *speaker == Some(name));
            // "- Price: low" is part of a message unless the speakers are listed so, and so is "My points:".
            let (is_listed, is_bare) = style.unwrap_or((true, true));
            let fits = (is_listed || !is_bullet(line)) && (is_bare || !text.is_empty());
            let is_new = (fits && !is_heading(name)) || Aside::of_speaker(name).is_some();
            (is_known || is_new) && !options.iter().any(|option| same_name(option, name))
        };
        match (spoken(line).filter(begins_turn), turns.last_mut()) {
            (Some((speaker, text)), _) => {
                style = style.or(Some((is_bullet(line), text.is_empty())));
                turns.push((Some(speaker), text.to_owned()));
            }
            (None, Some((_, last))) => last.extend(["\n", line]),
            (None, None) => turns.push((None, line.to_owned())),
        }
    }
    let mut log = Log { is_shapeless: matches!(&turns[..], [(None, only)] if only.contains('\n')), ..Log::default() };
    turns.iter().for_each(|(speaker, text)| log.add(*speaker, text));
    log
}

/// "Key facts", "Fact 1" and "Reasons for Mill Yard" are headings. "Fact Checker" is somebody.
fn is_heading(name: &str) -> bool {
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split(' ').filter(|word| word.contains(char::is_alphabetic)).collect();
    let telling = if words.len() == 2 { &words[1..] } else { &words };
    telling.iter().any(|word| HEADINGS.split(' ').any(|heading| heading == *word))
}

/// What follows "2026-01-02 10:00:00,123 - team - INFO - ", or "INFO:team:".
fn without_log_stamp(line: &str) -> &str {
    const LEVELS: [&str; 4] = ["DEBUG", "INFO", "WARNING", "ERROR"];
    const LONGEST_STAMP: usize = 60;
    let after_logger = |level: &&str| {
        Some(line.strip_prefix(level)?.strip_prefix(':')?.split_once(':')?).filter(|(logger, _)| !logger.contains(' '))
    };
    if !line.trim_start_matches('[').starts_with(|first: char| first.is_ascii_digit()) {
        return LEVELS.iter().find_map(after_logger).map_or(line, |(_, rest)| rest);
    }
    let after_level = LEVELS
        .iter()
        .filter_map(|level| line.split_once(level))
        .find(|(stamp, _)| stamp.len() < LONGEST_STAMP && !stamp.contains(": "));
    after_level.map_or(line, |(_, rest)| rest.trim_start_matches([' ', '-', '|', ']', ':']))
}

fn is_bullet(line: &str) -> bool {
    let after_number = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    ["- ", "* ", "• ", "+ "].iter().any(|bullet| line.starts_with(bullet))
        || (after_number.len() < line.len() && (after_number.starts_with(". ") || after_number.starts_with(") ")))
}

/// Inside a thought, a line such as "Draft: Mill Yard" names no speaker.
fn with_thoughts_emptied(text: &str) -> String {
    let mut joined = String::new();
    let mut rest = text;
    while let Some((start, length)) = thinking::next_thought(rest) {
        joined.extend([&rest[..start], "<think></think>"]);
        rest = &rest[start + length..];
    }
    joined + rest
}

/// The parts of "Ann: text", "**Ann:** text", "[10:02] Ann: text", "Ann (10:02): text" or "[A1] text".
pub(crate) fn spoken(line: &str) -> Option<(&str, &str)> {
    let is_name =
        |name: &str| name.contains(char::is_alphabetic) && name.chars().count() <= 40 && name.split(' ').count() <= 4;
    let in_time = |character: char| character.is_ascii_digit() || ":. ".contains(character);
    let (name, text) = match line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((inside, rest)) if inside.starts_with(char::is_alphabetic) => (inside, rest.trim_start_matches(':')),
        Some((_, rest)) => split_at_name(rest)?,
        None if line.get(..3).is_some_and(|start| start.contains(':')) => {
            split_at_name(line.trim_start_matches(in_time))?
        }
        None => split_at_name(line)?,
    };
    let name = name.trim_matches(['*', '_', '#', '>', '-', ' ', '\t']);
    // In "opens at 9:30", the colon is part of a time.
    let is_time =
        name.ends_with(|last: char| last.is_ascii_digit()) && text.starts_with(|first: char| first.is_ascii_digit());
    (is_name(name) && !is_time).then(|| (name, text.trim_start_matches(['*', '_']).trim()))
}

fn split_at_name(line: &str) -> Option<(&str, &str)> {
    let timed =
        line.split_once(['(', '[']).filter(|(name, time)| !name.contains(':') && time.starts_with(char::is_numeric));
    let timed = timed.and_then(|(name, rest)| {
        Some((name, rest.split_once([')', ']'])?.1.trim_start_matches('*').strip_prefix(':')?))
    });
    timed.or_else(|| line.split_once([':', '：'])).filter(|(_, text)| !text.starts_with("//"))
}
