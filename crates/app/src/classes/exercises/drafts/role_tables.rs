//! A handout may have a small table under each role's heading. Such tables are lists in all but shape.

use super::{
    blocks::{is_short, without_bullet},
    grid::{at, column_name},
};
use crate::shared::files::{Row, Rows};

/// The text with those tables as lists under subheadings, or none unless one header comes again under other headings.
pub(super) fn as_lists(text: &str) -> Option<String> {
    let rows: Vec<Row> = Rows::new(text, b'\t').collect::<Result<_, _>>().ok()?;
    let is_wide = |cells: &[String]| cells.len() > 1 && without_bullet(&cells.join(" ")).is_none();
    let (_, header) =
        rows.iter().find(|(_, cells)| is_wide(cells) && cells.iter().all(|cell| is_short(cell.trim())))?;
    let is_headed = |pair: &&[Row]| pair[1].1 == *header && !is_wide(&pair[0].1);
    rows.windows(2).filter(is_headed).nth(1)?;
    // Beside a column of facts, any other may say who holds them, which a list would lose.
    let names: Vec<_> = header.iter().map(|cell| column_name(cell)).collect();
    if names.contains(&Some("fact")) && names.iter().any(|name| !matches!(name, Some("fact" | "option" | "stance"))) {
        return None;
    }

    let mut lines = Vec::new();
    for run in rows.chunk_by(|left, right| is_wide(&left.1) && is_wide(&right.1) && right.1 != *header) {
        match run {
            [(_, first), body @ ..] if first == header => lines.extend(listed(header, body)),
            _ => lines.extend(run.iter().map(|(_, cells)| cells.join(" "))),
        }
    }
    Some(lines.join("\n"))
}

/// A table with a fact on each row names its option there. In any other, each column is a list.
fn listed(header: &[String], body: &[Row]) -> Vec<String> {
    let column = |name| header.iter().position(|cell| column_name(cell) == Some(name));
    let items =
        |cell: String| Vec::from_iter(cell.lines().map(|line| ["- ", without_bullet(line).unwrap_or(line)].concat()));
    let mut lines = Vec::new();
    if let Some(facts) = column("fact") {
        for (_, cells) in body {
            let option = column("option").map(|options| at(cells, options)).filter(|option| !option.is_empty());
            lines.extend(option.map(|option| ["# Option ", &option].concat()));
            lines.extend(items(at(cells, facts)));
        }
    } else {
        for column in 0..header.len() {
            lines.push(["# ", &at(header, column)].concat());
            lines.extend(body.iter().flat_map(|(_, cells)| items(at(cells, column))));
        }
    }
    lines
}
