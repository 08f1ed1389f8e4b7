//! Studies with a real decider.
//!
//! No call is sent that the user did not ask for, past a cap or after a pause, and no reply is bought twice unasked.
//! Starting, resuming and importing a batch all come down to adding entries to a [`RunState`].

pub mod batch_file;
mod driver;
mod entry;
mod file;
pub mod forecast;
mod held_discussion;
mod legacy;
mod limits;
mod local_forecast;
mod phase;
mod records;
mod result_store;
mod run;
mod run_state;
pub mod setup;
mod spending;
mod spending_cap;
mod tab;

pub use driver::{Driver, Stop};
pub use entry::Entry;
pub use file::{FileStore, Mismatch, RunFile};
pub use held_discussion::{HeldDiscussion, LiveDiscussion};
pub use legacy::header;
pub use limits::{LimitsForm, MOST_UNASKED_CALLS, Permission, cap_in_words, money, spending_in_words};
pub use local_forecast::{Forecast, duration, obstacle};
pub use phase::{RunError, RunPhase};
pub use records::{run_entries, run_exports, run_file, run_turn};
pub use result_store::ResultStore;
pub use run::Run;
pub use run_state::{CauseCount, Exchange, Probabilities, RunState, UnreadPieces};
pub use spending::{Limits, Spending, TokenPrices, Unit};
pub use tab::{Ask, BatchImport, BatchOrder, BatchRound, Host, Imported, ListedRun, RunList, RunStateSource, Runs};
