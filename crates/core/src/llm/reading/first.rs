//! Version 1 of reading. Frozen, faults included: its runs find their replies by prompts that it helped to write.

use super::{
    labels,
    names::{bare_option, named_options, spaced_words},
};
use crate::llm::call::{Ending, Reply};

pub(super) fn after_thinking(text: &str) -> &str {
    let answer = text.rsplit_once("</think>").map_or(text, |(_, answer)| answer);
    if answer.contains("<think>") { "" } else { answer.trim() }
}

/// The part of a reply that can be trusted. A reply that was cut off may end in half a name or number.
pub(super) fn whole_lines(reply: &Reply) -> &str {
    let text = after_thinking(&reply.text);
    match reply.ending {
        Ending::Finished => text,
        Ending::CutOff => text.rsplit_once('\n').map_or("", |(whole, _)| whole),
        Ending::Refused => "",
    }
}

pub(super) fn decision(text: &str, options: &[String]) -> Option<usize> {
    match labels::announced(text, &["decision"], "*_`\"'-:[]{}> \t\r").as_slice() {
        [] => bare_option(text, options),
        lines => labels::agreed(lines, &|line| stated_option(line, options)),
    }
}

pub(super) fn stated_option(line: &str, options: &[String]) -> Option<usize> {
    if let Some(option) = bare_option(line, options) {
        return Some(option);
    }
    // In "Mill Yard, because Ash Lane floods", the reason is not part of the answer.
    let reason = [" because ", " since ", " as it ", " due to ", " over ", " rather than ", ", not ", ". ", "\","]
        .iter()
        .filter_map(|mark| line.find(mark))
        .min();
    let clause = reason.map(|end| &line[..end]).filter(|clause| !named_options(clause, options).is_empty());
    let clause = clause.unwrap_or(line);
    let &[option] = named_options(clause, options).as_slice() else { return None };
    let words = spaced_words(clause);
    let before = &words[..words.find(&spaced_words(&options[option])).map_or(0, |start| start + 1)];
    let negations = [" not ", " neither ", " none ", " cannot ", " t ", " except ", " but ", " avoid ", " against "];
    (!negations.iter().any(|word| before.contains(word))).then_some(option)
}
