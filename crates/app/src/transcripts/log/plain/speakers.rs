//! Whether a text's labels are regular, and which of them to suggest. A doubt here leads to a question, never to a verdict.

use std::collections::BTreeMap;

use engine::same_name;

use super::{
    labels::{Label, Style},
    lines::Lines,
};
use crate::{
    shared::choosing::Tick,
    transcripts::log::{kinds::sounds_unspoken, roles::Role},
};

/// Words that head a line of a message or a briefing more often than they name somebody.
const HEADINGS: &str = "note notes fact facts reason reasons reasoning answer summary decision vote pros cons round turn \
    step option options recommendation conclusion information evidence task criteria background context instructions \
    briefing goal role private secret memory confidence price cost input output response \
    примечание факт факты вывод итог решение раунд задача контекст цена";

/// Only the first labels are compared with the others, so that a long text stays quick.
const MOST_COMPARED: usize = 100;

/// Signs of messages that were printed as data, and so may hold prompts.
const DATA_MARKS: [&str; 3] = ["(content=", "\"content\":", "'content':"];

pub(super) struct Speakers {
    /// Every label but the roles that are left out, such as System. The likely speakers come first, and are ticked.
    pub(super) suggested: Vec<Tick>,
    pub(super) is_regular: bool,
}

/// Where one name is used as a label.
struct Uses<'a> {
    first: Label<'a>,
    count: usize,
    /// It may then be a heading inside a system prompt.
    always_follows_aside: bool,
}

impl Speakers {
    pub(super) fn of(lines: &Lines, topics: &[String]) -> Self {
        let all = uses_in(lines);
        let is_variant = |label: &Label| {
            label.name.contains('(') && all.iter().take(MOST_COMPARED).any(|other| label.mentions(other.first.name))
        };
        let is_plausible = |uses: &&Uses| {
            let name = uses.first.name;
            is_like_name(name) && !is_heading(name, topics) && !is_variant(&uses.first)
        };
        let style = usual_style(all.iter().filter(is_plausible));
        let tick = |uses: &Uses| Tick {
            name: uses.first.name.to_owned(),
            count: uses.count,
            is_on: is_plausible(&uses) && Some(uses.first.style) == style,
        };
        let mut suggested: Vec<Tick> = all.iter().map(tick).collect();
        suggested.sort_by_key(|tick| !tick.is_on);
        let has_data = lines.all.iter().any(|line| DATA_MARKS.iter().any(|mark| line.text.contains(mark)));
        let is_in_doubt = has_data || lines.has_unclosed_thought || suggested.iter().any(|tick| !tick.is_on);
        Self { is_regular: !is_in_doubt && is_regular(lines, &all), suggested }
    }
}

/// In order of appearance.
fn uses_in<'a>(lines: &Lines<'a>) -> Vec<Uses<'a>> {
    let mut all: Vec<Uses> = Vec::new();
    let mut positions = BTreeMap::new();
    let mut follows_aside = false;
    for label in lines.all.iter().flat_map(|line| &line.labels) {
        if label.aside().is_none() {
            let position = *positions.entry(label.name).or_insert(all.len());
            if position == all.len() {
                all.push(Uses { first: *label, count: 0, always_follows_aside: true });
            }
            all[position].count += 1;
            all[position].always_follows_aside &= follows_aside;
        }
        follows_aside = label.aside().is_some();
    }
    all
}

/// The text opens with a label, and all are in one style. Either every speaker speaks again, or each has one line.
fn is_regular(lines: &Lines, all: &[Uses]) -> bool {
    let Some(first) = lines.all.first().and_then(|line| line.labels.first()) else { return lines.all.len() <= 1 };
    let is_alike = |labels: &[Label]| labels.len() <= 1 && labels.iter().all(|label| label.style == first.style);
    // A chat's own roles, such as `user`, are beyond doubt.
    let role = |uses: &Uses| Role::of(&uses.first.name.to_lowercase());
    let named: Vec<&Uses> = all.iter().filter(|uses| role(uses).is_none()).collect();
    // "Developer" may be an agent, or the role of a system prompt.
    let may_be_unspoken = |uses: &Uses| role(uses).and_then(Role::aside).is_some() || sounds_unspoken(uses.first.name);
    // "Agent 1" and "Agent 2" vouch for each other.
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for uses in &named {
        *counts.entry(uses.first.name.trim_end_matches(char::is_numeric)).or_default() += uses.count;
    }
    let all_speak_again = counts.values().all(|&count| count > 1);
    let is_all_labelled = lines.all.iter().all(|line| line.is_in_thought || !line.labels.is_empty());
    let each_has_one_line = is_all_labelled && named.iter().all(|uses| uses.count == 1);
    lines.all.iter().all(|line| is_alike(&line.labels))
        && !named.iter().any(|uses| uses.always_follows_aside)
        && !all.iter().any(may_be_unspoken)
        && (all_speak_again || each_has_one_line)
}

/// The first that is used twice, since a title may come before the speakers.
fn usual_style<'a>(all: impl Iterator<Item = &'a Uses<'a>>) -> Option<Style<'a>> {
    let all: Vec<&Uses> = all.take(MOST_COMPARED).collect();
    let count =
        |style: Style| all.iter().filter(|uses| uses.first.style == style).map(|uses| uses.count).sum::<usize>();
    let repeated = all.iter().find(|uses| count(uses.first.style) > 1);
    repeated.or(all.first()).map(|uses| uses.first.style)
}

/// "Mia van der Berg" is, and "I see two problems" is not.
fn is_like_name(name: &str) -> bool {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.len() <= 2 || words.last().is_some_and(|last| !last.starts_with(char::is_lowercase))
}

/// "Key facts", "Fact 1" and "Reasons for Mill Yard" are. "Fact Checker" is somebody.
fn is_heading(name: &str, topics: &[String]) -> bool {
    let lower = name.to_lowercase();
    let words: Vec<&str> = lower.split(' ').filter(|word| word.contains(char::is_alphabetic)).collect();
    let telling = if words.len() == 2 { &words[1..] } else { &words };
    let is_listed = telling.iter().any(|word| HEADINGS.split(' ').any(|heading| heading == *word));
    is_listed || topics.iter().any(|topic| same_name(topic, name))
}
