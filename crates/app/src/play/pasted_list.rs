//! A list of points as people type or paste it: its marks, its headings, and whether it keeps to one side.

use engine::Stance;

/// In words.
const LONGEST_HEADING: usize = 2;
/// What begins a line of a pasted list, beside a number.
const LIST_MARKS: [&str; 12] = ["- ", "– ", "— ", "+ ", "* ", "•", "[ ]", "[x]", "☐", "☑", "✓", "✔"];
const FOR_HEADINGS: &str = "pros pro for pluses advantages upsides benefits плюсы за преимущества достоинства";
const AGAINST_HEADINGS: &str = "cons con against minuses disadvantages downsides drawbacks минусы против недостатки";
const FOR_SIGNS: [&str; 3] = ["+ ", "✅", "👍"];
const AGAINST_SIGNS: [&str; 4] = ["❌", "✗", "✘", "👎"];
/// A dash is a minus only beside a plus.
const DASHES: [&str; 3] = ["- ", "– ", "− "];
/// What people write in a box that they have no point for.
const NOTHING: &str = "none nothing n/a na нет ничего";

/// The lines that say something, without their marks.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_point = |line: &&str| line.contains(char::is_alphanumeric) && !is_heading(line) && !is_among(NOTHING, line);
    text.lines().map(unmarked).filter(is_point)
}

/// The first line that may begin points for the other side than `stance`.
pub(super) fn stray_line(text: &str, stance: Stance) -> Option<&str> {
    let has_plus = text.lines().any(|line| line.trim_start().starts_with("+ "));
    let mut has_points = false;
    for line in text.lines().map(str::trim) {
        let is_stray = match side_of(line, has_plus) {
            Some(side) => side != stance,
            // A heading that we do not know may begin either.
            None => has_points && is_heading(unmarked(line)),
        };
        if is_stray {
            return Some(line);
        }
        has_points |= lines(line).next().is_some();
    }
    None
}

fn side_of(line: &str, has_plus: bool) -> Option<Stance> {
    let label = unmarked(line).split(':').next().unwrap_or_default();
    let has_sign = |signs: &[&str]| signs.iter().any(|sign| line.starts_with(sign));
    if is_among(AGAINST_HEADINGS, label) || has_sign(&AGAINST_SIGNS) || (has_plus && has_sign(&DASHES)) {
        Some(Stance::Against)
    } else {
        (is_among(FOR_HEADINGS, label) || has_sign(&FOR_SIGNS)).then_some(Stance::For)
    }
}

fn is_heading(line: &str) -> bool {
    let has_colon = line.trim_end_matches('*').ends_with(':') && line.split_whitespace().count() <= LONGEST_HEADING;
    has_colon || is_among(FOR_HEADINGS, line) || is_among(AGAINST_HEADINGS, line)
}

fn is_among(words: &str, line: &str) -> bool {
    let bare = line.trim_matches(|mark: char| !mark.is_alphanumeric()).to_lowercase();
    words.split(' ').any(|word| word == bare)
}

fn unmarked(line: &str) -> &str {
    let mut line = line.trim();
    let is_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
    if let Some((_, rest)) = line.split_once(char::is_whitespace).filter(|(first, _)| is_number(first)) {
        line = rest.trim();
    }
    // In this order, so that "- [ ] Cheap" loses both.
    LIST_MARKS.iter().fold(line, |line, mark| line.strip_prefix(mark).unwrap_or(line).trim())
}
