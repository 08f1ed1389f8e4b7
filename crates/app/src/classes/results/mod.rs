//! What comes back from a round, by hand, by code or from a phone.

mod codes;
pub mod report_code;
pub mod round_csv;
mod round_results;
pub mod summary;
mod turnout;
mod votes;

pub use codes::PastedCodes;
pub use round_results::{Amendment, IncomingReport, SeatClaim, StudentReport, TeacherEntry};
pub(crate) use round_results::{FiledReport, RoundResults};
pub use turnout::Turnout;
pub(crate) use votes::Ballot;
pub use votes::{StudentChoices, VoteColumn, VoteCounts};
