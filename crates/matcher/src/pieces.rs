//! A text as the pieces that are read one at a time, and that a match quotes: sentences, cells and JSON's strings.

use crate::sentences::sentences;

/// Text with no stops is cut near this many bytes, so that the work on one sentence stays small.
const LONGEST_SENTENCE: usize = 2_000;

pub(crate) struct Piece<'a> {
    /// A slice of the whole text.
    pub text: &'a str,
    pub cell: Option<Cell>,
}

/// A place in a table.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// The line on which its table begins.
    pub table: usize,
    pub row: usize,
    pub column: usize,
}

pub(crate) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut row = 0;
    for (number, line) in text.lines().enumerate() {
        let is_row = line.contains('|');
        for (column, content) in line.split('|').enumerate() {
            let cell = is_row.then_some(Cell { table: number - row, row, column });
            let parts = content.split_inclusive("\", ").flat_map(sentences).flat_map(shortened);
            pieces.extend(parts.map(|text| Piece { text, cell }));
        }
        row = if is_row { row + 1 } else { 0 };
    }
    pieces
}

/// The sentences of a text, as a match quotes them.
pub fn quotable_sentences(text: &str) -> Vec<&str> {
    pieces(text).into_iter().map(|piece| piece.text).collect()
}

fn shortened(mut rest: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while rest.len() > LONGEST_SENTENCE {
        let limit = (0..=LONGEST_SENTENCE).rfind(|&end| rest.is_char_boundary(end)).unwrap_or_default();
        let (part, after) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
        parts.push(part);
        rest = after.trim_start();
    }
    parts.push(rest);
    parts
}
