//! An exercise with a fact on each row. Its holders are named in one column, or ticked in a column for each role.

use engine::{Holders, Role, same_name};
use llm::shorten::excerpt;

use super::draft::{Draft, DraftFact, Lean};
use crate::{
    shared::files::{Row, clean},
    t,
    templates::{
        import::{
            HEADER_SEARCH_ROWS,
            cells::{self, Held},
        },
        template_table::split,
    },
};

/// Each column's name here, and then its other spellings.
const COLUMNS: [&str; 17] = [
    "fact|facts|attribute|attributes|information|item|clue|statement|text|факт|факты|сведение|признак|улика",
    "option|candidate|suspect|alternative|applicant|about|вариант|кандидат|подозреваемый",
    "stance|+/-|+/−|+ / -|±|valence|sign|direction|for/against|знак|за/против",
    "holders|holder|who|held by|known by|known to|кто знает|у кого",
    "role|roles|роль",
    "relevant",
    "weight|вес",
    "unchecked",
    "task|question|задача|вопрос",
    "options|варианты",
    "correct|answer|ответ",
    "decoy",
    "title|название",
    "story|история",
    "agents",
    "labels",
    "template",
];

fn column_name(cell: &str) -> Option<&'static str> {
    let name = clean(cell).to_lowercase();
    COLUMNS.iter().find(|spellings| spellings.split('|').any(|known| known == name))?.split('|').next()
}

fn is_header(cells: &[String]) -> bool {
    cells.len() > 1 && cells.iter().any(|cell| column_name(cell) == Some("fact"))
}

pub(crate) fn has_header(rows: &mut dyn Iterator<Item = Row>) -> bool {
    rows.take(HEADER_SEARCH_ROWS).any(|(_, cells)| is_header(&cells))
}

struct Sheet<'a> {
    header: &'a [String],
    names: Vec<Option<&'static str>>,
    rows: &'a [Row],
}

impl Sheet<'_> {
    fn cell(&self, (_, cells): &Row, name: &str) -> String {
        at(cells, self.names.iter().position(|own| *own == Some(name)).unwrap_or(usize::MAX))
    }

    fn first(&self, name: &str) -> String {
        self.rows.iter().map(|row| self.cell(row, name)).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    /// One column of pluses and minuses is the stance, whatever it is called. Several are roles' ticks.
    fn find_stance(&mut self) {
        let has_only_signs = |&column: &usize| {
            let cells: Vec<String> = self.rows.iter().map(|(_, cells)| at(cells, column)).collect();
            self.names[column].is_none()
                && cells.iter().any(|cell| cell == "-")
                && cells.iter().all(|cell| ["+", "-", ""].contains(&cell.as_str()))
        };
        let columns: Vec<usize> = (0..self.names.len()).filter(has_only_signs).collect();
        if let ([only], false) = (&columns[..], self.names.contains(&Some("stance"))) {
            self.names[*only] = Some("stance");
        }
    }

    /// The columns that have a name of their own, and only ticks and blanks under it.
    fn role_columns(&self, notes: &mut Vec<String>) -> Vec<usize> {
        let mut others: Vec<usize> = (0..self.names.len())
            .filter(|&column| self.names[column].is_none() && !at(self.header, column).is_empty())
            .collect();
        others.retain(|&column| {
            let ticks = self.rows.iter().map(|(_, cells)| tick(&at(cells, column))).collect::<Option<Vec<_>>>();
            let is_role = ticks.is_some_and(|ticks| ticks.contains(&true)) && !self.names.contains(&Some("holders"));
            notes.extend((!is_role).then(|| t!("table.extra-column", column = excerpt(&at(self.header, column), 40))));
            is_role
        });
        others
    }
}

fn at(cells: &[String], column: usize) -> String {
    cells.get(column).map(|cell| clean(cell)).unwrap_or_default()
}

fn tick(cell: &str) -> Option<bool> {
    match cell {
        "" | "–" | "—" => Some(false),
        "✓" | "✔" | "✔️" | "√" | "•" | "×" | "*" | "х" | "Х" => Some(true),
        _ => cells::yes_or_no(cell),
    }
}

