//! Names as teachers paste them: a plain list, an email's recipients, or a gradebook's table.

use crate::shared::files::{Rows, choose_delimiter, clean};

const FIRST: &str = "first name|first|firstname|given name|given names|forename|имя";
const LAST: &str = "last name|last|lastname|surname|family name|фамилия";
const WHOLE: &str = "name|names|full name|student|students|student name|participant|participants|фио|ф.и.о.|студент|студенты|ученик|ученики|участник";
/// Rows that gradebooks put among the students.
const NOT_PEOPLE: &str = "points possible|test student|student, test|manual posting";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    pub names: Vec<String>,
    /// Headings, and other lines that got no seat.
    pub left_out: Vec<String>,
}

pub fn read(pasted: &str) -> Roster {
    let lines: Vec<&str> = pasted.split(['\n', '\r']).filter(|line| !clean(line).is_empty()).collect();
    let ends_in_comma = |line: &&str| line.trim_end().ends_with(',');
    if let [wrapped @ .., last] = &lines[..]
        && wrapped.iter().any(|line| line.contains(", "))
        && wrapped.iter().all(ends_in_comma)
        && !ends_in_comma(last)
    {
        // One list that has been wrapped.
        return read(&lines.join(" "));
    }
    let mut roster = Roster::default();
    let mut columns = None;
    for &line in &lines {
        let header = roster.names.is_empty().then(|| Columns::of(line)).flatten().filter(|_| lines.len() > 1);
        let names = match (&header, &columns) {
            (Some(_), _) => Vec::new(),
            (None, Some(Columns { delimiter, names })) => {
                let cells = cells(line, *delimiter);
                vec![names.iter().filter_map(|&column| cells.get(column).cloned()).collect::<Vec<_>>().join(" ")]
            }
            (None, None) => names_in(line, lines.len() == 1),
        };
        let before = roster.names.len();
        roster.names.extend(names.iter().map(|name| tidy(name)).filter(|name| is_person(name)));
        roster.left_out.extend((roster.names.len() == before).then(|| clean(line)));
        columns = header.or(columns);
    }
    roster
}

/// Where a table has its names.
struct Columns {
    delimiter: u8,
    names: Vec<usize>,
}

impl Columns {
    fn of(line: &str) -> Option<Self> {
        // With one column, a comma is part of a name.
        let delimiter = choose_delimiter(|mark| line.contains(char::from(mark))).unwrap_or(b'\t');
        let cells = cells(line, delimiter);
        let column = |names: &str| cells.iter().position(|cell| is_among(cell.trim_end_matches(':'), names));
        let names = match (column(FIRST).or(column("name")), column(LAST)) {
            (Some(first), Some(last)) => vec![first, last],
            (first, last) => vec![column(WHOLE).or(first).or(last)?],
        };
        Some(Self { delimiter, names })
    }
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let row = Rows::new(line, delimiter).next().and_then(Result::ok);
    row.map_or_else(|| vec![clean(line)], |(_, cells)| cells.iter().map(|cell| clean(cell)).collect())
}

/// The names on a line under no header. Only a list of one line has commas between people.
fn names_in(line: &str, is_only: bool) -> Vec<String> {
    let split = |mark: char| line.split(mark).map(str::to_owned).collect::<Vec<_>>();
    let is_detail = |cell: &str| cell.contains('@') || !cell.contains(char::is_alphabetic);
    let is_list = |part: &String| !is_detail(&tidy(part)) && part.trim().contains([' ', ',']);
    if line.contains('<') && line.contains('@') {
        line.split_inclusive('>').map(str::to_owned).collect()
    } else if is_only {
        split([';', '\t'].into_iter().find(|&mark| line.contains(mark)).unwrap_or(','))
    } else if split(';').iter().filter(|part| is_list(part)).count() > 1 {
        split(';')
    } else {
        let has_details =
            line.contains(',') && split(',').iter().any(|cell| is_detail(cell) && !cell.trim().is_empty());
        let delimiter = [b'\t', b';'].into_iter().find(|&mark| line.contains(char::from(mark)));
        let mut cells = cells(line, delimiter.unwrap_or(if has_details { b',' } else { b'\t' }));
        if !cells.iter().all(|cell| is_detail(cell)) {
            cells.retain(|cell| !is_detail(cell));
        }
        vec![cells.join(" ")]
    }
}

/// Without its number or dash in the list, its quotes, or an address beside it.
fn tidy(name: &str) -> String {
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

fn is_person(name: &str) -> bool {
    name.contains(char::is_alphanumeric) && !is_among(name, NOT_PEOPLE)
}

fn is_among(text: &str, known: &str) -> bool {
    let text = text.trim().to_lowercase().replace('_', " ");
    known.split('|').any(|known| known == text)
}
