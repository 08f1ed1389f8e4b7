//! A text's lines as turns, once it is known which labels are speakers.

use std::collections::BTreeSet;

use super::{
    labels::{Label, without_stamp},
    lines::{Line, Lines},
};
use crate::transcripts::log::{
    entries::Entries,
    kinds::sounds_unspoken,
    roles::Aside,
    unspoken::{final_answer, opens_thought},
};

/// With `has_long_prompts`, a system prompt goes on to the next blank line, whatever labels it holds.
pub(super) fn split(lines: &Lines, speakers: &BTreeSet<&str>, has_long_prompts: bool) -> Entries {
    let mut entries = Entries::default();
    let mut aside = (!speakers.is_empty()).then_some(Aside::Outside);
    let mut speaker = "";
    let mut opener: Option<&Label> = None;
    let mut said = Vec::new();
    let mut is_in_prompt = false;
    // Whose turn it is, and whether it has had a `Thought:`. A `Final Answer:` is then theirs.
    let mut turn: Option<&str> = None;
    let mut has_thought = false;
    for line in &lines.all {
        is_in_prompt &= !line.follows_blank;
        let is_answer_due = has_thought && aside.is_some() && !line.is_in_thought;
        if let Some((name, answer)) = turn.zip(final_answer(without_stamp(line.text))).filter(|_| is_answer_due) {
            entries.add(aside, speaker, &said.join("\n"));
            (aside, speaker, said) = (None, name, vec![answer]);
            has_thought = false;
            continue;
        }
        let label = line.labels.iter().find(|label| label.aside().is_some() || speakers.contains(label.name));
        match label.filter(|_| !is_in_prompt) {
            Some(label) => {
                entries.add(aside, speaker, &said.join("\n"));
                aside = label.aside();
                speaker = label.name;
                opener = Some(label);
                said = vec![label.text];
                if matches!(aside, None | Some(Aside::Instructions)) {
                    turn = aside.is_none().then_some(speaker);
                    has_thought = false;
                }
                has_thought |= label.name.eq_ignore_ascii_case("thought") || opens_thought(label.text);
                is_in_prompt = has_long_prompts && aside == Some(Aside::Instructions);
            }
            None if aside.is_none() && opener.is_some_and(|opener| ends_turn(line, opener, speakers)) => {
                entries.add(aside, speaker, &said.join("\n"));
                aside = Some(Aside::Outside);
                speaker = line.labels.first().map_or("", |label| label.name);
                said = vec![line.text];
            }
            None => said.push(line.text),
        }
    }
    entries.add(aside, speaker, &said.join("\n"));
    entries
}

/// Whether a line that is no speaker's begins a record of its own. "Price: low" does not, and stays in its message.
fn ends_turn(line: &Line, opener: &Label, speakers: &BTreeSet<&str>) -> bool {
    let is_apart = |label: &Label| {
        let is_about_speaker = speakers.iter().any(|speaker| label.mentions(speaker));
        let is_unspoken = !label.is_point() && (is_about_speaker || sounds_unspoken(label.name));
        is_unspoken || label.is_banner() || label.is_heading_like(opener)
    };
    (line.is_stamped && opener.is_stamped()) || line.labels.iter().any(is_apart)
}
