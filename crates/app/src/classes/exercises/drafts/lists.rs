//! An exercise as a handout has it: lists of facts, under headings for everyone, for each role and for each option.

use engine::{FACTS, Holders};
use llm::shorten::excerpt;

use super::draft::{Draft, DraftFact};
use crate::{shared::files::clean, t};

const SHARED: &str = "public shared common everyone everybody all общая общие общее всем все всех";
const PRIVATE: &str = "private unique only role личная личные частная частные только роль";
/// The other words of such headings, which are no part of a role's name.
const FILLER: &str = "information info facts sheet knowledge for to of the known knows members roles информация сведения факты для известно знает знают";
const OPTION: &str = "candidate option suspect alternative applicant кандидат вариант подозреваемый подозреваемая";
const SHEET: &str = "information info facts sheet информация сведения факты";
const ABOUT: &str = "about on regarding о об про";
/// Labels, before a colon or as a heading, of what students must not see.
const ANSWER: &str = "answer|answer key|key|solution|correct|correct answer|right answer|best answer|best choice|best option|best candidate|ответ|правильный ответ|верный ответ|решение|ключ";
const TEACHER: &str = "teacher teachers teaching instructor instructors facilitator facilitators debrief преподавателя преподавателю учителя учителю ведущего ведущему";
const NOTE: &str = "note notes guide key copy for the to для заметка заметки примечание примечания";
/// As a whole heading, one of these begins the teacher's part.
const AFTERWARDS: &str = "debrief debriefing разбор";
const VERDICTS: &str = "best right correct лучший лучшая правильный верный";
const LONGEST_VERDICT_WORDS: usize = 7;
const LONGEST_HEADING_WORDS: usize = 7;

#[derive(Clone)]
enum Line {
    Fact(String),
    Prose(String),
    Shared,
    Role(String),
    Option(String),
    /// A heading that does not say what it is.
    Heading(String),
}

pub(crate) fn read(text: &str, notes: &mut Vec<String>) -> Result<Draft, String> {
    let (lines, aside) = without_teachers_part(text);
    let has_bullets = lines.iter().any(|line| matches!(line, Line::Fact(_)));
    let names_roles = lines.iter().any(|line| matches!(line, Line::Role(_)));
    let heads_facts = |at: usize| matches!(lines.get(at + 1), Some(Line::Fact(_)));
    let heads_options =
        |at: usize| matches!(lines.get(at + 1), Some(Line::Option(_) | Line::Heading(_))) && heads_facts(at + 1);
    let opens = |at: usize| match &lines[at] {
        Line::Prose(_) => false,
        Line::Heading(_) => heads_facts(at) || (at > 0 && heads_options(at)),
        _ => true,
    };
    let first = (0..lines.len()).find(|&at| opens(at)).unwrap_or(lines.len());
    let mut draft = preamble(&lines[..first]);
    let mut holders = None;
    let mut role = None::<usize>;
    let mut option = String::new();
    let mut is_fresh = false;
    for (at, line) in lines.iter().enumerate().skip(first) {
        let line = match line.clone() {
            Line::Heading(name) if draft.option(&name).is_some() => Line::Option(name),
            Line::Heading(name) if !has_bullets => Line::Fact(name),
            Line::Heading(name) if names_roles || is_fresh || (!option.is_empty() && heads_facts(at)) => {
                Line::Option(name)
            }
            Line::Heading(name) => Line::Role(name),
            line => line,
        };
        let was_fresh = std::mem::replace(&mut is_fresh, matches!(line, Line::Shared | Line::Role(_)));
        match (line, role.filter(|_| has_bullets && was_fresh)) {
            (Line::Shared, _) => (holders, role, option) = (Some(Draft::everyone()), None, String::new()),
            (Line::Role(name), _) => {
                role = Some(draft.role(&name)?);
                holders = role.map(Holders::only);
                option = String::new();
            }
            (Line::Option(name) | Line::Heading(name), _) => {
                draft.add_option(&name);
                option = name;
            }
            (Line::Prose(text), Some(role)) => {
                let briefing = &mut draft.roles[role].briefing;
                briefing.extend([if briefing.is_empty() { "" } else { " " }, &text]);
                is_fresh = true;
            }
            (Line::Fact(text) | Line::Prose(text), _) => {
                add(&mut draft, DraftFact { text, option: option.clone(), lean: None, weight: None, holders })
            }
        }
    }
    draft.read_options_from_texts();
    let stated = aside.iter().filter_map(|line| line.split_once(':')).find(|(label, _)| is_answer(label));
    draft.correct = stated.map(|(_, name)| name.trim_matches([' ', '.', '*', ')', ']']).to_owned()).unwrap_or_default();
    notes.extend(aside.iter().map(|line| t!("exercise.for-teacher", line = excerpt(line, 100))));
    Ok(draft)
}

