//! The exercise with people: who sits where, what each is given, and what comes back.

mod class;
mod class_list;
mod clock;
mod edit;
mod exercises;
mod groups;
mod header;
pub mod header_record;
pub mod key;
pub mod legacy;
mod live;
mod published;
mod results;
mod reveal;
mod settings;
mod students;
mod timer;

pub use class::{Class, ClassEvent};
pub use class_list::ClassList;
pub use clock::{Clock, ClockEvent, Moment};
pub use edit::ClassEdit;
pub use exercises::{CASES, Exercise, Handout, RoleBriefing, drafts, exercise_file};
pub use groups::{GroupCondition, MAX_SEATS, Remedy, Round, SIZES, Seating, roster, seating_record};
pub use header::ClassHeader;
pub use live::{Broker, LiveMessage, LiveSide, Login, MqttFault, MqttSession, Received, broker_address};
pub use results::{
    Amendment, Filed, PastedCodes, StudentReport, TeacherEntry, Turnout, report_code, round_csv, summary,
};
pub use reveal::slides;
pub use settings::ClassSettings;
pub use students::{Answers, StudentEvent, StudentState, StudentStep, invitation, is_local, public_address, qr};
pub use timer::{TimedPhase, Timer};
