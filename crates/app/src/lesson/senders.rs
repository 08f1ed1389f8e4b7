//! Who handed in each receipt: the places in a pasted text where names may be, of which the teacher chooses one.

use crate::{
    shared::{
        choosing::{
            Answer, Menu,
            names::{self, ListColumn, tidy},
        },
        code::{self, Found},
        files::{Rows, choose_delimiter},
    },
    t,
};

const MOST_LABELS: usize = 10;
/// How many rows with no code may lie between two that have one.
const ROWS_BETWEEN: usize = 200;

/// The menu of places, and a name for each code that was found, which may be empty.
pub(super) fn choose(text: &str, found: &[Found], answer: &Answer) -> (Menu, Vec<String>) {
    let text = code::plain(text);
    let column = |heading: String, cell: &dyn Fn(&Found) -> String| ListColumn {
        heading,
        cells: found.iter().map(cell).collect(),
    };
    let beside = column(t!("homework.beside"), &|found| found.surroundings.sender());
    let delimiter = choose_delimiter(|delimiter| form_columns(&text, delimiter, found).is_some());
    if let Some(mut columns) = delimiter.and_then(|delimiter| form_columns(&text, delimiter, found)) {
        columns.push(beside);
        return names::choose(&columns, answer);
    }
    let mut columns = vec![beside, column(t!("homework.above"), &|found| tidy(&found.surroundings.line_above()))];
    let mut labels: Vec<&str> = Vec::new();
    for (label, _) in found.iter().take(2).flat_map(|found| found.surroundings.labelled()) {
        if !labels.contains(&label) && labels.len() < MOST_LABELS {
            labels.push(label);
        }
    }
    for label in labels {
        let value =
            |found: &Found| found.surroundings.labelled().find(|(own, _)| *own == label).map(|(_, value)| tidy(value));
        if 2 * found.iter().filter_map(value).count() > found.len() {
            columns.push(column(label.to_owned(), &|found| value(found).unwrap_or_default()));
        }
    }
    names::choose(&columns, answer)
}

/// The columns of a form's responses, if most codes are in its rows. Any other code has its sender in every column.
fn form_columns(text: &str, delimiter: u8, found: &[Found]) -> Option<Vec<ListColumn>> {
    let rows: Vec<Vec<String>> = Rows::new(text, delimiter).map_while(Result::ok).map(|(_, cells)| cells).collect();
    let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
    let has = |row: &[String], found: &Found| row.iter().any(|cell| cell.contains(&found.text));
    let first = rows.iter().position(|row| found.iter().take(1).any(|found| has(row, found)))?;
    let width = rows[first].len();
    let header = rows[..first].iter().rfind(|row| row.len() == width).map_or(&[][..], Vec::as_slice);
    // A chat's line can have a comma or a tab, but then its code is in a message.
    let is_response = |row: &[String], found: &Found| {
        let is_own_cell = row.iter().any(|cell| cell.contains(&found.text) && !cell.contains(": "));
        is_own_cell && (filled(row) > 1 || (filled(header) > 1 && row.len() == width))
    };
    let mut next = first;
    let mut in_rows = 0;
    let mut people = Vec::new();
    for found in found {
        // The next row comes first, since two students may have one code. A row may also have two codes.
        let at = (next..rows.len()).take(ROWS_BETWEEN).chain(next.checked_sub(1)).find(|&at| has(&rows[at], found));
        next = at.map_or(next, |at| at + 1);
        people.push(match at.map(|at| &rows[at]).filter(|row| is_response(row, found)) {
            Some(row) => {
                in_rows += 1;
                row.iter().map(|cell| if cell.contains(&found.text) { String::new() } else { cell.clone() }).collect()
            }
            None => vec![found.surroundings.sender(); width],
        });
    }
    let people: Vec<&[String]> = people.iter().map(Vec::as_slice).collect();
    (2 * in_rows > found.len()).then(|| ListColumn::all_in(header, &people))
}
