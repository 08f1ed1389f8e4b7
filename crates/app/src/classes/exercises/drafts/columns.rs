//! Gives a place to each column of a table, and to each name in its column of holders.

use engine::same_name;
use llm::shorten::excerpt;

use super::{
    grid::{Grid, at, column_name},
    place::{Part, Place},
};
use crate::{shared::choosing::Answer, t, templates::import::cells};

const CELLS_SHOWN: usize = 3;
const ANDS: [&str; 4] = [" and ", " и ", "&", "/"];

pub(super) fn field(name: &str) -> Place {
    Place::Column(name.to_owned())
}

/// One for each column, in order.
pub(super) fn column_parts(grid: &Grid, answer: &Answer) -> Vec<Part> {
    let width = grid.width();
    let id = |column: usize| format!("column-{column}");
    let mut known: Vec<Option<Place>> = (0..width).map(|column| Place::chosen(&id(column), answer)).collect();
    for column in 0..width {
        let named = by_name(grid, column).filter(|place| !known.contains(&Some(place.clone())));
        known[column] = known[column].take().or(named);
    }
    let part = |column: usize| {
        let heading = at(&grid.header, column);
        let mut offered = Vec::from(["fact", "option", "stance", "holders"].map(field));
        offered.extend(by_name(grid, column).into_iter().chain([Place::Everyone]));
        offered.extend([Place::role(&heading), Place::Option].into_iter().filter(|_| !heading.is_empty()));
        let place = known[column].clone().unwrap_or_else(|| by_shape(grid, column, &known));
        let mut cells = grid.column(column);
        cells.dedup();
        let start: Vec<String> = cells.iter().take(CELLS_SHOWN).map(|cell| excerpt(cell, 60)).collect();
        let more = if cells.len() > CELLS_SHOWN { " · …" } else { "" };
        let name = if heading.is_empty() { (column + 1).to_string() } else { heading };
        let lines = Vec::from_iter((!cells.is_empty()).then(|| start.join(" · ") + more));
        Part { id: id(column), label: t!("place.column", name = name), lines, place, offered }
    };
    (0..width).map(part).collect()
}

fn by_name(grid: &Grid, column: usize) -> Option<Place> {
    let heading = at(&grid.header, column);
    let cells = grid.column(column);
    let names_everyone = cells.iter().any(|cell| Place::marked_by(cell) == Some(Place::Everyone));
    match column_name(&heading) {
        Some("notes") => Some(Place::Teacher),
        // In our own tables a fact's role is "support" or "decoy".
        Some("role") if 2 * cells.iter().filter_map(|cell| cells::role(cell)).count() < cells.len() => {
            Some(field("holders"))
        }
        Some(name) => Some(field(name)),
        None => (column == 0 && names_everyone).then(|| field("holders")),
    }
}

/// What the other columns leave for this one to be.
fn by_shape(grid: &Grid, column: usize, known: &[Option<Place>]) -> Place {
    let has = |name: &str| known.contains(&Some(field(name)));
    let heading = at(&grid.header, column);
    let cells = grid.column(column);
    let has_only_signs = |&column: &usize| {
        let cells = grid.column(column);
        known[column].is_none()
            && cells.iter().any(|cell| cell == "-")
            && cells.iter().all(|cell| cell == "+" || cell == "-")
    };
    let has_shared_column = known.contains(&Some(Place::Everyone))
        || grid.header.iter().any(|heading| Place::marked_by(heading) == Some(Place::Everyone));
    let holder = holder_named(&heading);
    if cells.is_empty() || heading.is_empty() || column_name(&heading).is_some() || holder == Place::Teacher {
        Place::Teacher
    } else if !has("stance") && (0..known.len()).filter(has_only_signs).eq([column]) {
        // Several such columns would be roles' ticks.
        field("stance")
    } else if has("fact") {
        let is_ticked = are_ticks(&cells) && cells.iter().any(|cell| tick(cell) == Some(true));
        if is_ticked && !has("holders") { holder } else { Place::Teacher }
    } else if has("holders") {
        Place::Option
    } else if has("option") || has_shared_column {
        holder
    } else {
        Place::Teacher
    }
}

fn holder_named(name: &str) -> Place {
    match Place::marked_by(name) {
        Some(place @ (Place::Everyone | Place::Teacher)) => place,
        _ => Place::role(name),
    }
}

pub(super) fn are_ticks(cells: &[String]) -> bool {
    cells.iter().all(|cell| tick(cell).is_some())
}

pub(super) fn tick(cell: &str) -> Option<bool> {
    match cell {
        "" | "–" | "—" => Some(false),
        "✓" | "✔" | "✔️" | "√" | "•" | "×" | "*" | "х" | "Х" => Some(true),
        _ => cells::yes_or_no(cell),
    }
}

/// The names in a column of holders, each with its place.
pub(super) struct HolderNames {
    /// Those that stand alone somewhere, by which "Chef and Waiter" is told from "Health and Safety".
    alone: Vec<String>,
    pub parts: Vec<Part>,
}

impl HolderNames {
    pub(super) fn of(cells: &[String], answer: &Answer) -> Self {
        let named = || cells.iter().filter(|cell| cells::holders(cell).is_none() && cell.contains(char::is_alphabetic));
        let alone = named().flat_map(|cell| between_commas(cell)).map(str::to_owned).collect();
        let mut own = Self { alone, parts: Vec::new() };
        for name in named().flat_map(|cell| own.names_in(cell)).collect::<Vec<_>>() {
            let id = Self::id(name);
            if own.parts.iter().all(|part| part.id != id) {
                let place = Place::chosen(&id, answer).unwrap_or_else(|| holder_named(name));
                let offered = vec![Place::Everyone, Place::role(name)];
                own.parts.push(Part { id, label: t!("place.holder", name = name), lines: Vec::new(), place, offered });
            }
        }
        own
    }

    pub(super) fn places_in(&self, cell: &str) -> Vec<&Place> {
        let part = |name: &str| self.parts.iter().find(|part| part.id == Self::id(name));
        self.names_in(cell).into_iter().filter_map(part).map(|part| &part.place).collect()
    }

    fn id(name: &str) -> String {
        format!("holder-{}", name.to_lowercase())
    }

    fn names_in<'a>(&self, cell: &'a str) -> Vec<&'a str> {
        let is_known = |name: &&str| self.alone.iter().any(|known| same_name(known, name));
        let split = |name: &'a str| {
            let mut splits = ANDS.iter().map(|and| name.split(and).map(str::trim).collect::<Vec<_>>());
            splits.find(|names| names.len() > 1 && names.iter().any(is_known)).unwrap_or(vec![name])
        };
        between_commas(cell).flat_map(split).collect()
    }
}

fn between_commas(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '|', '+', '\n']).map(str::trim).filter(|name| !name.is_empty())
}
