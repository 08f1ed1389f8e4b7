//! Everything below the page. `docs/architecture.md` has the map of these modules and their invariants.

pub mod app;
pub mod classroom;
pub mod engine;
pub mod formats;
pub mod legacy;
pub mod lesson;
pub mod llm;
pub mod report;
pub mod runner;
pub mod study;
pub mod text;
