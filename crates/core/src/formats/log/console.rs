//! What AutoGen, AG2, LangChain and CrewAI print in a terminal: each message under a heading.

use super::{Aside, Log};

/// What a line that is not speech does.
enum Mark<'a> {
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
pub fn read(text: &str) -> Option<Log> {
    let lines = || text.lines().map(|line| line.trim_matches(|edge: char| edge.is_whitespace() || edge == '│'));
    let is_crew = lines().any(|line| line.trim_start_matches(['#', ' ']).starts_with("Final Answer:"))
        && lines().any(|line| line.trim_start_matches(['#', ' ']).starts_with("Agent: "));
    let mark = |line| if is_crew { crew_mark(line) } else { mark(line) };
    lines().find(|line| matches!(mark(line), Some(Mark::Heading(..))))?;

    let (mut log, mut turns) = (Log::default(), vec![Turn::default()]);
    for line in lines().filter(|line| !line.is_empty()) {
        let mark = mark(line);
        if let Some(Mark::Heading(speaker, _)) = mark {
            turns.push(Turn { speaker, ..Turn::default() });
        }
        let turn = turns.last_mut()?;
        match mark {
            Some(Mark::Heading(_, aside) | Mark::Part(aside)) => {
                turn.is_speaking = aside.is_none();
                aside.into_iter().for_each(|aside| log.leave_out(aside));
                turn.lines.extend(line.split_once("Final Answer:").map(|(_, answer)| answer));
            }
            Some(Mark::Name(name)) if turn.lines.is_empty() => turn.speaker = name,
            Some(Mark::End) => turn.is_speaking = false,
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

fn mark(line: &str) -> Option<Mark<'_>> {
    let addressed = line.strip_suffix("):").and_then(|rest| rest.split_once(" (to ")).map(|(speaker, _)| speaker);
    Some(match (ruled(line, '-'), ruled(line, '='), ruled(line, '*')) {
        // AG2's rule is longer than one that a message draws.
        (Some(""), ..) => return (line.len() >= 80).then_some(Mark::End),
        (Some("Summary"), ..) => Mark::End,
        (Some(title), ..) => match title.strip_suffix(')').and_then(|title| title.split_once(" (")) {
            Some((kind, speaker)) => Mark::Heading(speaker, Aside::of(kind.trim_end_matches("StreamingChunkEvent"))),
            None => Mark::Heading(title, Aside::of_speaker(title)),
        },
        (_, Some(title), _) => Mark::Heading(title.strip_suffix(" Message")?, Aside::of(title)),
        (.., Some(title)) => Mark::Part(Some(Aside::of(title)?)),
        _ if line == "Tool Calls:" => Mark::Part(Some(Aside::Tools)),
        _ if line.starts_with("Next speaker: ") || line.starts_with(">>>>>>>>") => Mark::End,
        _ => addressed.map(|speaker| Mark::Heading(speaker, None)).or(line.strip_prefix("Name: ").map(Mark::Name))?,
    })
}

fn crew_mark(line: &str) -> Option<Mark<'_>> {
    if line.starts_with(['╭', '╰', '├', '└']) {
        return Some(Mark::End);
    }
    let (label, rest) = line.trim_start_matches(['#', ' ']).split_once(':')?;
    Some(match label {
        "Agent" => Mark::Heading(rest.trim(), None),
        "Task" => Mark::Part(Some(Aside::Instructions)),
        "Final Answer" => Mark::Part(None),
        "Thought" | "Using tool" | "Using Tool" | "Tool Input" | "Tool Output" => Mark::Part(Aside::of(label)),
        _ => return None,
    })
}
