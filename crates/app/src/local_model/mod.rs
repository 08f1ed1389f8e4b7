//! The small model that runs on the user's machine.

mod download;
pub mod model_manifest;
mod status;

pub use download::{Consent, Engine, LocalModel, ModelFiles};
pub use status::{ModelPhase, ModelStatus, Trouble, megabytes};