pub(crate) fn read(rows: &[Row], notes: &mut Vec<String>) -> Result<Draft, String> {
    let top = rows.iter().position(|(_, cells)| is_header(cells)).ok_or_else(|| t!("exercise.no-facts"))?;
    let above =
        |(number, cells): &Row| t!("table.above-header", row = number, text = excerpt(cells.join(" ").trim(), 60));
    notes.extend(rows[..top].iter().map(above));
    let names = rows[top].1.iter().map(|cell| column_name(cell)).collect();
    let mut sheet = Sheet { header: &rows[top].1, names, rows: &rows[top + 1..] };
    let [title, story, task, correct, decoy] =
        ["title", "story", "task", "correct", "decoy"].map(|name| sheet.first(name));
    let is_another = |row: &Row| !["", task.as_str()].contains(&sheet.cell(row, "task").as_str());
    if let Some(end) = sheet.rows.iter().position(is_another) {
        notes.push(t!("exercise.first-only"));
        sheet.rows = &sheet.rows[..end];
    }
    sheet.find_stance();
    let model_labelled = sheet.first("labels") == "model";
    let mut draft = Draft { title, story, task, correct, decoy, model_labelled, ..Draft::default() };
    split(&sheet.first("options")).iter().for_each(|option| draft.add_option(option));
    let ticks = sheet.role_columns(notes);
    let is_listed = !draft.options.is_empty();
    let roles = ticks.iter().map(|&column| draft.role(&at(sheet.header, column))).collect::<Result<Vec<_>, _>>()?;

    let mut option = String::new();
    let mut effects = Vec::new();
    for row in sheet.rows {
        // In a grid, an option is written once, beside the first of its facts.
        option = Some(sheet.cell(row, "option")).filter(|own| !own.is_empty() || is_listed).unwrap_or(option);
        if !is_listed {
            draft.add_option(&option);
        }
        let text = sheet.cell(row, "fact");
        let role = sheet.cell(row, "role");
        if text.is_empty() {
            notes.extend(sheet.cell(row, "option").is_empty().then(|| t!("exercise.no-fact-in-row", row = row.0)));
            continue;
        }
        let ticked = ticks.iter().zip(&roles).filter(|(column, _)| tick(&at(&row.1, **column)) == Some(true));
        let ticked = ticked.fold(Holders::NOBODY, |holders, (_, &role)| holders.with(role));
        let holders = match sheet.cell(row, "holders") {
            _ if !ticks.is_empty() => Some(ticked).filter(|&ticked| ticked != Holders::NOBODY),
            named if named.is_empty() && cells::role(&role).is_none() => holders(&role, &mut draft)?,
            named => holders(&named, &mut draft)?,
        };
        let lean = lean(&sheet.cell(row, "stance"), &sheet.cell(row, "relevant"));
        // The teacher is asked again about a label that nobody has checked.
        let is_checked = cells::yes_or_no(&sheet.cell(row, "unchecked")) != Some(true);
        let lean = lean.filter(|_| is_checked);
        let weight = weight(&sheet.cell(row, "weight"), row.0)?;
        draft.facts.push(DraftFact { text, option: option.clone(), lean, weight, holders });
        effects.push(cells::role(&role).filter(|_| is_checked));
    }
    draft.read_options_from_texts();
    lean_by_effect(&mut draft, &effects);
    draft.make_room_for_holders(cells::whole_number(&sheet.first("agents")).unwrap_or(0));
    Ok(draft)
}

fn lean(stance: &str, relevant: &str) -> Option<Lean> {
    let is_neutral = ["0", "neutral", "neither", "нейтрально"].contains(&stance.to_lowercase().as_str());
    if is_neutral || cells::yes_or_no(relevant) == Some(false) {
        Some(Lean::Neither)
    } else {
        cells::stance(stance).map(Lean::from)
    }
}

fn weight(cell: &str, row: usize) -> Result<Option<u8>, String> {
    if cell.is_empty() {
        return Ok(None);
    }
    let wrong =
        || t!("table.wrong", row = row, column = "weight", found = excerpt(cell, 60), expected = t!("table.weight"));
    cells::weight(cell).map(Some).ok_or_else(wrong)
}

/// "Support" and "decoy" give a fact's stance, once its option and the answer are known.
fn lean_by_effect(draft: &mut Draft, effects: &[Option<Role>]) {
    for (fact, effect) in draft.facts.iter_mut().zip(effects).filter(|(fact, _)| fact.lean.is_none()) {
        fact.lean = match effect {
            Some(Role::Irrelevant | Role::Background) => Some(Lean::Neither),
            Some(role) if !fact.option.is_empty() && !draft.correct.is_empty() => {
                let is_for = (*role == Role::Support) == same_name(&fact.option, &draft.correct);
                Some(if is_for { Lean::For } else { Lean::Against })
            }
            _ => None,
        };
    }
}

/// Numbers, or the names of roles. Figures that could mean several things are left to the teacher.
fn holders(cell: &str, draft: &mut Draft) -> Result<Option<Holders>, String> {
    match cells::holders(cell) {
        Some(Held::ByAll) => Ok(Some(Draft::everyone())),
        Some(Held::By(holders)) => Ok(Some(holders)),
        None if !cell.contains(char::is_alphabetic) => Ok(None),
        None => {
            let mut names = cell.split([',', ';', '|', '+', '\n']).filter(|name| !name.trim().is_empty());
            names.try_fold(Holders::NOBODY, |holders, name| Ok(holders.with(draft.role(name)?))).map(Some)
        }
    }
}
