//! The parts of a report.

use super::{chart::Chart, table::Table};

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Text(String),
    /// Where the numbers come from, or how to read them.
    Note(String),
    Warning(String),
    Table(Table),
    Chart(Chart),
}

impl Section {
    /// Has each table say what it rests on.
    pub fn resting_on(mut self, basis: &str) -> Self {
        for block in &mut self.blocks {
            if let Block::Table(table) = block {
                table.name = resting_on(std::mem::take(&mut table.name), basis);
            }
        }
        self
    }
}

pub fn resting_on(title: String, basis: &str) -> String {
    [&title, "\n", basis].concat()
}
