//! Hidden Profile Playground. `docs/architecture.md` has the map of these modules and their invariants.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod classroom;
pub mod engine;
pub mod formats;
pub mod lesson;
pub mod llm;
pub mod report;
pub mod runner;
pub mod study;
pub mod text;
#[cfg(target_arch = "wasm32")]
pub mod ui;
