//! The text round a pasted code, which may name its sender.

use llm::shorten::excerpt;

const MOST_CHARACTERS: usize = 200;
/// An email's headings and greeting fit in these.
const MOST_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surroundings {
    /// The lines since the code before, of which the nearest is last.
    above: Vec<String>,
    /// On its own line.
    before: String,
    after: String,
}

impl Surroundings {
    pub(super) fn new(above: &[&str], before: &str, after: &str) -> Self {
        let short = |text: &str| excerpt(text, MOST_CHARACTERS);
        let near = &above[above.len().saturating_sub(MOST_LINES)..];
        Self { above: near.iter().map(|line| short(line)).collect(), before: short(before), after: short(after) }
    }

    /// As in Zoom's `Reacted to "HP-7K3M-9Q..."`. A quote that opens a cell of a table is none.
    pub(super) fn is_quotation(&self) -> bool {
        let is_cut = self.after.trim_start_matches('-').starts_with("...")
            || self.after.trim_start_matches('-').starts_with('…');
        let opening = self.before.rsplit_once(['"', '“', '«', '„']);
        is_cut
            || opening.is_some_and(|(before, _)| {
                before.strip_suffix(' ').is_some_and(|word| word.ends_with(char::is_alphabetic))
            })
    }

    /// The name beside it or in a chat's heading above it, without any times, or nothing.
    pub fn sender(&self) -> String {
        let Self { before, after, .. } = self;
        let heading = &self.heading();
        // Under a chat's line with a name and a time, the words beside the code are the message.
        let is_under_heading =
            has_time(heading) && !heading.trim_end().contains(": ") && !has_time(before) && !before.contains(": ");
        let order = if is_under_heading { [heading, before, after] } else { [before, heading, after] };
        order.into_iter().map(|text| name_in(text)).find(|name| !name.is_empty()).unwrap_or_default()
    }

    pub fn line_above(&self) -> String {
        self.above.last().map(|line| line.trim().to_owned()).unwrap_or_default()
    }

    /// Such as an email's `From: Ann Lee`, the nearest first.
    pub fn labelled(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.above.iter().chain([&self.before]).rev().filter_map(|line| line.split_once(':'));
        lines.filter(|(label, _)| !label.contains(char::is_numeric)).map(|(label, value)| (label.trim(), value.trim()))
    }

    /// Some chats give the time a line of its own, above or below the name.
    fn heading(&self) -> String {
        let is_only_time = |line: &String| has_time(line) && name_in(line).is_empty();
        match &self.above[..] {
            [.., name, time] if is_only_time(time) => format!("{name} {time}"),
            [.., name, time, _] if is_only_time(time) => format!("{name} {time}"),
            [.., line] if line.contains(':') => line.clone(),
            _ => String::new(),
        }
    }
}

fn has_time(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b':', b'0'..=b'9']))
}

fn name_in(text: &str) -> String {
    let is_time = |word: &str| {
        let is_figures = !word.contains(char::is_alphabetic) && word.contains([':', '/', '.', '-']);
        is_figures || ["AM", "PM"].contains(&word) || word.starts_with("GMT")
    };
    // After a name and its colon comes the message.
    let text = text
        .match_indices(": ")
        .map(|(end, _)| &text[..end])
        .find(|name| name.contains(char::is_alphabetic))
        .unwrap_or(text);
    let words =
        text.split(|mark: char| mark.is_whitespace() || ",;\"[]()".contains(mark)).map(|word| word.trim_matches(':'));
    let words: Vec<&str> = words.filter(|word| word.contains(char::is_alphanumeric) && !is_time(word)).collect();
    match (words.first(), words.iter().rposition(|word| ["to", "To", "кому", "для"].contains(word))) {
        (Some(&("From" | "От")), end) => words[1..end.unwrap_or(words.len())].join(" "),
        _ => words.join(" "),
    }
}
