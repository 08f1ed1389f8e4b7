//! Delimited text as a list of records, whatever its columns are called.

use serde_json::Value;

use crate::{
    shared::files::{Row, Rows, choose_delimiter, clean},
    t,
};

/// A spreadsheet may have a title above its headings.
const ROWS_SEARCHED: usize = 5;
const LONGEST_HEADING: usize = 40;

/// An object for each row, or none if the text is no table.
///
/// It is one if an early row has two headings that are expected, or else if its rows make a grid.
pub fn table_in(text: &str, is_expected: impl Fn(&str) -> bool) -> Option<Result<Value, String>> {
    let is_header = |(_, cells): &Row| cells.iter().filter(|cell| is_expected(&clean(cell))).count() > 1;
    let take_header = |rows: &mut Rows| rows.take(ROWS_SEARCHED).flatten().find(is_header);
    if let Some(delimiter) = choose_delimiter(|delimiter| take_header(&mut Rows::new(text, delimiter)).is_some()) {
        let mut rows = Rows::new(text, delimiter);
        let (_, headings) = take_header(&mut rows)?;
        return Some(records(&headings, rows));
    }
    let delimiter = choose_delimiter(|delimiter| grid(text, delimiter).is_some())?;
    let rows = grid(text, delimiter)?;
    let (_, first) = rows.first()?.clone();
    let rows = rows.into_iter().map(Ok);
    Some(if are_headings(&first) {
        records(&first, rows.skip(1))
    } else {
        records(&vec![String::new(); first.len()], rows)
    })
}

fn is_heading(cell: &str) -> bool {
    cell.chars().count() <= LONGEST_HEADING && !cell.contains([':', '：']) && !cell.trim().ends_with(['.', '!'])
}

fn are_headings(cells: &[String]) -> bool {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 1 && cells.iter().all(|cell| is_heading(cell))
}

/// Rows of one width, without any title above them. Lines of prose can each have one comma too, so the first row
/// must open plainly, and hold a heading or a name.
fn grid(text: &str, delimiter: u8) -> Option<Vec<Row>> {
    let (_, below_title) = Rows::new(text, delimiter).take(ROWS_SEARCHED).flatten().last()?;
    let width = Some(below_title.len()).filter(|&width| width > 1)?;
    let mut rows: Vec<Row> = Rows::new(text, delimiter).collect::<Result<_, _>>().ok()?;
    let filled = |(_, cells): &Row| cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    let fullest = rows.iter().map(filled).max()?.min(width);
    // The heading of a column of row numbers is often empty.
    let is_full =
        |(_, cells): &Row| cells.len() == width && cells[1..fullest].iter().all(|cell| !cell.trim().is_empty());
    let start = rows.iter().take(ROWS_SEARCHED).position(is_full)?;
    let rows = rows.split_off(start);
    let (_, first) = &rows[0];
    let has_name = first.iter().any(|cell| is_heading(cell) && cell.contains(char::is_alphabetic));
    let is_long_enough = if start == 0 { rows.len() > 1 } else { rows.len() > 2 && are_headings(first) };
    let is_even = rows.iter().all(|(_, cells)| cells.len() == width);
    (is_even && is_long_enough && has_name && is_heading(&first[0])).then_some(rows)
}

fn records(headings: &[String], rows: impl Iterator<Item = Result<Row, String>>) -> Result<Value, String> {
    let mut names: Vec<String> = Vec::new();
    for (position, heading) in headings.iter().map(|heading| clean(heading)).enumerate() {
        let is_usable = !heading.is_empty() && !names.contains(&heading);
        names.push(if is_usable { heading } else { (position + 1).to_string() });
    }
    let mut records = Vec::new();
    for row in rows {
        let (number, cells) = row?;
        if cells.iter().skip(names.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(t!("table.overflow", row = number, column = names.len() + 1));
        }
        if cells != headings {
            let filled = names.iter().cloned().zip(cells.iter().map(|cell| clean(cell)));
            records.push(filled.filter(|(_, cell)| !cell.is_empty()).collect::<Value>());
        }
    }
    Ok(records.into())
}
