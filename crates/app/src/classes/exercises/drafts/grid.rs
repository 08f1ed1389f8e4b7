//! Finds the table in a text, with whatever stands above and below it.

use super::{
    blocks::{is_short, without_bullet},
    place::{Place, sounds_like_teachers},
};
use crate::{
    shared::files::{Row, Rows, choose_delimiter, clean},
    templates::import::HEADER_SEARCH_ROWS,
};

/// Each column's name in our own tables, and then its other spellings.
const COLUMNS: [&str; 18] = [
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
    "notes|note|comments|comment|remarks|key|заметки|примечание|комментарий",
];

pub(super) const MOST_COLUMNS: usize = 100;

pub(super) struct Grid {
    pub above: String,
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    pub below: Vec<String>,
}

impl Grid {
    /// A table with a column of facts is taken before any other.
    pub(super) fn find(text: &str) -> Result<Option<Self>, String> {
        let start = |delimiter| -> Vec<Row> {
            Rows::new(text, delimiter).map_while(Result::ok).take(2 * HEADER_SEARCH_ROWS).collect()
        };
        for find_header in [header_with_facts, header_by_shape] {
            if let Some(delimiter) = choose_delimiter(|delimiter| find_header(&start(delimiter)).is_some()) {
                let rows: Vec<Row> = Rows::new(text, delimiter).collect::<Result<_, _>>()?;
                return Ok(find_header(&start(delimiter)).map(|top| Self::cut(rows, top, delimiter)));
            }
        }
        Ok(None)
    }

    fn cut(mut above: Vec<Row>, top: usize, delimiter: u8) -> Self {
        let mut rows = above.split_off(top);
        // A first column may be longer than the rest, so it takes a gap or a teacher's word to end the table.
        let last_full = rows.iter().rposition(|(_, cells)| filled(&cells[1..]) > 0).unwrap_or(0);
        let is_break = |&at: &usize| rows[at].0 > rows[at - 1].0 + 1 || is_teachers_heading(&rows[at].1[0]);
        let below = rows.split_off((last_full + 1..rows.len()).find(is_break).unwrap_or(rows.len()));
        let (_, header) = rows.remove(0);
        rows.retain(|(_, cells)| *cells != header);
        let line = |(_, cells): &Row| {
            let mark = char::from(delimiter);
            cells.join(&mark.to_string()).trim_matches(mark).to_owned()
        };
        let above = above.iter().map(line).collect::<Vec<_>>().join("\n");
        Self { above, header, rows, below: below.iter().map(line).collect() }
    }

    pub(super) fn names_facts(&self) -> bool {
        has_facts(&self.header)
    }

    pub(super) fn width(&self) -> usize {
        let used = |cells: &[String]| cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
        self.rows.iter().map(|(_, cells)| used(cells)).fold(used(&self.header), usize::max)
    }

    /// The cells of a column that are not empty.
    pub(super) fn column(&self, column: usize) -> Vec<String> {
        self.rows.iter().map(|(_, cells)| at(cells, column)).filter(|cell| !cell.is_empty()).collect()
    }
}

pub(super) fn at(cells: &[String], column: usize) -> String {
    cells.get(column).map(|cell| clean(cell)).unwrap_or_default()
}

pub(super) fn column_name(heading: &str) -> Option<&'static str> {
    let name = spaced(&clean(heading).to_lowercase());
    COLUMNS.iter().find(|spellings| spellings.split('|').any(|known| known == name))?.split('|').next()
}

fn spaced(heading: &str) -> String {
    heading.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_teachers_heading(cell: &str) -> bool {
    let label = cell.split(':').next().unwrap_or(cell);
    is_short(label) && sounds_like_teachers(label)
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

fn is_list_item(cells: &[String]) -> bool {
    let line = cells.join(" ");
    let number = cells[0].trim().strip_suffix(['.', ')']).filter(|number| number.parse::<usize>().is_ok());
    without_bullet(line.trim()).is_some() || number.is_some()
}

fn has_facts(header: &[String]) -> bool {
    header.iter().any(|cell| column_name(cell) == Some("fact"))
}

fn header_with_facts(rows: &[Row]) -> Option<usize> {
    rows.iter().position(|(_, cells)| cells.len() > 1 && has_facts(cells) && !is_list_item(cells))
}

/// Short cells, above rows of the same width. A handout's lists can have tabs and commas too.
fn header_by_shape(rows: &[Row]) -> Option<usize> {
    let is_header = |&top: &usize| {
        let (_, header) = &rows[top];
        let below = &rows[top + 1..];
        let as_wide = below.iter().filter(|(_, cells)| cells.len() == header.len()).count();
        let is_marked = header.iter().any(|cell| column_name(cell).is_some() || Place::marked_by(cell).is_some());
        let is_shaped =
            2 * as_wide > below.len() || (is_marked && below.first().is_some_and(|next| filled(&next.1) > 1));
        filled(header) > 1 && header.iter().all(|cell| is_short(cell.trim())) && is_shaped
    };
    let is_lone_item =
        |(_, cells): &&Row| is_list_item(cells) && cells.iter().filter(|cell| cell.len() > 4).count() < 2;
    let has_lists = rows.iter().filter(is_lone_item).count() > 2;
    (0..rows.len()).find(is_header).filter(|_| !has_lists)
}
