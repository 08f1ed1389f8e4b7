//! What every feature may use.

pub mod choosing;
pub mod code;
pub mod files;
mod form;
pub mod links;
pub mod report;
pub mod storage;
mod surroundings;
pub mod text;

pub use form::{FieldProblem, amount, number_list, whole_number};
