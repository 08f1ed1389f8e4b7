//! Setting up a run with a real decider, and watching it spend.

mod banner;
mod batch;
mod launch;
mod limits;
pub mod listing;
mod local;
mod progress;
mod prompts;
mod starter;
pub mod tab_runs;

pub use banner::RunBanner;
pub use batch::Batch;
pub use launch::Launch;
pub use limits::RunLimits;
pub use progress::RunProgress;
