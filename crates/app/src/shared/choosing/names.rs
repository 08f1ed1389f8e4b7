//! Which column has people's names. The likeliest is only suggested, and the names that it gives are shown.

use std::{cmp::Reverse, collections::BTreeSet};

use llm::{reading::names::spaced_words, shorten::excerpt};

use super::question::{Answer, Menu};
use crate::{shared::files::clean, t};

pub const NAMES: &str = "names";

const NAME_WORDS: &str = "name names firstname lastname surname student students participant participants from \
    имя фамилия фио студент студенты ученик ученики участник от";
const FIRST: &str = "first firstname given forename имя";
const LAST: &str = "last lastname surname family фамилия";
const MOST_COLUMNS: usize = 100;

#[derive(Clone, Debug)]
pub struct ListColumn {
    /// Empty if it has none.
    pub heading: String,
    /// One for each person.
    pub cells: Vec<String>,
}

impl ListColumn {
    pub fn all_in(header: &[String], rows: &[&[String]]) -> Vec<Self> {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0).min(MOST_COLUMNS);
        let at = |cells: &[String], column: usize| cells.get(column).map(|cell| tidy(&clean(cell))).unwrap_or_default();
        let column =
            |column| Self { heading: at(header, column), cells: rows.iter().map(|row| at(row, column)).collect() };
        (0..width).map(column).collect()
    }

    fn is_mostly(&self, is: impl Fn(&str) -> bool) -> bool {
        2 * self.cells.iter().filter(|cell| is(cell)).count() > self.cells.len()
    }

    fn has_words(&self) -> bool {
        self.is_mostly(|cell| !is_detail(cell))
    }

    /// "Yes" and "Receipt" come again and again, and names do not.
    fn is_varied(&self) -> bool {
        2 * self.cells.iter().collect::<BTreeSet<_>>().len() > self.cells.len()
    }

    fn joined(&self, last: &Self) -> Self {
        let join = |(first, last): (&String, &String)| [first, " ", last].concat().trim().to_owned();
        let headings = [&self.heading, " + ", &last.heading].concat();
        Self {
            heading: if self.heading.is_empty() { String::new() } else { headings },
            cells: self.cells.iter().zip(&last.cells).map(join).collect(),
        }
    }
}

/// The menu of columns, and a name for each person from the one that is chosen.
pub fn choose(columns: &[ListColumn], answer: &Answer) -> (Menu, Vec<String>) {
    let mut offered: Vec<(String, ListColumn)> = Vec::new();
    for (first, last) in pairs(columns) {
        offered.push((format!("{first}+{last}"), columns[first].joined(&columns[last])));
    }
    let filled = columns.iter().enumerate().filter(|(_, column)| column.cells.iter().any(|cell| !cell.is_empty()));
    offered.extend(filled.map(|(position, column)| (position.to_string(), column.clone())));
    offered.sort_by_cached_key(|(_, column)| {
        Reverse((column.has_words(), column.is_varied(), is_name_heading(&column.heading)))
    });
    let option = |(id, column): &(String, ListColumn)| {
        let sample = excerpt(column.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str), 30);
        let heading = excerpt(&column.heading, 40);
        (id.clone(), if heading.is_empty() { sample } else { format!("{heading}: {sample}") })
    };
    let menu = Menu::new(NAMES, t!("names.column"), offered.iter().map(option).collect(), answer);
    let names = offered.into_iter().find(|(id, _)| *id == menu.chosen).map(|(_, column)| column.cells);
    (menu, names.unwrap_or_default())
}

/// Columns that may be a first name and a last: by their headings, or as neighbours that have one word each.
fn pairs(columns: &[ListColumn]) -> Vec<(usize, usize)> {
    let headed =
        |is: &dyn Fn(&str) -> bool| columns.iter().position(|column| column.has_words() && is(&column.heading));
    let last = headed(&|heading| has_word(heading, LAST));
    let first = headed(&|heading| has_word(heading, FIRST)).or(headed(&|heading| heading.eq_ignore_ascii_case("name")));
    if let Some(pair) = first.zip(last).filter(|(first, last)| first != last) {
        return vec![pair];
    }
    let is_part = |column: &ListColumn| {
        column.has_words()
            && column.is_varied()
            && column.is_mostly(|cell| cell.chars().all(|mark| mark != ' ' && !mark.is_numeric()))
    };
    let are_parts = |&last: &usize| columns[last - 1..=last].iter().all(is_part);
    let is_named = columns.iter().any(|column| is_name_heading(&column.heading));
    (1..columns.len()).filter(|_| !is_named).filter(are_parts).map(|last| (last - 1, last)).collect()
}

pub fn is_name_heading(cell: &str) -> bool {
    has_word(cell, NAME_WORDS) && !cell.contains(|mark: char| mark.is_numeric() || mark == '@')
}

/// A line that can be nothing but the heading of a list of names.
pub fn is_only_heading(line: &str) -> bool {
    let is_known = |word: &str| [NAME_WORDS, FIRST, LAST, "your full ф и о"].iter().any(|known| has_word(word, known));
    spaced_words(line).split_whitespace().all(is_known)
}

fn has_word(text: &str, known: &str) -> bool {
    spaced_words(text).split_whitespace().any(|word| known.split_whitespace().any(|known| known == word))
}

/// An address, a number, a time or nothing.
pub fn is_detail(cell: &str) -> bool {
    cell.contains(['@', ':']) || !cell.contains(char::is_alphabetic)
}

/// Without its number or dash in the list, its quotes, or an address beside it.
pub fn tidy(name: &str) -> String {
    let is_edge = |mark: char| mark.is_whitespace() || ",;\"•\u{feff}".contains(mark);
    let name = match name.split_once('<').filter(|(_, address)| address.contains('@')) {
        Some((before, address)) if before.trim_matches(is_edge).is_empty() => address.trim_end_matches('>'),
        Some((before, _)) => before,
        None => name,
    };
    let name = name.trim_matches(is_edge);
    let unnumbered = name.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let rest =
        unnumbered.strip_prefix(['.', ')']).filter(|rest| rest.starts_with(char::is_whitespace) && unnumbered != name);
    let after_dash = name.strip_prefix(['-', '–', '*']).filter(|rest| rest.starts_with(char::is_whitespace));
    rest.or(after_dash).unwrap_or(name).split_whitespace().collect::<Vec<_>>().join(" ")
}
