//! Reading what a model wrote. When in doubt, a reader gives nothing: a guess would bias the results.

use super::call::{Ending, Reply};
use crate::{
    engine::{
        draws::ascending,
        template::{Label, Stance},
    },
    text::Choice,
};

/// What follows the model's thinking, or nothing if the thinking never ended.
pub fn after_thinking(text: &str) -> &str {
    let answer = text.rsplit_once("</think>").map_or(text, |(_, answer)| answer);
    if answer.contains("<think>") { "" } else { answer.trim() }
}

/// The part of a reply that can be trusted. A reply that was cut off may end in half a name or number.
pub fn whole_lines(reply: &Reply) -> &str {
    let text = after_thinking(&reply.text);
    match reply.ending {
        Ending::Finished => text,
        Ending::CutOff => text.rsplit_once('\n').map_or("", |(whole, _)| whole),
        Ending::Refused => "",
    }
}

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

/// The one option that a reply decides on.
pub fn decision(text: &str, options: &[String]) -> Option<usize> {
    let text = after_thinking(text);
    let labels = decision_labels(text);
    let on_own_line = labels.iter().any(|label| label.starts_line);
    let mut answers = labels.iter().filter(|label| label.starts_line == on_own_line).filter_map(|label| {
        let has_words = |line: &&str| line.chars().any(|character| !"*_`\"'-:[]{}> \t\r".contains(character));
        let line = text[label.end..].lines().find(has_words)?;
        // A model may repeat the form that it was shown before filling it in.
        (!line.contains("<the name of") && decision_labels(line).is_empty()).then(|| stated_option(line, options))
    });
    match answers.next() {
        Some(first) => first.filter(|_| answers.all(|other| other == first)),
        None => bare_option(text, options),
    }
}

/// What a reply says before its decision.
pub fn reasoning(text: &str) -> String {
    let text = after_thinking(text);
    let end = decision_labels(text).iter().find(|label| label.starts_line).map_or(text.len(), |label| label.start);
    let reasoning = text[..end].trim_matches(|character: char| character.is_whitespace() || "*#".contains(character));
    let unlabelled =
        reasoning.strip_prefix("Reasoning").and_then(|rest| rest.trim_start_matches('*').strip_prefix(':'));
    unlabelled.unwrap_or(reasoning).trim_start_matches('*').trim().to_owned()
}

struct DecisionLabel {
    start: usize,
    end: usize,
    starts_line: bool,
}

/// Each "Decision:", with any markup, and each heading that is only that word.
fn decision_labels(text: &str) -> Vec<DecisionLabel> {
    let lower = text.to_ascii_lowercase();
    let mut labels: Vec<DecisionLabel> = Vec::new();
    for (start, word) in lower.match_indices("decision") {
        let rest = lower[start + word.len()..].trim_start_matches(['*', '_', '"', '\'', '`', ' ']);
        // Markup before a label is short, and looking no further back keeps a long reply linear.
        let before = lower.as_bytes()[..start].iter().rev().take(24).take_while(|&&byte| byte != b'\n');
        let letters: Vec<u8> = before.copied().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).collect();
        let repeats = labels.last().is_some_and(|last| last.starts_line && start - last.end < 6);
        let starts_line = letters.is_empty() || letters == b"lanif" || repeats;
        let after_colon = rest.strip_prefix([':', '：']);
        if let Some(rest) = after_colon.or_else(|| (starts_line && rest.starts_with(['\n', '\r'])).then_some(rest)) {
            labels.push(DecisionLabel { start, end: text.len() - rest.len(), starts_line });
        }
    }
    // A reply that loops says the same thing over and over.
    labels.truncate(16);
    labels
}

fn stated_option(line: &str, options: &[String]) -> Option<usize> {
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

/// The option that a text is the name of, or the unambiguous first words of.
fn bare_option(text: &str, options: &[String]) -> Option<usize> {
    if let Some(option) = options.iter().position(|option| option.trim() == text.trim()) {
        return Some(option);
    }
    let words = spaced_words(text);
    let names: Vec<String> = options.iter().map(|option| spaced_words(option)).collect();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = (0..names.len()).filter(|&option| words != " " && fits(&names[option]));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    only(&|name| name == words).or_else(|| only(&|name| words.len() > 5 && name.starts_with(&words)))
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match spaced_words(after_thinking(text)).split(' ').nth(1)? {
        "yes" | "да" => Some(true),
        "no" | "нет" => Some(false),
        _ => None,
    }
}

/// A list of numbers from 1 to `count`, as positions from 0.
pub fn number_list(text: &str, count: usize) -> Option<Vec<usize>> {
    let text = after_thinking(text);
    let bracketed = text.rsplit_once('[').and_then(|(_, rest)| rest.split_once(']')).map(|(list, _)| list);
    let list = bracketed.unwrap_or_else(|| text.rsplit_once(':').map_or(text, |(_, list)| list));
    let items = list.split([',', ';', ' ', '\n', '\r', '\t', '"', '.', '`']).filter(|item| !["", "and"].contains(item));
    let numbers: Vec<usize> = items
        .map(|item| item.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count))
        .collect::<Option<_>>()?;
    (bracketed.is_some() || !numbers.is_empty()).then_some(numbers)
}

/// A label for each of `count` facts, from lines such as `3 | Mill Yard | for | relevant`.
pub fn labels(text: &str, count: usize, options: &[String]) -> Option<Vec<Label>> {
    let mut labels = vec![None; count];
    for line in after_thinking(text).lines() {
        let cells: Vec<&str> = line.trim().trim_matches('|').split('|').collect();
        let [number, option @ .., stance, relevance] = cells.as_slice() else { continue };
        let number = spaced_words(number).trim().parse::<usize>().ok();
        let Some(slot) = number.and_then(|number| labels.get_mut(number.checked_sub(1)?)) else { continue };
        let label = Label {
            option: stated_option(&option.join("|"), options),
            stance: Stance::from_id(spaced_words(stance).trim()),
            relevant: match spaced_words(relevance).trim() {
                "relevant" => Some(true),
                "irrelevant" | "not relevant" => Some(false),
                _ => None,
            },
        };
        *slot = (label.relevant.is_some() && label.is_known()).then_some(label);
    }
    labels.into_iter().collect()
}
