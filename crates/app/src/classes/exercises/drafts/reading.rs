//! What a text gives with the teacher's choices as they stand, and the question that shows those choices.

use engine::{AGENTS, FACTS, Holders};
use llm::shorten::excerpt;

use super::{
    blocks::{Block, blocks_in},
    columns::{HolderNames, column_parts, field},
    draft::{Draft, too_many_roles},
    grid::{Grid, MOST_COLUMNS},
    lists,
    place::{Part, Place, menus},
    table,
};
use crate::{
    shared::{
        choosing::{Answer, Question},
        files::{Content, check_version, json},
        report::Table,
    },
    t,
    templates::{
        import::{from_content, json_problem},
        template_file,
    },
};

/// Each role's sheet may repeat every fact.
const MOST_LINES: usize = 2_000;
const MOST_PARTS: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct DraftReading {
    /// None for our JSON, which says what each part is.
    pub question: Option<Question>,
    /// Other choices may mend a problem here.
    pub draft: Result<Draft, String>,
    /// What was passed over.
    pub notes: Vec<String>,
}

impl DraftReading {
    /// An error is one that no choice can mend.
    pub(super) fn of(text: &str, answer: &Answer) -> Result<Self, String> {
        let mut notes = Vec::new();
        if is_json(text) {
            let draft = within_limits(from_json(text, &mut notes)?)?;
            return Ok(Self { question: None, draft: Ok(draft), notes });
        }
        let is_filled = |line: &&str| line.contains(char::is_alphanumeric);
        if text.lines().filter(is_filled).count() > MOST_LINES {
            return Err(too_long());
        }
        let (parts, draft) = match Grid::find(text)? {
            Some(grid) => with_table(&grid, answer, &mut notes)?,
            None => with_lists(&blocks_in(text), answer)?,
        };
        let draft = draft.map(|mut draft| {
            draft.read_options_from_texts();
            draft
        });
        let preview = draft.as_ref().map(preview).unwrap_or_default();
        let question = Question { prompt: t!("place.ask"), menus: menus(&parts), ticks: None, preview };
        Ok(Self { question: Some(question), draft: draft.and_then(within_limits), notes })
    }
}

type Placed = (Vec<Part>, Result<Draft, String>);

fn with_lists(blocks: &[Block], answer: &Answer) -> Result<Placed, String> {
    if blocks.len() > MOST_PARTS {
        return Err(too_long());
    } else if blocks.len() < 2 && blocks.iter().all(|block| block.items.is_empty()) {
        return Err(t!("exercise.no-facts"));
    }
    let parts = lists::parts(blocks, answer);
    let mut draft = Draft::default();
    let draft = lists::read(&mut draft, blocks, &parts).map(|()| draft);
    Ok((parts, draft))
}

fn with_table(grid: &Grid, answer: &Answer, notes: &mut Vec<String>) -> Result<Placed, String> {
    let mut blocks = blocks_in(&grid.above);
    if grid.width() > MOST_COLUMNS || blocks.len() > MOST_PARTS {
        return Err(too_long());
    }
    let mut around = lists::parts(&blocks, answer);
    let above = around.len();
    if !grid.below.is_empty() {
        let below = Block { prose: grid.below.clone(), ..Block::default() };
        let place = Place::chosen("below", answer).unwrap_or(Place::Teacher);
        around.push(lists::part("below".to_owned(), &below, place));
        blocks.push(below);
    }
    let mut columns = column_parts(grid, answer);
    let of_holders = columns.iter().position(|part| part.place == field("holders"));
    let holders = HolderNames::of(&of_holders.map(|column| grid.column(column)).unwrap_or_default(), answer);
    if holders.parts.len() > MOST_PARTS {
        return Err(too_many_roles());
    }
    let draft = table::read(grid, &columns, &holders, notes)
        .and_then(|mut draft| lists::read(&mut draft, &blocks, &around).map(|()| draft));
    // A column with nothing in it is no question.
    columns.retain(|part| !part.lines.is_empty());
    around.splice(above..above, columns.into_iter().chain(holders.parts));
    Ok((around, draft))
}

/// How many facts each would be given.
fn preview(draft: &Draft) -> Table {
    let held = || draft.facts.iter().filter_map(|fact| fact.holders);
    let is_shared =
        |held: &Holders| *held == Draft::everyone() || (held.count() > 1 && held.count() == draft.roles.len());
    let mut table = Table::new(t!("place.preview"), vec![t!("exercise.holders"), t!("place.facts")]);
    table.add(vec![t!("place.everyone"), held().filter(is_shared).count().to_string()]);
    for (role, own) in draft.roles.iter().enumerate().take(*AGENTS.end()) {
        let count = held().filter(|held| held.contains(role) && !is_shared(held)).count();
        let name = if own.name.is_empty() { t!("exercise.role", number = role + 1) } else { own.name.clone() };
        table.add(vec![name, count.to_string()]);
    }
    table
}

/// A handout may open with "[Course name]".
fn is_json(text: &str) -> bool {
    text.trim_start_matches(|mark: char| mark.is_whitespace() || mark == '[').starts_with('{')
}

fn too_long() -> String {
    t!("exercise.too-long", most = FACTS.end())
}

fn from_json(text: &str, notes: &mut Vec<String>) -> Result<Draft, String> {
    json_problem(text).map_or(Ok(()), Err)?;
    let value = json::parse(text)?;
    if value["facts"].is_array() {
        check_version(&value["version"])?;
        check_weights(&value)?;
        return Ok(Draft::read(&value));
    }
    let import = from_content(&Content::pasted(text));
    let first = import.templates.first().ok_or_else(|| import.problems.join(" "))?;
    notes.extend((import.templates.len() + import.problems.len() > 1).then(|| t!("exercise.first-only")));
    Ok(Draft::read(&template_file::write(first)))
}

/// No question asks for a weight, so one that cannot be read would be lost in silence.
fn check_weights(value: &serde_json::Value) -> Result<(), String> {
    for (fact, number) in json::items(&value["facts"]).iter().zip(1_usize..) {
        let weight = &fact["weight"];
        if !weight.is_null() && template_file::read_weight(weight).is_none() {
            let found = excerpt(&weight.to_string(), 60);
            let wrong = t!("file.wrong", field = "weight", found = found, expected = t!("file.a-weight"));
            return Err([t!("file.in-fact", number = number), wrong].join(" "));
        }
    }
    Ok(())
}

fn within_limits(draft: Draft) -> Result<Draft, String> {
    match (draft.facts.len(), draft.roles.len()) {
        (0, _) => Err(t!("exercise.no-facts")),
        (count, _) if count > *FACTS.end() => {
            Err(t!("template.facts", count = count, least = FACTS.start(), most = FACTS.end()))
        }
        (_, roles) if roles > *AGENTS.end() => Err(too_many_roles()),
        _ => Ok(draft),
    }
}
