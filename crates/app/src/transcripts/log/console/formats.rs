//! The headings of each framework's console.

use super::turns::Turns;
use crate::transcripts::log::{entries::Entries, parts::add_content, python, roles::Aside};

/// The title of "===== title =====".
fn ruled<'a>(line: &'a str, rule: &str) -> Option<&'a str> {
    let inside = line.trim().strip_prefix(rule)?.strip_suffix(rule)?;
    Some(inside.trim_matches(|edge| rule.contains(edge)).trim())
}

/// `---------- TextMessage (nurse) ----------`
pub(super) fn autogen(text: &str) -> Option<Entries> {
    fn heading(title: &str) -> Option<(&str, Option<Aside>)> {
        let (class, speaker) = title.strip_suffix(')')?.split_once(" (")?;
        // A streamed reply is printed only as its chunks.
        let aside = if class == "ModelClientStreamingChunkEvent" { None } else { Aside::of_autogen_class(class)? };
        Some((speaker, aside))
    }
    let mut turns = Turns::new();
    for line in text.lines() {
        let title = ruled(line, "----------");
        match title.and_then(heading) {
            Some((speaker, aside)) => turns.begin(speaker, aside),
            None if title == Some("Summary") => turns.end(),
            None => turns.add(line),
        }
    }
    turns.into_entries("\n")
}

/// `nurse (to chat_manager):`, and a rule of eighty dashes after each message.
pub(super) fn ag2_classic(text: &str) -> Option<Entries> {
    let rule = "-".repeat(80);
    text.lines().find(|line| line.trim() == rule)?;
    let mut turns = Turns::new();
    for line in text.lines().map(str::trim) {
        let addressed = line.strip_suffix("):").and_then(|rest| rest.split_once(" (to "));
        let is_between = turns.last.aside == Some(Aside::Outside);
        match (addressed.filter(|_| is_between), ruled(line, "*****")) {
            (Some((speaker, _)), _) => turns.begin(speaker, None),
            (_, Some(title)) if title.contains(" tool") || title.contains(" function") => {
                turns.go_on(Some(Aside::Tools));
            }
            _ if line == rule => turns.end(),
            _ if is_between && (line.starts_with("Next speaker: ") || line.starts_with(">>>>>>>>")) => {}
            _ => turns.add(line),
        }
    }
    turns.into_entries("\n")
}

/// `===== Ai Message =====`, from `pretty_print`.
pub(super) fn langchain(text: &str) -> Option<Entries> {
    let mut turns = Turns::new();
    let mut is_under_heading = false;
    for line in text.lines().map(str::trim) {
        let role = ruled(line, "==========").and_then(|title| title.strip_suffix(" Message"));
        match (role, line.strip_prefix("Name: ").filter(|_| is_under_heading)) {
            (Some(role), _) => turns.begin(role, Aside::of_label(role)),
            (_, Some(name)) => turns.last.speaker = name,
            _ if line == "Tool Calls:" || line == "Invalid Tool Calls:" => turns.go_on(Some(Aside::Outside)),
            _ => turns.add(line),
        }
        is_under_heading = role.is_some();
    }
    let mut entries = Entries::default();
    for turn in turns.finish()? {
        let text = turn.lines.join("\n");
        let printed = python::parse_all(&text).filter(|_| text.starts_with("[{'"));
        match (turn.aside, printed.as_deref()) {
            (Some(Aside::Tools), _) => entries.result("", Some(turn.speaker), &text),
            (Some(Aside::Outside), _) if !turn.speaker.is_empty() => {
                entries.add(Some(Aside::Tools), turn.speaker, &text)
            }
            (aside, Some([parts])) => add_content(&mut entries, aside, turn.speaker, parts),
            (aside, _) => entries.add(aside, turn.speaker, &text),
        }
    }
    Some(entries)
}

/// `Agent: nurse` and then `Final Answer:`, in a box or, in earlier releases, behind `#`.
pub(super) fn crewai(text: &str) -> Option<Entries> {
    let mut turns = Turns::new();
    for line in text.lines().map(str::trim) {
        let inside = line.trim_matches('│').trim();
        let is_in_box = line.starts_with('│');
        // An answer runs to the end of its box, whatever it holds.
        let can_head = if is_in_box { turns.last.aside.is_some() } else { line.starts_with('#') };
        match inside.trim_start_matches(['#', ' ']).split_once(':').filter(|_| can_head) {
            Some(("Agent", name)) => turns.begin(name.trim(), Some(Aside::Outside)),
            Some((label, rest)) if !turns.last.speaker.is_empty() && crewai_part(label).is_some() => {
                turns.go_on(crewai_part(label)?);
                turns.add(rest);
            }
            _ if line.starts_with(['╭', '╰', '├', '└']) => turns.end(),
            _ => turns.add(inside),
        }
    }
    // A box wraps its text in the middle of a sentence.
    turns.into_entries(if text.contains('│') { " " } else { "\n" })
}

fn crewai_part(label: &str) -> Option<Option<Aside>> {
    match label {
        "Final Answer" => Some(None),
        "Task" => Some(Some(Aside::Instructions)),
        "Thought" => Some(Some(Aside::Thinking)),
        "Using tool" | "Using Tool" | "Tool Input" | "Tool Output" => Some(Some(Aside::Tools)),
        _ => None,
    }
}

/// `[… INFO] Nurse: **Nurse<->Buyer on : Choice, turn 0**`, then the speaker's system prompt in brackets, then the speech.
pub(super) fn chatdev(text: &str) -> Option<Entries> {
    let mut turns = Turns::new();
    let mut open_brackets = 0;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_stamped = line.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_numeric));
        if let Some((_, record)) = line.split_once(" INFO] ").filter(|_| is_stamped) {
            match record.split_once(": **").filter(|(_, title)| title.contains("<->") && title.contains(" on : ")) {
                Some((speaker, _)) => turns.begin(speaker, Some(Aside::Instructions)),
                None => {
                    turns.end();
                    turns.add(record);
                }
            }
            open_brackets = 0;
            continue;
        }
        turns.add(line);
        if turns.last.aside == Some(Aside::Instructions) {
            open_brackets += line.matches('[').count() as isize - line.matches(']').count() as isize;
            if open_brackets <= 0 && line.ends_with(']') {
                turns.go_on(None);
            }
        }
    }
    turns.into_entries("\n")
}

/// `Response from Worker node 140 (Nurse, a member of the panel):`, from a CAMEL workforce.
pub(super) fn camel(text: &str) -> Option<Entries> {
    fn worker(heading: &str) -> Option<&str> {
        heading.strip_prefix("Worker node ")?.split_once(" (")?.1.split([',', ')']).next()
    }
    let mut turns = Turns::new();
    for mut line in text.lines().map(str::trim) {
        // No line break follows the rule that ends a reply.
        if let Some(rest) = line.strip_prefix("======").filter(|rest| !rest.starts_with('=')) {
            turns.end();
            line = rest;
        }
        if let Some(speaker) = line.strip_prefix("Response from ").or(line.strip_prefix("Reply from ")).and_then(worker)
        {
            turns.begin(speaker, None);
            continue;
        }
        if let Some(speaker) = worker(line).filter(|_| line.contains(" get task ")) {
            turns.begin(speaker, Some(Aside::Instructions));
        }
        turns.add(line);
    }
    turns.into_entries("\n")
}
