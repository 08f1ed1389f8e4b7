//! Whatever at the start of a line could name a speaker. Whether it does is decided elsewhere.

use crate::transcripts::log::roles::Aside;

const LONGEST_NAME: usize = 60;
const MOST_WORDS: usize = 8;
const LEVELS: [&str; 4] = ["DEBUG", "INFO", "WARNING", "ERROR"];
const LONGEST_STAMP: usize = 60;
/// What comes between a role and whom it addresses, as in "System -> Ann".
const ADDRESSES: [&str; 5] = ["->", "→", "(", " to ", " for "];

#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) name: &'a str,
    /// The rest of its line.
    pub(super) text: &'a str,
    pub(super) style: Style<'a>,
}

/// How a label is written. One program writes all of its speakers in one way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Style<'a> {
    /// The marks before the name, such as `- **`, `##` or `[`.
    opening: &'a str,
    is_stamped: bool,
    is_alone_on_its_line: bool,
}

impl Label<'_> {
    /// "- Function: pumps water" is a point in a message, and no role.
    pub(super) fn aside(&self) -> Option<Aside> {
        let unaddressed = ADDRESSES.iter().filter_map(|mark| Some(self.name.split_once(mark)?.0));
        let aside = unaddressed.chain([self.name]).find_map(Aside::of_label);
        aside.filter(|_| !self.is_point())
    }

    pub(super) fn is_point(&self) -> bool {
        self.style.opening.starts_with(['-', '•', '+']) && !self.is_banner()
    }

    /// As in "--- Briefing ---".
    pub(super) fn is_banner(&self) -> bool {
        ["---", "==="].iter().any(|mark| self.style.opening.starts_with(mark))
    }

    /// Where "## Ann" opens a turn, "## Briefing" ends it.
    pub(super) fn is_heading_like(&self, other: &Label) -> bool {
        self.style == other.style && self.style.opening.starts_with('#')
    }

    pub(super) fn is_stamped(&self) -> bool {
        self.style.is_stamped
    }

    /// "Ann (thinking)" and "Briefing for Ann" mention Ann.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let is_whole = |(start, _): (usize, &str)| {
            let [before, after] = [&self.name[..start], &self.name[start + name.len()..]];
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        };
        self.name != name && self.name.match_indices(name).any(is_whole)
    }
}

pub(super) fn without_stamp(line: &str) -> &str {
    without_time(without_log_stamp(line))
}

pub(super) fn is_debugging(line: &str) -> bool {
    line[..line.len() - without_stamp(line).len()].contains("DEBUG")
}

/// "[Round 1] Nurse: Yes" has two, and the likelier comes first.
pub(super) fn labels(line: &str) -> Vec<Label<'_>> {
    let unstamped = without_stamp(line);
    let is_stamped = unstamped.len() < line.len();
    let rest = unstamped.trim_start_matches(['*', '_', '#', '>', '-', '=', '•', '+', '[', ' ', '\t']);
    let opening = unstamped[..unstamped.len() - rest.len()].trim();
    let found = match rest.split_once(']').filter(|_| opening.ends_with('[')) {
        Some((inside, after)) => vec![before_colon(after), Some((inside, after.trim_start_matches(':')))],
        None => vec![before_time(rest).or_else(|| before_colon(rest)).or_else(|| heading(opening, rest))],
    };
    let mut labels = Vec::new();
    for (name, text) in found.into_iter().flatten() {
        let name = sender(name).trim_matches(['*', '_', ' ', '\t']);
        let text = text.trim_start_matches(['*', '_']).trim();
        if can_be_name(name) {
            labels.push(Label {
                name,
                text,
                style: Style { opening, is_stamped, is_alone_on_its_line: text.is_empty() },
            });
        }
    }
    labels
}

fn can_be_name(name: &str) -> bool {
    let is_short = name.chars().count() <= LONGEST_NAME && name.split_whitespace().count() <= MOST_WORDS;
    is_short && name.contains(char::is_alphabetic) && !name.contains(['"', '{', '[', '<'])
}

