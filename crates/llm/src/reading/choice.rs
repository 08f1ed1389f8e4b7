//! Where a reply gives its answer.

use matcher::sentences::sentences;

use super::{
    announcements,
    names::spaced_words,
    plain::{self, Remarks},
};

pub(super) const DECISION_WORDS: [&str; 4] = ["decision", "Решение", "решение", "РЕШЕНИЕ"];
/// These count only where no decision is announced.
const ANSWER_WORDS: [&str; 6] = ["answer", "choice", "Ответ", "ответ", "Выбор", "выбор"];
/// A sentence that opens with one of these may take an answer back.
const SECOND_THOUGHTS: &str = "wait actually correction edit update oops sorry hmm scratch meant misread mistake \
    reflection reconsidering revised withdraw retract disagree стоп подождите поправка исправление извините";
const REFUSALS: [&str; 5] = [" i cannot ", " i can t ", " am unable ", " my mind ", " не могу "];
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
    let mut lines = answer.lines().filter(|line| announcements::has_words(line));
    let option = plain::pick(lines.next()?, options, Remarks::Allowed)?;
    let later: Vec<&str> = lines.collect();
    let is_list = later.first().is_some_and(|next| picks_rival(next, option, options));
    let mut sentences = later.iter().flat_map(|line| sentences(line));
    let is_taken_back = sentences.any(|sentence| takes_back(sentence, option, options));
    (!is_list && !is_taken_back).then_some(option)
}

fn picks_rival(text: &str, option: usize, options: &[String]) -> bool {
    plain::pick(text, options, Remarks::Refused).is_some_and(|other| other != option)
}

/// Whether a sentence after the answer has second thoughts. A rival's bare name may only head its weaknesses.
fn takes_back(sentence: &str, option: usize, options: &[String]) -> bool {
    let words = spaced_words(sentence);
    let is_second_thought = |word: &str| SECOND_THOUGHTS.split(' ').any(|known| known == word);
    let is_bare_name = |clause: &str| options.iter().any(|name| spaced_words(name).contains(&spaced_words(clause)));
    let mut clauses = sentence.split([',', ':', ';']).filter(|clause| !is_bare_name(clause));
    words.split_whitespace().take(3).any(is_second_thought)
        || REFUSALS.iter().any(|phrase| words.contains(phrase))
        || (!is_bare_name(sentence) && plain::ends_on_rival(sentence, option, options))
        || clauses.any(|clause| picks_rival(clause, option, options))
}

/// The texts that a reply gives as its answer, in the first of the ways that it uses.
pub(super) fn stated_answers(text: &str) -> Vec<&str> {
    let mut answers = announcements::announced(text, &DECISION_WORDS);
    if answers.is_empty() {
        for (open, close) in ENCLOSURES {
            answers.extend(text.split(open).skip(1).filter_map(|rest| Some(rest.split_once(close)?.0)).take(16));
        }
    }
    if answers.is_empty() { announcements::announced(text, &ANSWER_WORDS) } else { answers }
}
