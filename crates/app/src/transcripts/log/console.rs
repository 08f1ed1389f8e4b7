//! What AutoGen, AG2, LangChain and CrewAI print in a terminal: each message under a heading.

use super::messages::{Aside, Log};

/// What a line that is not speech does.
enum LineKind<'a> {
    /// It begins a message, of this speaker or kind.
    Heading(&'a str, Option<Aside>),
    /// The message goes on as speech, or as something else.
    Part(Option<Aside>),
    Name(&'a str),
    /// Nothing up to the next heading belongs to a message.
    End,
}

#[derive(Default)]
struct Turn<'a> {
    speaker: &'a str,
    lines: Vec<&'a str>,
    is_speaking: bool,
}

/// None for a text with no such heading.
pub(crate) fn read(text: &str) -> Option<Log> {
    let lines = || text.lines().map(|line| line.trim_matches(|edge: char| edge.is_whitespace() || edge == '│'));
    let is_crew = lines().any(|line| line.trim_start_matches(['#', ' ']).starts_with("Final Answer:"))
        && lines().any(|line| line.trim_start_matches(['#', ' ']).starts_with("Agent: "));
    let kind_of = |line| if is_crew { crew_kind_of(line) } else { kind_of(line) };
    let first_heading = lines().position(|line| matches!(kind_of(line), Some(LineKind::Heading(..))))?;

    let mut log = Log::default();
    let mut turns = vec![Turn::default()];
    let is_text = |line: &&str| line.contains(char::is_alphanumeric);
    for _ in lines().take(first_heading).filter(|line| kind_of(line).is_none()).filter(is_text) {
        log.leave_out(Aside::Preamble);
    }
    for line in lines().filter(|line| !line.is_empty()) {
        let kind = kind_of(line);
        if let Some(LineKind::Heading(speaker, _)) = kind {
            turns.push(Turn { speaker, ..Turn::default() });
        }
        let turn = turns.last_mut()?;
        match kind {
            Some(LineKind::Heading(_, aside) | LineKind::Part(aside)) => {
                turn.is_speaking = aside.is_none();
                aside.into_iter().for_each(|aside| log.leave_out(aside));
                turn.lines.extend(line.split_once("Final Answer:").map(|(_, answer)| answer));
            }
            Some(LineKind::Name(name)) if turn.lines.is_empty() => turn.speaker = name,
            Some(LineKind::End) => turn.is_speaking = false,
            _ => turn.lines.extend(turn.is_speaking.then_some(line)),
        }
    }
    for turn in turns.iter().filter(|turn| !turn.lines.is_empty()) {
        // A box wraps its text in the middle of a sentence.
        log.add(Some(turn.speaker), &turn.lines.join(if text.contains('│') { " " } else { "\n" }));
    }
    Some(log)
}

/// The title of "---- title ----".
fn ruled(line: &str, rule: char) -> Option<&str> {
    let inside = line.trim_matches(rule);
    (line.len() - inside.len() >= 10 && line.starts_with(rule) && line.ends_with(rule)).then(|| inside.trim())
}

fn kind_of(line: &str) -> Option<LineKind<'_>> {
    let addressed = line.strip_suffix("):").and_then(|rest| rest.split_once(" (to ")).map(|(speaker, _)| speaker);
    Some(match (ruled(line, '-'), ruled(line, '='), ruled(line, '*')) {
        // AG2's rule is longer than one that a message draws.
        (Some(""), ..) => return (line.len() >= 80).then_some(LineKind::End),
        (Some("Summary"), ..) => LineKind::End,
        (Some(title), ..) => autogen_heading(line, title)?,
        (_, Some(title), _) => LineKind::Heading(title.strip_suffix(" Message")?, Aside::of(title)),
        (.., Some(title)) => LineKind::Part(Some(Aside::of(title)?)),
        _ if line == "Tool Calls:" => LineKind::Part(Some(Aside::Tools)),
        _ if line.starts_with("Next speaker: ") || line.starts_with(">>>>>>>>") => LineKind::End,
        _ => addressed
            .map(|speaker| LineKind::Heading(speaker, None))
            .or(line.strip_prefix("Name: ").map(LineKind::Name))?,
    })
}

/// AutoGen rules with ten dashes, and its names have no spaces. So a rule that a person drew begins no message.
fn autogen_heading<'a>(line: &str, title: &'a str) -> Option<LineKind<'a>> {
    let is_name = |name: &str| !name.contains(' ');
    match title.strip_suffix(')').and_then(|title| title.split_once(" (")) {
        Some((kind, speaker)) => {
            is_name(kind).then(|| LineKind::Heading(speaker, Aside::of(kind.trim_end_matches("StreamingChunkEvent"))))
        }
        None => (line.starts_with("---------- ") && is_name(title))
            .then(|| LineKind::Heading(title, Aside::of_speaker(title))),
    }
}

fn crew_kind_of(line: &str) -> Option<LineKind<'_>> {
    if line.starts_with(['╭', '╰', '├', '└']) {
        return Some(LineKind::End);
    }
    let (label, rest) = line.trim_start_matches(['#', ' ']).split_once(':')?;
    Some(match label {
        "Agent" => LineKind::Heading(rest.trim(), None),
        "Task" => LineKind::Part(Some(Aside::Instructions)),
        "Final Answer" => LineKind::Part(None),
        "Thought" | "Using tool" | "Using Tool" | "Tool Input" | "Tool Output" => LineKind::Part(Aside::of(label)),
        _ => return None,
    })
}
