//! Reports and remarks as plain text. A user's or a model's text cannot steer the terminal.

use std::io::{self, Write};

use comfy_table::presets;
use hidden_profile_core::report::{Block, Cell, Table, caption};

pub fn remark(text: &str) {
    _ = writeln!(io::stderr(), "{}", plain(text));
}

pub fn print(blocks: &[Block]) -> io::Result<()> {
    let text = |block: &Block| match block {
        Block::Text(text) | Block::Note(text) => Some(text.clone()),
        Block::Warning(text) => Some(format!("Warning: {text}")),
        Block::Table(table) => Some(drawn(table)),
        Block::Chart(_) => None,
    };
    blocks.iter().filter_map(text).try_for_each(|text| writeln!(io::stdout(), "{}\n", plain(&text)))
}

/// The intervals are left to the report file, since they would double the width.
fn drawn(table: &Table) -> String {
    let texts = |cells: &[Cell]| cells.iter().map(|cell| plain(&cell.text)).collect::<Vec<_>>();
    let (mut drawn, (title, basis)) = (comfy_table::Table::new(), caption(&table.name));
    drawn
        .load_preset(presets::NOTHING)
        .set_header(texts(&table.header))
        .add_rows(table.rows.iter().map(|row| texts(row)));
    [[title].into_iter().chain(basis).collect::<Vec<_>>().join(". "), drawn.trim_fmt()].join("\n")
}

fn plain(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}
