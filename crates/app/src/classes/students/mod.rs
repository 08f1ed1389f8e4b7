//! The students' link, and their way through a class.

mod address;
pub mod class_code;
pub mod invitation;
mod inviting;
pub mod qr;
mod student_record;
mod student_state;

pub use address::{is_local, join_page, public_address};
pub use student_state::{Answers, StudentEvent, StudentState, StudentStep};
