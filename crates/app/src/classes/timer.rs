//! The timed phases of a class, and their timer.

use engine::choices;
use serde::{Deserialize, Serialize};

choices! {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    TimedPhase in "phase" {
        #[default]
        Read = "read",
        Discuss = "discuss",
        Vote = "vote",
    }
}

impl TimedPhase {
    pub fn minutes(self) -> u32 {
        match self {
            TimedPhase::Read => 5,
            TimedPhase::Discuss => 10,
            TimedPhase::Vote => 4,
        }
    }
}

/// It goes by the wall clock, so that it runs on through a reload.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub phase: TimedPhase,
    /// The time left when it was last started or stopped.
    pub seconds: f64,
    /// Milliseconds since 1970, while it runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started: Option<f64>,
}

impl Timer {
    pub fn at(phase: TimedPhase) -> Self {
        Self { phase, seconds: f64::from(phase.minutes() * 60), started: None }
    }

    pub fn left(self, now: f64) -> f64 {
        let elapsed = self.started.map_or(0.0, |started| (now - started).max(0.0) / 1000.0);
        (self.seconds - elapsed).max(0.0)
    }

    pub fn toggled(self, now: f64) -> Self {
        Self { seconds: self.left(now), started: self.started.is_none().then_some(now), ..self }
    }

    pub fn extended(self, seconds: f64, now: f64) -> Self {
        Self { seconds: (self.left(now) + seconds).max(0.0), started: self.started.map(|_| now), ..self }
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self::at(TimedPhase::default())
    }
}
