//! What comes back from a round, by hand, by code or from a phone.

mod claims;
mod codes;
mod hands;
pub mod report_code;
pub mod round_csv;
mod round_results;
pub mod summary;
mod tally;
mod turnout;
mod votes;

pub use claims::SeatClaim;
pub use codes::PastedCodes;
pub use hands::{HandQuestion, HandRow, hand_rows};
pub use round_results::{Amendment, IncomingReport, StudentReport, TeacherEntry};
pub(crate) use round_results::{FiledReport, MARK_BITS, RoundResults};
pub use tally::RoundTally;
pub use turnout::Turnout;
pub(crate) use votes::are_plausible;
pub use votes::{Ballot, StudentChoices, VoteColumn, VoteCounts};
