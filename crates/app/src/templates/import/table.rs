//! Templates from the rows of a table. Every problem names its row and column.

use std::collections::HashMap;

use engine::{AGENTS, Fact, Holders, Label, MAX_FACT_CHARACTERS, Pace, Role, Stance, Template, same_name};
use llm::{reading::names::named_options, shorten::excerpt};

use super::{
    cells::{self, Held},
    outcome::{Import, MAX_TEMPLATES, MAX_UNKNOWN_NAMES},
};
use crate::{
    shared::{
        files::{Problems, Row, clean},
        text::{Sentence, number::grouped},
    },
    t,
    templates::{
        template_file::{agents_up_to, slug},
        template_table::{COLUMNS, split, split_with_gaps},
    },
};

pub const HEADER_SEARCH_ROWS: usize = 50;
const TEMPLATE_COLUMNS: [&str; 10] =
    ["template", "task", "options", "correct", "decoy", "title", "criteria", "agents", "labels", "names"];

/// A role is read, but never written, since it follows from the label.
fn known_columns() -> impl Iterator<Item = &'static str> {
    COLUMNS.split(',').chain(["role"])
}

fn column_name(cell: &str) -> Option<&'static str> {
    let name = clean(cell).to_lowercase();
    known_columns().find(|known| *known == name)
}

pub(crate) fn has_header(rows: &mut dyn Iterator<Item = Row>) -> bool {
    rows.take(HEADER_SEARCH_ROWS).any(|(_, cells)| is_header(&cells))
}

fn is_header(cells: &[String]) -> bool {
    let names: Vec<&str> = cells.iter().filter_map(|cell| column_name(cell)).collect();
    names.len() > 2 || (names.len() == 2 && names.contains(&"fact"))
}

/// A cell that is not empty, in a column that we know.
struct Cell {
    row: usize,
    column: &'static str,
    text: String,
}

/// The cells of one template, or of one fact.
#[derive(Default)]
struct Cells(Vec<Cell>);

impl Cell {
    fn wrong(&self, expected: &str) -> String {
        t!("table.wrong", row = self.row, column = self.column, found = excerpt(&self.text, 60), expected = expected)
    }
}

impl Cells {
    fn get(&self, column: &str) -> Option<&Cell> {
        self.0.iter().find(|cell| cell.column == column)
    }

    fn text(&self, column: &str) -> &str {
        self.get(column).map_or("", |cell| &cell.text)
    }

    /// A cell that is filled but cannot be read is a problem; an empty one is not.
    fn read<T>(
        &self,
        column: &str,
        read: &dyn Fn(&str) -> Option<T>,
        expected: &str,
        problems: &mut Problems,
    ) -> Option<T> {
        let cell = self.get(column)?;
        let value = read(&cell.text);
        if value.is_none() {
            problems.push(cell.wrong(expected));
        }
        value
    }
}

#[derive(Default)]
struct Draft {
    first_row: usize,
    own: Cells,
    facts: Vec<Cells>,
    problems: Problems,
}

pub(crate) async fn read(rows: &mut dyn Iterator<Item = Result<Row, String>>, pace: &dyn Pace) -> Import {
    let mut import = Import::default();
    match drafts(rows, &mut import, pace).await {
        Ok(drafts) if drafts.is_empty() => return Import::refused(t!("import.empty")),
        Ok(drafts) if drafts.len() > MAX_TEMPLATES => return Import::too_many(),
        Ok(drafts) => {
            for draft in drafts {
                pace.yield_now(1.0).await;
                match draft.finish(&mut import.notes) {
                    Ok(template) => import.templates.push(template),
                    Err(problems) => import.problems.extend(problems),
                }
            }
        }
        Err(problems) => import.problems = problems,
    }
    import
}

/// Finds the header, and gives the name of each column.
fn columns(
    rows: &mut dyn Iterator<Item = Result<Row, String>>,
    notes: &mut Vec<String>,
) -> Result<Vec<Option<&'static str>>, Problems> {
    for row in rows {
        let (number, cells) = row.map_err(|problem| vec![problem])?;
        if !is_header(&cells) {
            notes.push(t!("table.above-header", row = number, text = excerpt(cells.join(" ").trim(), 60)));
            continue;
        }
        let names: Vec<Option<&str>> = cells.iter().map(|cell| column_name(cell)).collect();
        let unknown = cells.iter().zip(&names).filter(|(cell, name)| name.is_none() && !cell.trim().is_empty());
        for (cell, _) in unknown.take(MAX_UNKNOWN_NAMES) {
            notes.push(t!("table.extra-column", column = excerpt(cell.trim(), 40)));
        }
        let check = |column: &str| match names.iter().filter(|name| **name == Some(column)).count() {
            0 if ["task", "options", "correct", "fact"].contains(&column) => {
                Some(t!("table.no-column", row = number, column = column))
            }
            0 | 1 => None,
            _ => Some(t!("table.column-twice", row = number, column = column)),
        };
        let problems: Problems = known_columns().filter_map(check).collect();
        return if problems.is_empty() { Ok(names) } else { Err(problems) };
    }
    Err(vec![t!("table.no-header")])
}

