//! Who sits where, and what each group is given.

mod group_setup;
pub mod roster;
mod round;
mod seat_id;
mod seating;
pub mod seating_record;

pub use group_setup::GroupCondition;
pub(crate) use group_setup::GroupSetup;
pub(crate) use round::MAX_ROUNDS;
pub use round::{Remedy, Round};
pub use seat_id::SeatId;
pub use seating::{MAX_SEATS, SIZES, Seating};
pub(crate) use seating::{STUDENTS, Student};