/// The lines for students, and those that are marked as the answer or as the teacher's notes.
fn without_teachers_part(text: &str) -> (Vec<Line>, Vec<String>) {
    let mut lines = Vec::new();
    let mut aside = Vec::new();
    let mut is_under_heading = false;
    for text in text.split(['\n', '\r']).map(clean).filter(|line| !line.is_empty()) {
        let line = classify(text.clone());
        let (label, rest) = text.split_once(':').unwrap_or((&text, ""));
        let is_marked = !matches!(line, Line::Fact(_)) && (is_answer(label) || is_note(label));
        is_under_heading = if is_marked {
            is_under_heading || !rest.contains(char::is_alphanumeric)
        } else {
            is_under_heading && !matches!(line, Line::Shared | Line::Role(_))
        };
        let gives_it_away = matches!(line, Line::Prose(_)) && is_verdict(&text);
        if is_marked || is_under_heading || gives_it_away { aside.push(text) } else { lines.push(line) }
    }
    (lines, aside)
}

fn is_answer(label: &str) -> bool {
    let label = label.trim_matches(['#', '*', ' ', '(', '[']).to_lowercase();
    ANSWER.split('|').any(|known| known == label.trim_start_matches("the "))
}

/// "Teacher's notes" and "For the instructor". A plain "Teacher" or "Teacher only" may be a role.
fn is_note(label: &str) -> bool {
    let words: Vec<&str> = label
        .split(|mark: char| !mark.is_alphabetic())
        .filter(|word| word.chars().count() > 1 && !is(word, "only только"))
        .collect();
    let count = |known: &str| words.iter().filter(|word| is(word, known)).count();
    (count(TEACHER) == 1 && count(NOTE) > 0 && count(NOTE) + 1 == words.len())
        || (count(AFTERWARDS), words.len()) == (1, 1)
}

/// "The best candidate is Boris."
fn is_verdict(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().skip_while(|word| is(word, "the")).collect();
    words.len() <= LONGEST_VERDICT_WORDS
        && words.first().is_some_and(|first| is(first, VERDICTS))
        && words.get(2).is_some_and(|third| is(third, "is — – -"))
}

fn is(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| known == word.to_lowercase())
}

/// What stands above the first list: a title, a story, and the question.
fn preamble(lines: &[Line]) -> Draft {
    let mut draft = Draft::default();
    let mut story = Vec::new();
    for (position, line) in lines.iter().enumerate() {
        match line {
            Line::Heading(text) if position == 0 => draft.title = text.clone(),
            Line::Prose(text) if text.ends_with('?') && draft.task.is_empty() => draft.task = text.clone(),
            Line::Prose(text) | Line::Heading(text) => story.push(text.as_str()),
            _ => {}
        }
    }
    Draft { story: story.join("\n"), ..draft }
}

/// The same fact on several roles' sheets is one fact with several holders.
fn add(draft: &mut Draft, fact: DraftFact) {
    let mut earlier = draft.facts.iter_mut().take(*FACTS.end());
    match earlier.find(|other| other.text == fact.text && other.option == fact.option && other.holders != fact.holders)
    {
        Some(same) => {
            let more = fact.holders.unwrap_or_default().agents();
            same.holders = Some(more.fold(same.holders.unwrap_or_default(), Holders::with));
        }
        None => draft.facts.push(fact),
    }
}

fn classify(line: String) -> Line {
    let unnumbered = line.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let after_number =
        unnumbered.strip_prefix(['.', ')']).filter(|rest| unnumbered != line && rest.starts_with(char::is_whitespace));
    let after_dash = line.strip_prefix(['-', '*', '–', '—', 'o']).filter(|rest| rest.starts_with(char::is_whitespace));
    if let Some(text) = line.strip_prefix(['•', '·', '▪', '◦', '●', '\u{f0b7}']).or(after_dash).or(after_number)
    {
        return Line::Fact(text.trim().to_owned());
    }
    let words: Vec<&str> =
        line.split_whitespace().map(|word| word.trim_matches([':', '#', '*', '(', ')', '–', '—', '-'])).collect();
    let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
    let own: Vec<&str> = words.iter().copied().filter(|word| !is(word, FILLER) && !is(word, PRIVATE)).collect();
    let is_possessive = own.last().is_some_and(|last| last.ends_with("'s") || last.ends_with("’s"));
    let is_sheet = matches!(words[..], [first, second, ..] if is(first, SHEET) && !is(second, ABOUT));
    match words.split_first() {
        None => Line::Prose(line),
        _ if line.ends_with(['.', '?', '!']) || words.len() > LONGEST_HEADING_WORDS => Line::Prose(line),
        Some((first, name)) if is(first, OPTION) && !name.is_empty() => {
            // "Candidate A" is all the name that it has.
            Line::Option(if name.concat().chars().count() > 1 { name.join(" ") } else { words.join(" ") })
        }
        _ if !own.is_empty() && own.iter().all(|word| is(word, SHARED)) => Line::Shared,
        _ if !own.is_empty() && (is_possessive || is_sheet || words.iter().any(|word| is(word, PRIVATE))) => {
            let start = words.iter().position(|word| own.contains(word));
            let end = words.iter().rposition(|word| own.contains(word));
            let name = words[start.unwrap_or(0)..=end.unwrap_or(0)].join(" ");
            Line::Role(name.trim_end_matches("'s").trim_end_matches("’s").to_owned())
        }
        _ => Line::Heading(words.join(" ")),
    }
}