/// Sorts the rows into templates. A row that names none belongs with the row above.
async fn drafts(
    rows: &mut dyn Iterator<Item = Result<Row, String>>,
    import: &mut Import,
    pace: &dyn Pace,
) -> Result<Vec<Draft>, Problems> {
    let notes = &mut import.notes;
    let columns = columns(rows, notes)?;
    import.gives_weights = columns.contains(&Some("weight"));
    let naming_column = if columns.contains(&Some("template")) { "template" } else { "task" };
    let mut drafts = Vec::new();
    let mut by_name = HashMap::new();
    let mut current = 0;
    for row in rows {
        let (row, texts) = row.map_err(|problem| vec![problem])?;
        if row % 64 == 0 {
            pace.yield_now(0.0).await;
        }
        let overflow = texts.iter().enumerate().skip(columns.len()).find(|(_, text)| !text.trim().is_empty());
        let named = columns
            .iter()
            .zip(&texts)
            .filter_map(|(column, text)| Some(Cell { row, column: (*column)?, text: clean(text) }));
        let cells = Cells(named.filter(|cell| !cell.text.is_empty()).collect());
        if cells.0.iter().all(|cell| cell.text.eq_ignore_ascii_case(cell.column)) {
            notes.push(t!("table.skipped-row", row = row));
            continue;
        }
        if cells.get(naming_column).is_some() || drafts.is_empty() {
            current = *by_name.entry(cells.text(naming_column).to_lowercase()).or_insert(drafts.len());
        }
        if current == drafts.len() {
            drafts.push(Draft { first_row: row, ..Draft::default() });
        }
        if let Some((column, _)) = overflow {
            drafts[current].problems.push(t!("table.overflow", row = row, column = column + 1));
        }
        drafts[current].add(cells);
        if drafts.len() > MAX_TEMPLATES {
            break;
        }
    }
    Ok(drafts)
}

impl Draft {
    fn add(&mut self, cells: Cells) {
        let mut fact = Cells::default();
        for cell in cells.0 {
            if !TEMPLATE_COLUMNS.contains(&cell.column) {
                fact.0.push(cell);
                continue;
            }
            match self.own.get(cell.column) {
                None => self.own.0.push(cell),
                Some(first) if same_name(&split(&first.text).concat(), &split(&cell.text).concat()) => {}
                Some(first) => {
                    self.problems.push(t!("table.conflict", row = cell.row, column = cell.column, first = first.row))
                }
            }
        }
        match fact.0.first() {
            Some(cell) if fact.get("fact").is_none() => {
                self.problems.push(t!("table.empty", row = cell.row, column = "fact"))
            }
            Some(_) => self.facts.push(fact),
            None => {}
        }
    }

