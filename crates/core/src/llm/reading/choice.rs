//! Where a reply gives its answer.

use super::{
    labels,
    plain::{self, Remarks},
};

pub(super) const DECISION_WORDS: [&str; 4] = ["decision", "Решение", "решение", "РЕШЕНИЕ"];
/// These count only where no decision is announced.
const ANSWER_WORDS: [&str; 6] = ["answer", "choice", "Ответ", "ответ", "Выбор", "выбор"];
const ENCLOSURES: [(&str, &str); 3] = [("\\boxed{", "}"), ("<answer>", "</answer>"), ("<decision>", "</decision>")];

/// The option that every answer in a reply plainly picks.
pub(super) fn decision(text: &str, options: &[String]) -> Option<usize> {
    let answers = stated_answers(text);
    let Some(first) = answers.first() else {
        // With nothing to say where the answer is, the whole reply must be it.
        return plain::pick(text, options, Remarks::Refused);
    };
    let option = pick(first, options)?;
    answers[1..].iter().all(|answer| pick(answer, options) == Some(option)).then_some(option)
}

/// An answer is its first line. If the next picks another option, the two are a list and no answer.
fn pick(answer: &str, options: &[String]) -> Option<usize> {
    let mut lines = answer.lines().filter(|line| labels::has_words(line));
    let option = plain::pick(lines.next()?, options, Remarks::Allowed)?;
    let next = lines.next().and_then(|line| plain::pick(line, options, Remarks::Refused));
    next.is_none_or(|other| other == option).then_some(option)
}

/// The texts that a reply gives as its answer, in the first of the ways that it uses.
pub(super) fn stated_answers(text: &str) -> Vec<&str> {
    let mut answers = labels::announced(text, &DECISION_WORDS);
    if answers.is_empty() {
        for (open, close) in ENCLOSURES {
            answers.extend(text.split(open).skip(1).filter_map(|rest| Some(rest.split_once(close)?.0)).take(16));
        }
    }
    if answers.is_empty() { labels::announced(text, &ANSWER_WORDS) } else { answers }
}