/// "Ann: text", "**Ann:** text" or "Ann (10:02): text".
fn before_colon(line: &str) -> Option<(&str, &str)> {
    let noted = line.split_once(['(', '[']).filter(|(name, _)| !name.contains(':')).and_then(|(name, rest)| {
        let (note, after) = rest.split_once([')', ']']).filter(|(note, _)| note.contains(char::is_numeric))?;
        Some((name, after.trim_start_matches('*').strip_prefix(':').filter(|_| note.len() < LONGEST_STAMP)?))
    });
    let (name, text) = noted.or_else(|| line.split_once([':', '：']))?;
    // In "opens at 9:30", the colon is part of a time.
    let is_time = name.ends_with(char::is_numeric) && text.starts_with(char::is_numeric);
    (!is_time && !text.starts_with("//")).then_some((name, text))
}

/// "Mia Arden   0:04", as Teams and Otter write it.
fn before_time(line: &str) -> Option<(&str, &str)> {
    let (name, time) = line.rsplit_once([' ', '\t'])?;
    let is_time = time.contains(':') && time.split(':').all(|part| part.parse::<u8>().is_ok());
    (is_time && !name.contains(':')).then_some((name, ""))
}

/// "## Ann", "**Ann**" or "---------- Ann ----------".
fn heading<'a>(opening: &str, line: &'a str) -> Option<(&'a str, &'a str)> {
    let is_framed = ["**", "---", "==="].iter().any(|mark| opening.starts_with(mark) && line.ends_with(mark));
    (opening.starts_with('#') || is_framed).then(|| (line.trim_end_matches(['-', '=', '#']), ""))
}

/// Zoom's chat has "From Ann to Everyone". With "(Direct Message)" after it, the label stays whole, since not all heard it.
fn sender(name: &str) -> &str {
    let parties = name.strip_prefix("From ").and_then(|rest| rest.rsplit_once(" to "));
    parties.filter(|(_, hearer)| !hearer.contains('(')).map_or(name, |(sender, _)| sender)
}

/// What follows "[10:02]" or "02/11/2026, 10:03 AM -".
fn without_time(line: &str) -> &str {
    let is_part_of_time = |word: &&str| {
        let letters: String = word.chars().filter(|letter| letter.is_alphabetic()).collect();
        let is_zoned = word.contains(char::is_numeric) && ["T", "TZ"].contains(&letters.as_str());
        let is_unmarked = !word.starts_with(['*', '#']);
        is_zoned || (is_unmarked && ["", "am", "pm", "AM", "PM"].contains(&letters.as_str()))
    };
    let length = line.split_inclusive(char::is_whitespace).take_while(is_part_of_time).map(str::len).sum();
    let (time, rest) = line.split_at(length);
    let is_time = time.contains(char::is_numeric) && time.contains([':', ']']);
    if is_time { rest } else { line }
}

/// What follows "2026-01-02 10:00:00,123 - team - INFO - ", or "INFO:team:".
fn without_log_stamp(line: &str) -> &str {
    let after_logger = |level: &&str| {
        Some(line.strip_prefix(level)?.strip_prefix(':')?.split_once(':')?).filter(|(logger, _)| !logger.contains(' '))
    };
    if !line.trim_start_matches('[').starts_with(|first: char| first.is_ascii_digit()) {
        return LEVELS.iter().find_map(after_logger).map_or(line, |(_, rest)| rest);
    }
    let mut splits = LEVELS.iter().filter_map(|level| line.split_once(level));
    let Some((_, rest)) = splits.find(|(stamp, _)| stamp.len() < LONGEST_STAMP && !stamp.contains(": ")) else {
        return line;
    };
    let rest = rest.trim_start_matches([' ', '-', '|', ']', ':']);
    // Loguru goes on with "module:function:line - ".
    let is_place = |place: &str| !place.contains(' ') && place.matches(':').count() == 2;
    rest.split_once(" - ").filter(|(place, _)| is_place(place)).map_or(rest, |(_, rest)| rest)
}
