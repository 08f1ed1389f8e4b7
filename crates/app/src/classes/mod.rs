//! The exercise with people: who sits where, what each is given, and what comes back.

mod class;
mod class_file;
mod class_list;
mod clock;
mod edit;
mod exercises;
mod form_link;
mod groups;
mod guide;
mod header;
pub mod header_record;
mod instructions;
pub mod key;
pub mod legacy;
mod live;
mod opening;
mod published;
mod results;
mod reveal;
mod settings;
mod stored;
mod students;
mod timer;

pub use class::{Class, ClassEvent};
pub use class_file::{ClassArrival, ClassFile};
pub use class_list::ClassList;
pub use clock::{Clock, ClockEvent, Moment};
pub use edit::ClassEdit;
pub use exercises::{CASES, Exercise, Handout, OptionFacts, RoleBriefing, Twist, drafts, exercise_file};
pub use form_link::{FORM_WORD, FormLink};
pub use groups::{GroupCondition, MAX_SEATS, Remedy, Round, SIZES, SeatId, Seating, roster, seating_record};
pub use guide::{GuidePart, guide};
pub use header::ClassHeader;
pub use live::{
    Broker, LiveMessage, LiveSide, Login, MqttFault, MqttSession, PING_MILLISECONDS, Received, Reception, RetryWait,
    broker_address,
};
pub use opening::{LinkedClass, link_to, link_to_new};
pub use results::{
    Amendment, Ballot, HandQuestion, HandRow, IncomingReport, PastedCodes, RoundTally, SeatClaim, StudentChoices,
    StudentReport, TeacherEntry, Turnout, VoteColumn, VoteCounts, hand_rows, report_code, round_csv, summary,
};
pub use reveal::slides;
pub use settings::{ClassSettings, Way};
pub use students::{
    Answers, StudentEvent, StudentState, StudentStep, class_code, invitation, is_local, join_page, public_address, qr,
};
pub use timer::{TimedPhase, Timer};
