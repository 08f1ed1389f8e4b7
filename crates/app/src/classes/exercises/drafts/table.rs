//! The exercise in a table whose columns have their places.
//!
//! A row has one fact, whose holders are named or ticked, or else a fact in the column of each holder or option.

use engine::{Holders, Role, same_name};
use llm::shorten::excerpt;

use super::{
    blocks::without_bullet,
    columns::{HolderNames, are_ticks, field, tick},
    draft::{Draft, DraftFact, Lean},
    grid::{Grid, at},
    place::{Part, Place, option_name},
};
use crate::{
    shared::files::Row,
    t,
    templates::{
        import::cells::{self, Held},
        template_table::split,
    },
};

struct Sheet<'a> {
    grid: &'a Grid,
    columns: &'a [Part],
    names: &'a HolderNames,
    /// The columns that say who holds a row's fact. A holder's other columns have facts of their own.
    ticked: Vec<usize>,
}

pub(super) fn read(
    grid: &Grid,
    columns: &[Part],
    names: &HolderNames,
    notes: &mut Vec<String>,
) -> Result<Draft, String> {
    let ticked = (0..columns.len()).filter(|&column| are_ticks(&grid.column(column))).collect();
    let sheet = Sheet { grid, columns, names, ticked };
    let [title, story, task, correct, decoy] =
        ["title", "story", "task", "correct", "decoy"].map(|name| sheet.first(name));
    let is_another = |row: &Row| !["", task.as_str()].contains(&sheet.cell(row, "task").as_str());
    let end = grid.rows.iter().position(is_another);
    notes.extend(end.map(|_| t!("exercise.first-only")));
    let model_labelled = sheet.first("labels") == "model";
    let mut draft = Draft { title, story, task, correct, decoy, model_labelled, ..Draft::default() };
    split(&sheet.first("options")).iter().for_each(|option| draft.add_option(option));
    let is_listed = !draft.options.is_empty();
    for part in columns {
        holders(&[&part.place], &mut draft)?;
    }

    let mut option = String::new();
    for row in &grid.rows[..end.unwrap_or(grid.rows.len())] {
        // In a grid, an option is written once, beside the first of its facts.
        option = Some(sheet.cell(row, "option")).filter(|own| !own.is_empty() || is_listed).unwrap_or(option);
        if sheet.is_teachers(row) {
            continue;
        }
        let facts = sheet.facts(row, &option, &mut draft)?;
        let is_lost = facts.is_empty() && sheet.cell(row, "option").is_empty();
        notes.extend(is_lost.then(|| t!("exercise.no-fact-in-row", row = row.0)));
        for mut fact in facts {
            if !is_listed {
                draft.add_option(&fact.option);
            }
            sheet.label(&mut fact, row, &draft)?;
            draft.add_fact(fact);
        }
    }
    draft.make_room_for_holders(cells::whole_number(&sheet.first("agents")).unwrap_or(0));
    Ok(draft)
}

impl Sheet<'_> {
    fn cell(&self, (_, cells): &Row, name: &str) -> String {
        let place = field(name);
        at(cells, self.columns.iter().position(|part| part.place == place).unwrap_or(usize::MAX))
    }

    fn first(&self, name: &str) -> String {
        self.grid.rows.iter().map(|row| self.cell(row, name)).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    /// The places of a row's ticks, and of the names in its cell of holders.
    fn held_by(&self, row: &Row) -> Vec<&Place> {
        let is_ticked = |column: &&usize| tick(&at(&row.1, **column)) == Some(true);
        let ticks = self.ticked.iter().filter(is_ticked).map(|&column| &self.columns[column].place);
        let ticks = ticks.filter(|place| matches!(place, Place::Teacher | Place::Everyone | Place::Role(_)));
        ticks.chain(self.names.places_in(&self.cell(row, "holders"))).collect()
    }

    fn is_teachers(&self, row: &Row) -> bool {
        let places = self.held_by(row);
        let has_holders = self.columns.iter().any(|part| matches!(part.place, Place::Everyone | Place::Role(_)));
        let is_named = !self.names.places_in(&self.cell(row, "holders")).is_empty();
        // A column of ticks that is set aside says nothing, unless others beside it are holders.
        (is_named || has_holders) && !places.is_empty() && places.iter().all(|place| **place == Place::Teacher)
    }

    fn facts(&self, row: &Row, option: &str, draft: &mut Draft) -> Result<Vec<DraftFact>, String> {
        let of_row = match cells::holders(&self.cell(row, "holders")) {
            Some(Held::ByAll) => Some(Draft::everyone()),
            Some(Held::By(holders)) => Some(holders),
            None => holders(&self.held_by(row), draft)?,
        };
        let mut facts = Vec::new();
        for (column, Part { place, .. }) in self.columns.iter().enumerate() {
            let cell = at(&row.1, column);
            let (texts, option, holders) = match place {
                _ if cell.is_empty() => continue,
                Place::Column(name) if name == "fact" => (vec![cell], option.to_owned(), of_row),
                Place::Option => (listed(&cell), option_name(&at(&self.grid.header, column)), of_row),
                Place::Everyone | Place::Role(_) if !self.ticked.contains(&column) => {
                    (listed(&cell), option.to_owned(), holders(&[place], draft)?)
                }
                _ => continue,
            };
            let fact = |text| DraftFact { text, option: option.clone(), holders, ..DraftFact::default() };
            facts.extend(texts.into_iter().map(fact));
        }
        Ok(facts)
    }

    fn label(&self, fact: &mut DraftFact, row: &Row, draft: &Draft) -> Result<(), String> {
        fact.weight = weight(&self.cell(row, "weight"), row.0)?;
        fact.read_option(&draft.options);
        // A label that nobody has checked is not taken.
        if cells::yes_or_no(&self.cell(row, "unchecked")) != Some(true) {
            let by_role = || lean_by_role(cells::role(&self.cell(row, "role"))?, &fact.option, &draft.correct);
            fact.lean = lean(&self.cell(row, "stance"), &self.cell(row, "relevant")).or_else(by_role);
        }
        Ok(())
    }
}

/// A cell may have a fact on each line, unless the line goes on with a sentence. A dash alone is none.
fn listed(cell: &str) -> Vec<String> {
    let mut facts: Vec<String> = Vec::new();
    for line in cell.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric)) {
        let is_open = |last: &&mut String| !last.starts_with(char::is_lowercase) && !last.ends_with('.');
        match (without_bullet(line), facts.last_mut().filter(is_open)) {
            (None, Some(last)) if line.starts_with(char::is_lowercase) => last.extend([" ", line]),
            (item, _) => facts.push(item.unwrap_or(line).to_owned()),
        }
    }
    facts
}

/// None if no place is a holder's, and then the teacher is asked.
fn holders(places: &[&Place], draft: &mut Draft) -> Result<Option<Holders>, String> {
    let mut holders = Holders::NOBODY;
    for place in places {
        match place {
            Place::Everyone => holders = Draft::everyone(),
            Place::Role(name) => holders = holders.with(draft.role(name)?),
            _ => {}
        }
    }
    Ok(Some(holders).filter(|&holders| holders != Holders::NOBODY))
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

/// "Support" and "decoy" give a fact's stance, if its option and the answer are known.
fn lean_by_role(role: Role, option: &str, correct: &str) -> Option<Lean> {
    match role {
        Role::Irrelevant | Role::Background => Some(Lean::Neither),
        _ if option.is_empty() || correct.is_empty() => None,
        _ if (role == Role::Support) == same_name(option, correct) => Some(Lean::For),
        _ => Some(Lean::Against),
    }
}
