//! Names as teachers paste them: a plain list, an email's recipients, or a table, whose column they choose.

use crate::{
    shared::{
        choosing::{
            Answer, Question,
            names::{self, ListColumn, is_detail, is_name_heading, is_only_heading, tidy},
        },
        files::{Rows, choose_delimiter, clean},
        report::Table,
    },
    t,
};

/// Rows that gradebooks put among the students.
const NOT_PEOPLE: [&str; 4] = ["points possible", "test student", "student, test", "manual posting"];
/// An attendance report has a summary above its headings.
const ROWS_SEARCHED: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    pub names: Vec<String>,
    /// Headings, and other lines that got no seat.
    pub left_out: Vec<String>,
}

/// A table's names with the column as it stands, and the question that shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct RosterTable {
    pub roster: Roster,
    pub question: Question,
}

/// A list with no columns. See [`RosterTable::of`] for one that has them.
pub fn read(pasted: &str) -> Roster {
    let lines = lines_in(pasted);
    let mut roster = Roster::default();
    for (position, line) in lines.iter().enumerate() {
        let is_heading = position == 0 && lines.len() > 1 && is_only_heading(line);
        roster.add(line, if is_heading { Vec::new() } else { names_in(line, lines.len() == 1) });
    }
    roster
}

impl Roster {
    fn add(&mut self, line: &str, names: Vec<String>) {
        let before = self.names.len();
        let is_person = |name: &String| name.contains(char::is_alphanumeric) && !is_no_person(name);
        self.names.extend(names.iter().map(|name| tidy(name)).filter(is_person));
        self.left_out.extend((self.names.len() == before).then(|| clean(line)));
    }
}

impl RosterTable {
    pub fn of(pasted: &str, answer: &Answer) -> Option<Self> {
        let delimiter = choose_delimiter(|delimiter| is_table(&rows_in(pasted, delimiter), delimiter))?;
        let rows = rows_in(pasted, delimiter);
        let top = header_position(&rows);
        let header = top.map_or(&[][..], |top| &rows[top]);
        let start = top.map_or(0, |top| top + 1);
        // Another table under this one, such as a call's comings and goings, lists the same people again.
        let opens_another = |row: &Vec<String>| row != header && !row[0].is_empty() && row.first() == header.first();
        let end = (start..rows.len()).find(|&at| opens_another(&rows[at])).unwrap_or(rows.len());
        let is_title = |at: usize| at + 1 == end && end < rows.len() && filled(&rows[at]) < 2;
        let is_person =
            |&at: &usize| rows[at] != header && !is_title(at) && !rows[at].iter().any(|cell| is_no_person(cell));
        let people: Vec<usize> = (start..end).filter(is_person).collect();
        let cells: Vec<&[String]> = people.iter().map(|&at| &rows[at][..]).collect();
        let (menu, names) = names::choose(&ListColumn::all_in(header, &cells), answer);

        let mut roster = Roster::default();
        for (at, row) in rows.iter().enumerate() {
            let name = people.binary_search(&at).ok().and_then(|person| names.get(person));
            roster.add(&row.join(" "), Vec::from_iter(name.cloned()));
        }
        let mut preview = Table::new(t!("names.count", count = roster.names.len()), vec![t!("names.name")]);
        roster.names.iter().for_each(|name| preview.add(vec![name.clone()]));
        Some(Self { roster, question: Question { prompt: t!("names.ask"), menus: vec![menu], ticks: None, preview } })
    }
}

/// The lines that are not empty. One list that has been wrapped is one line.
fn lines_in(pasted: &str) -> Vec<String> {
    let lines: Vec<&str> = pasted.split(['\n', '\r']).filter(|line| !clean(line).is_empty()).collect();
    let ends_in_comma = |line: &&str| line.trim_end().ends_with(',');
    if let [wrapped @ .., last] = &lines[..]
        && wrapped.iter().any(|line| line.contains(", "))
        && wrapped.iter().all(ends_in_comma)
        && !ends_in_comma(last)
    {
        return vec![lines.join(" ")];
    }
    lines.into_iter().map(str::to_owned).collect()
}

