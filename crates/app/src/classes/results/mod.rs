//! What comes back from a round, by hand, by code or from a phone.

mod codes;
pub mod report_code;
mod results_record;
pub mod round_csv;
mod round_results;
pub mod summary;
mod turnout;

pub use codes::PastedCodes;
pub(crate) use results_record::{
    read_entry, read_filed, read_report, read_timer, write_entry, write_filed, write_report, write_timer,
};
pub use round_results::{Amendment, Filed, StudentReport, TeacherEntry};
pub(crate) use round_results::{DECISION, FIRST_VOTE, RoundResults, SECOND_VOTE};
pub use turnout::Turnout;
