//! A report as Markdown. All text is escaped, since some of it is the user's or a model's.

use super::{Block, Cell, Section, Table};

pub fn write(title: &str, sections: &[Section]) -> String {
    let mut report = format!("# {}\n", escape(title));
    for section in sections {
        report += &format!("\n## {}\n", escape(&section.title));
        for block in &section.blocks {
            report += &match block {
                Block::Text(text) | Block::Note(text) => format!("\n{}\n", escape(text)),
                Block::Warning(text) => format!("\n> {}\n", escape(text)),
                Block::Table(table) => write_table(table),
                Block::Chart(chart) => write_table(&chart.table()),
            };
        }
    }
    report
}

fn write_table(table: &Table) -> String {
    let cell = |cell: &Cell| match cell.detail.as_str() {
        "" => format!(" {} |", escape(&cell.text)),
        detail => format!(" {} ({}) |", escape(&cell.text), escape(detail)),
    };
    let row = |cells: &Vec<Cell>| ["|", &cells.iter().map(cell).collect::<String>(), "\n"].concat();
    let rows: String = table.rows.iter().map(row).collect();
    format!("\n**{}**\n\n{}|{}\n{rows}", escape(&table.name), row(&table.header), " --- |".repeat(table.header.len()))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped.extend("\\`*_[]<>|#&".contains(character).then_some('\\'));
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
