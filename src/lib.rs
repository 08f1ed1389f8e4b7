//! Hidden Profile Playground: the page, and the released paths to the core beneath it.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
pub mod ui;

pub use hidden_profile_core::{choices, classroom, engine, formats, lesson, llm, report, runner, study, t, text};
