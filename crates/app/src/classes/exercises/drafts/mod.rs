//! A teacher's own exercise, from lists under headings, a table, or our JSON.
//!
//! The teacher is shown where each part of it goes, and corrects that. What it does not say is left open in the [`Draft`].

mod asides;
mod blocks;
mod columns;
mod draft;
mod grid;
mod held_back;
mod import;
mod lists;
mod place;
mod reading;
mod role_tables;
mod source;
mod table;

pub use draft::{Draft, DraftFact, Lean, OpenQuestion};
pub use held_back::{HeldText, Suspicion};
pub use import::{ExerciseImport, ImportStep};
pub use reading::DraftReading;
