//! Hidden Profile Playground. `docs/architecture.md` has the map of these modules and their invariants.

pub mod engine;
pub mod formats;
pub mod llm;
pub mod text;