/// Quotes that make no sense are left as they are, so that no line is lost.
fn rows_in(pasted: &str, delimiter: u8) -> Vec<Vec<String>> {
    let whole: Result<Vec<_>, _> = Rows::new(pasted, delimiter).map(|row| row.map(|(_, cells)| cells)).collect();
    let unquoted =
        || lines_in(pasted).iter().map(|line| line.split(char::from(delimiter)).map(str::to_owned).collect()).collect();
    let rows = whole.unwrap_or_else(|_| unquoted());
    rows.iter().map(|cells| cells.iter().map(|cell| clean(cell)).collect()).collect()
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// "Arden, Mia" is one name, and a line of an email's recipients is several.
fn is_table(rows: &[Vec<String>], delimiter: u8) -> bool {
    let count = |is: &dyn Fn(&[String]) -> bool| rows.iter().filter(|row| is(row)).count();
    let has_columns = rows.len() > 1 && 2 * count(&|row| filled(row) > 1) > rows.len();
    let has_details = 2 * count(&|row| row.iter().any(|cell| !cell.is_empty() && is_detail(&tidy(cell)))) > rows.len();
    let is_wide = || count(&|row| filled(row) > 2 && row.len() == rows[0].len()) == rows.len();
    let has_addressees = count(&|row| row.iter().filter(|cell| cell.ends_with('>')).count() > 0) == rows.len();
    let has_header = || header_position(rows).is_some_and(|top| filled(&rows[top]) > 1);
    has_columns && !has_addressees && (delimiter == b'\t' || has_details || has_header() || is_wide())
}

/// The last early row that heads a table with names in it, or a first row that has words where the next have figures.
fn header_position(rows: &[Vec<String>]) -> Option<usize> {
    let early = &rows[..rows.len().min(ROWS_SEARCHED)];
    let is_header = |&top: &usize| {
        let row = &early[top];
        // A column of roles says "Student" on every row, and a second table repeats a heading.
        let is_once = |column: usize| {
            !early
                .iter()
                .skip(top.saturating_sub(1))
                .take(3)
                .any(|other| other != row && other.get(column) == row.get(column))
        };
        let is_first = !early[..top].iter().any(|other| other.first() == row.first());
        let names_people = (0..row.len())
            .any(|column| is_name_heading(&row[column]) && !is_no_person(&row[column]) && is_once(column));
        let has_figures = row.iter().any(|cell| !cell.is_empty() && is_detail(cell));
        let opens_table = || filled(&early[top - 1]) < 2 || (!has_figures && filled(&early[top - 1]) != filled(row));
        names_people && is_first && top + 1 < rows.len() && (top == 0 || opens_table())
    };
    let heads_figures = |column: usize| {
        let is_figure = |row: &Vec<String>| row.get(column).is_some_and(|cell| !cell.is_empty() && is_detail(cell));
        !is_detail(&rows[0][column]) && rows[1..].iter().all(is_figure)
    };
    (0..early.len()).rfind(is_header).or_else(|| (0..rows.first()?.len()).any(heads_figures).then_some(0))
}

/// Only a list of one line has commas between people.
fn names_in(line: &str, is_only: bool) -> Vec<String> {
    let split = |mark: char| line.split(mark).map(str::to_owned).collect::<Vec<_>>();
    let is_list = |part: &String| !is_detail(&tidy(part)) && part.trim().contains([' ', ',']);
    if line.contains('<') && line.contains('@') {
        line.split_inclusive('>').map(str::to_owned).collect()
    } else if is_only {
        split([';', '\t'].into_iter().find(|&mark| line.contains(mark)).unwrap_or(','))
    } else if split(';').iter().filter(|part| is_list(part)).count() > 1 {
        split(';')
    } else {
        // One student may have an address or a number beside their name.
        let parts = line.split_inclusive([',', ';', '\t']);
        let has_words = parts.clone().any(|part| !is_detail(part));
        vec![parts.filter(|part| !has_words || !is_detail(part)).collect::<String>().replace(';', " ")]
    }
}

fn is_no_person(cell: &str) -> bool {
    NOT_PEOPLE.contains(&cell.to_lowercase().as_str())
}
