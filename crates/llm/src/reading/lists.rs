//! Replies that are a yes or a no, a list of numbers, or a table of labels.

use engine::{Choice, Label, Stance};

use super::names::spaced_words;

pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    match spaced_words(text).split(' ').nth(1)? {
        "yes" | "да" => Some(true),
        "no" | "нет" => Some(false),
        _ => None,
    }
}

/// The words that may introduce a list. After any other, it may be of the facts that are not meant.
const INTRODUCTIONS: &str = "the these those following here is are it its my final answer list json of numbers fact facts \
    statements that which relevant matter bear on to decision task criteria message states stated keep \
    ответ список номера факты фактов релевантные релевантных";

/// A list of numbers from 1 to `count`, as positions from 0. It must be the reply's only list, and end its line.
pub(super) fn number_list(text: &str, count: usize) -> Option<Vec<usize>> {
    let bracketed = text.split_once('[').and_then(|(before, rest)| Some((before, rest.split_once(']')?)));
    let (before, (list, after)) = bracketed.unwrap_or_else(|| {
        let (label, list) = text.split_once(':').unwrap_or(("", text));
        (label, (list, ""))
    });
    let label = spaced_words(before.trim_end().lines().last().unwrap_or_default());
    let goes_on = after.lines().next().is_some_and(|rest| rest.contains(char::is_alphanumeric));
    let is_introduced = label.split_whitespace().all(|word| INTRODUCTIONS.split(' ').any(|known| known == word));
    if after.contains('[') || goes_on || !is_introduced {
        return None;
    }
    let items = list.split([',', ';', ' ', '\n', '\r', '\t', '"', '.', '`']).filter(|item| !["", "and"].contains(item));
    let numbers: Vec<usize> = items
        .map(|item| item.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count))
        .collect::<Option<_>>()?;
    (bracketed.is_some() || !numbers.is_empty()).then_some(numbers)
}

/// A label for each of `count` facts, from lines such as `3 | Mill Yard | for | relevant`.
pub(super) fn labels(text: &str, count: usize, option_in: &dyn Fn(&str) -> Option<usize>) -> Option<Vec<Label>> {
    let mut labels = vec![None; count];
    for line in text.lines() {
        let cells: Vec<&str> = line.trim().trim_matches('|').split('|').collect();
        let [number, option @ .., stance, relevance] = cells.as_slice() else { continue };
        let number = spaced_words(number).trim().parse::<usize>().ok();
        let Some(slot) = number.and_then(|number| labels.get_mut(number.checked_sub(1)?)) else { continue };
        let label = Label {
            option: option_in(&option.join("|")),
            stance: Stance::from_id(spaced_words(stance).trim()),
            relevant: match spaced_words(relevance).trim() {
                "relevant" => Some(true),
                "irrelevant" | "not relevant" => Some(false),
                _ => None,
            },
            ..Label::default()
        };
        // The prompt asks for an option, so a relevant fact with none may only have a name that we failed to read.
        *slot = (label.relevant.is_some() && label.is_known() && !label.is_background()).then_some(label);
    }
    labels.into_iter().collect()
}
