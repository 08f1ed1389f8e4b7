//! Which option a reply picks.

use super::{
    labels,
    names::{bare_option, named_options, spaced_words, stemmed},
};

pub(super) const DECISION_WORDS: [&str; 4] = ["decision", "Решение", "решение", "РЕШЕНИЕ"];
/// These count only where no decision is announced.
const ANSWER_WORDS: [&str; 6] = ["answer", "choice", "Ответ", "ответ", "Выбор", "выбор"];
const MARKUP: &str = "*_`\"'-:[]{}>\\$ \t\r";
const ENCLOSURES: [(&str, &str); 3] = [("\\boxed{", "}"), ("<answer>", "</answer>"), ("<decision>", "</decision>")];

/// What follows these is a reason or a rejected rival, and no part of the answer.
const REASONS: [&str; 15] = [
    " because ",
    " since ",
    " as it ",
    " due to ",
    " over ",
    " rather than ",
    " instead of ",
    ", not ",
    " and not ",
    " а не ",
    ", не ",
    " потому что ",
    " так как ",
    " поскольку ",
    " вместо ",
];
/// These end the answer only if they come straight after a name: "Ash Lane floods; Mill Yard" does not pick Ash Lane.
const STOPS: [&str; 7] = [". ", "; ", " — ", " – ", " - ", "\",", ", as "];
/// After a name, each of these offers a second answer.
const HEDGES: [&str; 11] = [
    " or ",
    " and ",
    " maybe ",
    " possibly ",
    " perhaps ",
    " tie",
    " alternativ",
    " или ",
    " и ",
    " либо ",
    " возможно ",
];
/// Before a name, each of these rejects it. One with no space after it is the start of a word.
const NEGATIONS: [&str; 27] = [
    " not ",
    " no to ",
    " never ",
    " neither ",
    " none ",
    " cannot ",
    " t ",
    " except ",
    " but ",
    " avoid",
    " against ",
    " reject",
    " eliminat",
    " exclud",
    " rule out ",
    " drop ",
    " other than ",
    " не ",
    " ни ",
    " нет ",
    " кром",
    " против",
    " отклон",
    " отверг",
    " исключ",
    " отказ",
    " избег",
];
/// After a name, each of these rejects it.
const REJECTIONS: [&str; 14] = [
    " rejected ",
    " eliminated ",
    " excluded ",
    " ruled out ",
    " is out ",
    " is not ",
    " isn t ",
    " should not ",
    " be avoided ",
    " не подход",
    " не выбира",
    " отклон",
    " отверг",
    " исключ",
];

pub(super) fn decision(text: &str, options: &[String]) -> Option<usize> {
    match stated_answers(text).as_slice() {
        [] => Names::of(options).bare(text),
        lines => labels::agreed(lines, &|line| stated_option(line, options)),
    }
}

/// The lines that a reply gives as its answer, in the first of the ways that it uses.
pub(super) fn stated_answers(text: &str) -> Vec<&str> {
    let mut lines = labels::announced(text, &DECISION_WORDS, MARKUP);
    if lines.is_empty() {
        for (open, close) in ENCLOSURES {
            lines.extend(text.split(open).skip(1).filter_map(|rest| Some(rest.split_once(close)?.0)).take(16));
        }
    }
    if lines.is_empty() { labels::announced(text, &ANSWER_WORDS, MARKUP) } else { lines }
}

pub(super) fn stated_option(line: &str, options: &[String]) -> Option<usize> {
    let names = Names::of(options);
    if let Some(option) = names.bare(line) {
        return Some(option);
    }
    let line = line.to_lowercase();
    let line = names.without_asides(&line);
    let clause = names.answering_clause(&line);
    let &[option] = names.named(clause).as_slice() else { return None };
    let (before, after) = names.around(clause, option);
    let is_rejected =
        NEGATIONS.iter().any(|word| before.contains(word)) || REJECTIONS.iter().any(|word| after.contains(word));
    (!is_rejected).then_some(option)
}

/// The options' names, as stems if they have Russian words and stay distinct without their endings.
struct Names<'a> {
    options: &'a [String],
    stems: Option<Vec<String>>,
}

impl<'a> Names<'a> {
    fn of(options: &'a [String]) -> Self {
        let has_russian = options.iter().any(|option| !option.is_ascii());
        let stems = has_russian.then(|| options.iter().map(|option| stemmed(option)).collect::<Vec<_>>());
        let are_distinct = |stems: &Vec<String>| (1..stems.len()).all(|last| !stems[..last].contains(&stems[last]));
        Self { options, stems: stems.filter(are_distinct) }
    }

    fn bare(&self, text: &str) -> Option<usize> {
        bare_option(text, self.options).or_else(|| bare_option(&stemmed(text), self.stems.as_ref()?))
    }

    fn named(&self, text: &str) -> Vec<usize> {
        match &self.stems {
            Some(stems) => named_options(&stemmed(text), stems),
            None => named_options(text, self.options),
        }
    }

    /// The words before and after an option's name.
    fn around(&self, text: &str, option: usize) -> (String, String) {
        let (words, name) = match &self.stems {
            Some(stems) => (spaced_words(&stemmed(text)), spaced_words(&stems[option])),
            None => (spaced_words(text), spaced_words(&self.options[option])),
        };
        let (before, after) = words.split_once(&name).unwrap_or_default();
        ([before, " "].concat(), [" ", after].concat())
    }

    /// In "Mill Yard (Ash Lane floods)", the brackets hold a remark on a rival.
    fn without_asides(&self, line: &str) -> String {
        let Some((before, rest)) = line.split_once('(') else { return line.to_owned() };
        let (aside, after) = rest.split_once(')').unwrap_or((rest, ""));
        let is_remark = !self.named(before).is_empty() && !self.named(aside).is_empty() && !hedges(aside);
        if is_remark { [before, after].concat() } else { line.to_owned() }
    }

    fn answering_clause<'b>(&self, line: &'b str) -> &'b str {
        let ends_answer = |end: &usize| {
            let &[option] = self.named(&line[..*end]).as_slice() else { return false };
            let rest = line[*end..].trim_start_matches([',', '.', ';']);
            self.around(&line[..*end], option).1 == " " && !hedges(rest) && !spaced_words(rest).starts_with(" no ")
        };
        let reasons = REASONS.iter().filter_map(|mark| line.find(mark));
        let reasons = reasons.filter(|&end| !self.named(&line[..end]).is_empty());
        let stops = STOPS.iter().filter_map(|mark| line.find(mark)).filter(ends_answer);
        &line[..reasons.chain(stops).min().unwrap_or(line.len())]
    }
}

fn hedges(text: &str) -> bool {
    let words = spaced_words(text);
    HEDGES.iter().any(|hedge| words.starts_with(hedge))
}