    fn finish(self, notes: &mut Vec<String>) -> Result<Template, Problems> {
        let Self { first_row, own, facts, mut problems } = self;
        let unfilled = ["task", "options", "correct"].into_iter().filter(|column| own.get(column).is_none());
        problems.extend(unfilled.map(|column| t!("table.empty", row = first_row, column = column)));
        let options = own.read(
            "options",
            &|cell| Some(split(cell)).filter(|options| options.len() > 1),
            &t!("table.options"),
            &mut problems,
        );
        let Some(options) = options else { return Err(problems) };

        let an_option = t!("file.an-option", options = excerpt(&options.join(", "), 120));
        let option = |cell: &str| cells::option(cell, &options);
        let agents = |cell: &str| cells::whole_number(cell).filter(|agents| AGENTS.contains(agents));
        let agents = own.read(
            "agents",
            &agents,
            &t!("link.whole-number", least = AGENTS.start(), most = AGENTS.end()),
            &mut problems,
        );
        let held = facts.iter().filter_map(|fact| cells::holders(fact.text("holders")));
        let some_holders = t!("table.holders", agents = agents.unwrap_or(*AGENTS.end()));
        let agents = agents.unwrap_or_else(|| agents_up_to(held.map(highest_holder).max().unwrap_or(0)));
        let holders = |cell: &str| match cells::holders(cell).filter(|&held| highest_holder(held) <= agents)? {
            Held::ByAll => Some(Holders::everyone(agents)),
            Held::By(holders) => Some(holders),
        };
        let a_text = t!("table.text", limit = grouped(MAX_FACT_CHARACTERS));
        let a_stance = t!("table.stance");
        let a_yes = t!("table.yes-or-no");
        let a_weight = t!("table.weight");
        let fact = |fact: &Cells| Fact {
            text: fact.read("fact", &fact_text, &a_text, &mut problems).unwrap_or_default(),
            label: Label {
                option: fact.read("option", &option, &an_option, &mut problems),
                stance: fact.read("stance", &cells::stance, &a_stance, &mut problems),
                relevant: fact.read("relevant", &cells::yes_or_no, &a_yes, &mut problems),
                weight: fact.read("weight", &cells::weight, &a_weight, &mut problems).unwrap_or(1),
                is_unchecked: fact.read("unchecked", &cells::yes_or_no, &a_yes, &mut problems) == Some(true),
            },
            holders: fact.read("holders", &holders, &some_holders, &mut problems),
        };
        let rows = &facts;
        let facts = facts.iter().map(fact).collect();

        let name = own.get("template").map_or_else(|| excerpt(own.text("task"), 40), |cell| cell.text.clone());
        let mut template = Template {
            id: if own.get("title").is_some() { name.clone() } else { slug(&name) },
            title: own.get("title").map_or(name, |cell| cell.text.clone()),
            task: own.text("task").to_owned(),
            criteria: split(own.text("criteria")),
            correct: own.read("correct", &option, &an_option, &mut problems).unwrap_or(0),
            decoy: own.read("decoy", &option, &an_option, &mut problems),
            names: own.get("names").map(|cell| split_with_gaps(&cell.text)).unwrap_or_default(),
            model_labelled: own.text("labels").eq_ignore_ascii_case("model"),
            options,
            agents,
            facts,
        };
        if problems.is_empty() {
            label_by_role(&mut template, rows, notes);
            note_stances_without_options(&template, rows, notes);
            problems = template
                .problems()
                .iter()
                .map(|problem| t!("table.from-row", row = first_row, problem = problem.sentence()))
                .collect();
        }
        if problems.is_empty() { Ok(template) } else { Err(problems) }
    }
}

/// From 1, or 0 if no agent is named.
fn highest_holder(held: Held) -> usize {
    match held {
        Held::By(holders) => holders.agents().last().map_or(0, |agent| agent + 1),
        Held::ByAll => 0,
    }
}

/// None if it is too long, or if a spreadsheet has made a date or an error of it.
fn fact_text(cell: &str) -> Option<String> {
    let is_spoilt = ["#DATE!", "#VALUE!", "#NAME?"].iter().any(|mark| cell.starts_with(mark));
    if is_spoilt || cell.chars().count() > MAX_FACT_CHARACTERS {
        return None;
    }
    Some(cell.to_owned())
}

/// With the option that a fact is about, its role gives the label. A label that the row spells out stands.
fn label_by_role(template: &mut Template, rows: &[Cells], notes: &mut Vec<String>) {
    let correct = template.correct;
    let options = &template.options;
    for (fact, row) in template.facts.iter_mut().zip(rows) {
        let Some(cell) = row.get("role") else { continue };
        if fact.label.is_known() && !fact.label.is_background() {
            continue;
        }
        let named = || match named_options(&fact.text, options)[..] {
            [only] => Some(only),
            _ => None,
        };
        match (cells::role(&cell.text), fact.label.option.or_else(named)) {
            (Some(Role::Irrelevant), _) => fact.label.relevant = Some(false),
            (Some(Role::Background), _) => fact.label = Label { option: None, relevant: Some(true), ..fact.label },
            (Some(role), Some(option)) => {
                let is_for = (role == Role::Support) == (option == correct);
                let stance = if is_for { Stance::For } else { Stance::Against };
                fact.label = Label { option: Some(option), stance: Some(stance), relevant: Some(true), ..fact.label };
            }
            (Some(_), None) => {
                // It takes a side, so it must not pass for background.
                fact.label.relevant = None;
                notes.push(t!("table.role-without-option", row = cell.row));
            }
            (None, _) => notes.push(cell.wrong(&t!("table.role"))),
        }
    }
}

/// Such a row is background, though its author may only have forgotten the option.
fn note_stances_without_options(template: &Template, rows: &[Cells], notes: &mut Vec<String>) {
    for (fact, row) in template.facts.iter().zip(rows) {
        if let Some(cell) = row.get("stance").filter(|_| fact.label.is_background()) {
            notes.push(t!("table.stance-without-option", row = cell.row));
        }
    }
}
