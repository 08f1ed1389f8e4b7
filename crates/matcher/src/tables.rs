//! The cells of a text's tables that other cells may deny. "Lost data" over a column asks, and the cells under it answer.

use std::ops::Range;

use crate::{joining::has_bare_denial, pieces::Cell, words::Word};

struct Seen {
    /// In bytes.
    place: Range<usize>,
    cell: Cell,
    /// It is a bare denial, or only a mark such as ❌.
    may_deny: bool,
    /// As the rule under the headings is.
    is_wordless: bool,
}

#[derive(Default)]
pub(crate) struct Tables(Vec<Seen>);

impl Tables {
    pub(crate) fn add(&mut self, cell: Cell, place: Range<usize>, words: &[Word], is_marked: bool) {
        let is_wordless = words.is_empty();
        self.0.push(Seen { place, cell, may_deny: has_bare_denial(words) || (is_wordless && is_marked), is_wordless });
    }

    /// Whether the words at a byte head a column, or share a row with a denial.
    pub(crate) fn may_deny(&self, byte: usize) -> bool {
        let Some(Seen { cell, .. }) = self.0.iter().find(|seen| seen.place.contains(&byte)) else { return false };
        self.0.iter().filter(|other| other.cell.table == cell.table).any(|other| {
            let is_beside = other.cell.row == cell.row && other.cell.column != cell.column;
            let is_under = cell.row == 0 && other.cell.row > 0 && other.cell.column == cell.column;
            (is_beside && other.may_deny) || (is_under && (other.may_deny || other.is_wordless))
        })
    }
}
