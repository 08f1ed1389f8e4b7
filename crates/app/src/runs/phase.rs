//! The state machine of the run that a tab is driving. Only [`RunPhase::Running`] begins calls.

use std::fmt::{self, Display};

use llm::failure::{Cause, Failure};

use super::driver::Stop;
use crate::{
    local_model::Trouble,
    shared::{storage::StoreError, text::number::grouped},
    t,
};

#[derive(Clone, Debug, PartialEq)]
pub enum RunPhase {
    /// Taking the lock, and reading the stored replies.
    Starting,
    Running,
    /// Waiting for the calls in flight, which are paid for.
    Pausing,
    /// The server could not be reached. It goes on when the server is back.
    Offline(Failure),
    Stopped(Result<Stop, RunError>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunEvent {
    Ready,
    Pause,
    /// These two outdate the reason for a stop that they may have cured.
    NewCap,
    NewConnection,
    Ended(Result<Stop, RunError>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunError {
    /// This tab is driving a run.
    Busy,
    Elsewhere,
    NoLocks,
    Unknown,
    OtherModel(String),
    NeedsKey,
    /// So many calls are in batch files, and may be paid for already.
    Exported(usize),
    Storage(StoreError),
    Local(Trouble),
    /// A file's fault, already in words.
    File(String),
}

impl RunPhase {
    pub fn after(self, event: RunEvent) -> Self {
        match (self, event) {
            (Self::Starting, RunEvent::Ready) => Self::Running,
            (Self::Starting | Self::Running, RunEvent::Pause) => Self::Pausing,
            (Self::Offline(_), RunEvent::Pause) => Self::Stopped(Ok(Stop::Paused)),
            (Self::Running, RunEvent::Ended(Ok(Stop::Failed(failure)))) if failure.cause == Cause::Unreachable => {
                Self::Offline(failure)
            }
            (_, RunEvent::Ended(end)) => Self::Stopped(end),
            (Self::Stopped(Ok(Stop::Cap)), RunEvent::NewCap)
            | (
                Self::Stopped(Ok(Stop::Failed(_)) | Err(RunError::NeedsKey | RunError::OtherModel(_))),
                RunEvent::NewConnection,
            ) => Self::Stopped(Ok(Stop::Paused)),
            (phase, _) => phase,
        }
    }

    /// Whether calls are out, or about to be.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Starting | Self::Running | Self::Pausing)
    }

    /// Whether it can spend without another word from the user.
    pub fn may_spend(&self) -> bool {
        !matches!(self, Self::Stopped(_))
    }
}

impl From<StoreError> for RunError {
    fn from(error: StoreError) -> Self {
        Self::Storage(error)
    }
}

impl Display for RunError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Busy => t!("run.one-at-a-time"),
            Self::Elsewhere => t!("run.elsewhere"),
            Self::NoLocks => t!("run.no-locks"),
            Self::Unknown => t!("run.unknown"),
            Self::OtherModel(model) => t!("run.other-model", model = model),
            Self::Exported(count) => t!("batch.still-out", count = grouped(*count)),
            Self::NeedsKey => t!("run.needs-key"),
            Self::Storage(cause) => t!("run.storage", cause = cause),
            Self::Local(trouble) => trouble.to_string(),
            Self::File(problem) => problem.clone(),
        })
    }
}
