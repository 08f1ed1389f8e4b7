//! Know, or ask: what was found in a file of no known shape, and the question that lets the user say what is what.

mod lists;
pub mod names;
mod question;
mod table;

pub use lists::{Item, KEY, List, WHOLE, lists_in};
pub use question::{Answer, Menu, Question, Tick, Ticks};
pub use table::table_in;
