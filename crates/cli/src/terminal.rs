//! Reports and remarks as plain text. A user's or a model's text cannot steer the terminal.

use std::io::{self, IsTerminal, Write};

use app::shared::report::{Block, Cell, Table, caption};
use comfy_table::presets;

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
    let texts = |cells: &[Cell]| cells.iter().map(|cell| plain(&table.text_of(cell))).collect::<Vec<_>>();
    let mut drawn = comfy_table::Table::new();
    let (title, basis) = caption(&table.name);
    drawn
        .load_preset(presets::NOTHING)
        .set_header(texts(&table.header))
        .add_rows(table.rows.iter().map(|row| texts(row)));
    [[title].into_iter().chain(basis).collect::<Vec<_>>().join(". "), drawn.trim_fmt()].join("\n")
}

/// CI runners take a line that begins with `::`, or has `##[`, for a command.
pub fn plain(text: &str) -> String {
    // XML refuses the last two as well.
    let is_unprintable = |own: char| (own.is_control() && own != '\n') || ['\u{fffe}', '\u{ffff}'].contains(&own);
    let text = text.replace(is_unprintable, " ");
    let harmless =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", ": :", 1) } else { line.to_owned() };
    text.split('\n').map(harmless).collect::<Vec<_>>().join("\n").replace("##[", "## [")
}

/// Whether a person at a terminal says yes. With nobody there, the answer is no.
pub fn confirm(question: &str) -> bool {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return false;
    }
    _ = write!(io::stderr(), "{question} [y/N] ");
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}
