//! A report as Markdown. All text is escaped, since some of it is the user's or a model's.

use super::{
    section::{Block, Section},
    table::{Cell, Table, caption},
};

pub fn write(title: &str, sections: &[Section]) -> String {
    let mut report = format!("# {}\n", escape(title));
    for section in sections {
        report += &format!("\n## {}\n", escape(&section.title));
        report.extend(section.blocks.iter().map(write_block));
    }
    report
}

pub fn write_block(block: &Block) -> String {
    match block {
        Block::Text(text) | Block::Note(text) => format!("\n{}\n", escape(text)),
        Block::Warning(text) => format!("\n> {}\n", escape(text)),
        Block::Table(table) => write_table(table),
        Block::Chart(chart) => write_table(&chart.table()),
    }
}

fn write_table(table: &Table) -> String {
    let lines = |text: &str| text.lines().map(escape).collect::<Vec<_>>().join("<br>");
    let cell = |cell: &Cell| match cell.detail.as_str() {
        "" => format!(" {} |", lines(&table.text_of(cell))),
        detail => format!(" {} ({}) |", lines(&table.text_of(cell)), lines(detail)),
    };
    let row = |cells: &Vec<Cell>| ["|", &cells.iter().map(cell).collect::<String>(), "\n"].concat();
    let rows = table.rows.iter().map(row).collect::<String>();
    let (title, basis) = caption(&table.name);
    let basis = basis.map(|basis| ["\n", &escape(basis), "\n"].concat()).unwrap_or_default();
    format!("\n**{}**\n{basis}\n{}|{}\n{rows}", escape(title), row(&table.header), " --- |".repeat(table.header.len()))
}

/// A paragraph that is a link. Backslashes mean nothing in one, so what would end it is percent-encoded.
pub fn link(address: &str) -> String {
    format!("\n<{}>\n", address.replace('<', "%3C").replace('>', "%3E").replace(' ', "%20"))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>|#&".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
