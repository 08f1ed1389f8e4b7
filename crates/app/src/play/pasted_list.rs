//! A list of points as people type or paste it: its marks, its headings, and whether it keeps to one side.

use engine::{Choice, Stance};

/// In words.
const LONGEST_HEADING: usize = 2;
/// What begins a line of a pasted list, beside a number.
const LIST_MARKS: [&str; 12] = ["- ", "– ", "— ", "+ ", "* ", "•", "[ ]", "[x]", "☐", "☑", "✓", "✔"];
const FOR_HEADINGS: &str = "pros pro for pluses advantages upsides benefits плюсы за преимущества достоинства";
const AGAINST_HEADINGS: &str = "cons con against minuses disadvantages downsides drawbacks минусы против недостатки";
const FOR_SIGNS: [&str; 3] = ["✅", "👍", "(+)"];
const AGAINST_SIGNS: [&str; 5] = ["❌", "✗", "✘", "👎", "(-)"];
/// A dash is a minus only beside a plus.
const DASHES: [char; 3] = ['-', '–', '−'];
/// What people write in a box that they have no point for.
const NOTHING: &str = "none nothing n/a n.a na нет ничего";

/// The lines that say something, without their marks.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_point = |line: &&str| line.contains(char::is_alphanumeric) && !is_heading(line) && !says_nothing(line);
    text.lines().map(unmarked).filter(is_point)
}

/// The first line that may begin points for the other side than `stance`.
pub(super) fn stray_line(text: &str, stance: Stance) -> Option<&str> {
    let has_plus = text.lines().any(|line| begins_with_sign(line, &['+']));
    let mut has_points = false;
    for line in text.lines().map(str::trim) {
        let has_side = |side: Stance| is_marked(line, side, has_plus);
        let has_other_side = Stance::ALL.iter().any(|&side| side != stance && has_side(side));
        // A heading that we do not know may begin either side.
        let is_unknown_heading = has_points && is_heading(unmarked(line)) && !has_side(stance);
        if has_other_side || is_unknown_heading {
            return Some(line);
        }
        has_points |= lines(line).next().is_some();
    }
    None
}

/// By a sign, or by a heading at the start of a sentence or a cell.
fn is_marked(line: &str, side: Stance, has_plus: bool) -> bool {
    let (headings, signs, begins_so) = match side {
        Stance::For => (FOR_HEADINGS, &FOR_SIGNS[..], begins_with_sign(line, &['+'])),
        Stance::Against => (AGAINST_HEADINGS, &AGAINST_SIGNS[..], has_plus && begins_with_sign(line, &DASHES)),
    };
    let mut labels = unmarked(line).split(['.', ';', '\t']).filter_map(|part| part.split(':').next());
    begins_so || signs.iter().any(|sign| line.contains(sign)) || labels.any(|label| is_among(headings, label))
}

/// The sign of "-5 degrees" is the number's.
fn begins_with_sign(line: &str, signs: &[char]) -> bool {
    line.trim_start().strip_prefix(signs).is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

/// Such as "None" and "Cons: none".
fn says_nothing(line: &str) -> bool {
    let labelled = line.split_once(':').filter(|(label, _)| is_heading(label));
    is_among(NOTHING, labelled.map_or(line, |(_, rest)| rest))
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
