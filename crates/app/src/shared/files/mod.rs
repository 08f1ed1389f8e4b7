//! Text, tables and JSON from outside. They come out valid or as a list of problems, and never cause a panic.

mod content;
mod csv;
pub mod json;
pub mod kind;
mod lines;
mod version;

pub use content::{Content, Problems, Text, without_fence};
pub use csv::{Row, Rows, Writer, choose_delimiter, clean, fact_numbers};
pub use lines::{LineSource, Lines, NumberedLines};
pub use version::{VERSION, check_version};
