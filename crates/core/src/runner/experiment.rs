//! A run with all that version 2 adds to it.

use super::run::Run;
use crate::llm::method::Method;

#[derive(Clone, Debug)]
pub struct Experiment {
    pub run: Run,
    pub method: Method,
    /// It was set up for batch files, so live calls are not its usual way on.
    pub by_batch: bool,
}

impl Experiment {
    /// A run that version 1 made.
    pub fn first(run: Run) -> Self {
        Self { method: Method::first(&run.endpoint.model), run, by_batch: false }
    }
}
