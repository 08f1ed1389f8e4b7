//! Delimited text, in and out.
//!
//! The `csv` crate passes over an unclosed quote, splits `a, "b, c"` in three, drops the quotes of `"Cheap" is the word`,
//! and writes a semicolon or a tab without quotes. People's tables have all of these.

use std::fmt::Display;

use crate::t;

/// A row's number as a spreadsheet shows it, and its cells.
pub type Row = (usize, Vec<String>);

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The first of the usual delimiters that fits. A comma comes last, since cells hold commas more often than the others.
pub fn choose_delimiter(fits: impl Fn(u8) -> bool) -> Option<u8> {
    [b'\t', b';', b','].into_iter().find(|&delimiter| fits(delimiter))
}

/// The rows that are not empty, read on demand. It ends after an error.
pub struct Rows<'a> {
    rest: &'a str,
    delimiter: u8,
    number: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Self { rest: text, delimiter, number: 0 }
    }

    fn cell_end(&self, text: &str) -> usize {
        text.bytes().position(|byte| byte == self.delimiter || byte == b'\n' || byte == b'\r').unwrap_or(text.len())
    }

    /// Takes one row, and the line break after it.
    fn cells(&mut self) -> Result<Vec<String>, String> {
        let mut cells = Vec::new();
        loop {
            let cell = self.cell().ok_or_else(|| t!("table.quote", row = self.number, column = cells.len() + 1))?;
            cells.push(cell);
            let Some(rest) = self.rest.strip_prefix(char::from(self.delimiter)) else { break };
            self.rest = rest;
        }
        self.rest = self.rest.strip_prefix("\r\n").or(self.rest.get(1..)).unwrap_or_default();
        Ok(cells)
    }

    /// Takes one cell, or none if its quotes make no sense.
    fn cell(&mut self) -> Option<String> {
        let plain_end = self.cell_end(self.rest);
        if let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            let mut close = inside.find('"')?;
            while inside[close + 1..].starts_with('"') {
                close += 2 + inside[close + 2..].find('"')?;
            }
            let after = inside[close + 1..].trim_start_matches(' ');
            if self.cell_end(after) == 0 {
                self.rest = after;
                return Some(inside[..close].replace("\"\"", "\""));
            } else if self.cell_end(&inside[..close]) < close {
                return None;
            }
            // What is left is a plain cell that happens to open with a quotation.
        }
        let (cell, rest) = self.rest.split_at(plain_end);
        self.rest = rest;
        Some(cell.to_owned())
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, String>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            self.number += 1;
            match self.cells() {
                Ok(cells) if cells.iter().all(|cell| cell.trim().is_empty()) => {}
                Ok(cells) => return Some(Ok((self.number, cells))),
                Err(problem) => {
                    self.rest = "";
                    return Some(Err(problem));
                }
            }
        }
        None
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS)
}

/// A cell's text without stray spaces, or the apostrophe that [`Writer::text`] put before it.
pub fn clean(cell: &str) -> String {
    let text = cell.trim_matches(|character: char| character.is_whitespace() || "\u{feff}\u{200b}".contains(character));
    text.strip_prefix('\'')
        .filter(|rest| looks_like_formula(rest))
        .unwrap_or(text)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[derive(Default)]
pub struct Writer {
    written: String,
    is_mid_row: bool,
}

impl Writer {
    pub fn with_header(columns: &str) -> Self {
        Self { written: [columns, "\r\n"].concat(), is_mid_row: false }
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let guard = if looks_like_formula(text) { "'" } else { "" };
        if text.contains(['"', ',', ';', '\t', '\n', '\r']) {
            self.plain(&["\"", guard, &text.replace('"', "\"\""), "\""].concat())
        } else {
            self.plain(&[guard, text].concat())
        }
    }

    pub fn number(&mut self, number: Option<impl Display>) -> &mut Self {
        self.plain(&number.map(|number| number.to_string()).unwrap_or_default())
    }

    fn plain(&mut self, cell: &str) -> &mut Self {
        if self.is_mid_row {
            self.written += ",";
        }
        self.is_mid_row = true;
        self.written += cell;
        self
    }

    pub fn end_row(&mut self) {
        self.written += "\r\n";
        self.is_mid_row = false;
    }

    pub fn finish(self) -> String {
        self.written
    }
}

/// From 1, with spaces between.
pub fn fact_numbers(facts: impl Iterator<Item = usize>) -> String {
    facts.map(|fact| (fact + 1).to_string()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(line: &str) -> Vec<String> {
        Rows::new(line, b',').next().unwrap().unwrap().1
    }

    #[test]
    fn quotes_are_read_as_people_type_them() {
        assert_eq!(cells(r#"a, "b, c" ,d"#), ["a", "b, c", "d"]);
        assert_eq!(cells(r#""Cheap" is the word,b"#), [r#""Cheap" is the word"#, "b"]);
    }

    #[test]
    fn a_quote_that_only_a_later_row_closes_swallows_nothing() {
        let rows: Vec<_> = Rows::new("a,b\n\nc,\"d\ne,\"f\"\n", b',').collect();
        assert_eq!(rows[1..], [Err(t!("table.quote", row = 3, column = 2))]);
    }

    #[test]
    fn a_cell_with_any_usual_delimiter_is_quoted() {
        let mut table = Writer::default();
        table.text("a;b").text("c\td").text("=e").end_row();
        assert_eq!(table.finish(), "\"a;b\",\"c\td\",'=e\r\n");
    }
}
