//! The board: one scenario, and all that follows from it.

pub mod arrange;
mod board;
mod board_result;
pub mod comparison;
mod edit_session;
pub mod embed;
mod history;
pub mod last_boards;
pub mod live;
pub mod matrix;
mod model_answer;
mod names;
pub mod own_decision;
mod pasted_list;
pub mod picture;
pub mod play_link;
pub mod points;
pub mod rewording;
pub mod seesaw;
mod snapshot;
mod story;
mod talk;
mod verdict;

pub use board::{Applied, Board};
pub use board_result::{BoardResult, decider_input_by_rule};
pub use model_answer::{ModelAnswer, calls_to_repeat, decide};
pub use names::{place_name, typed_names};
pub use snapshot::FactId;
pub use story::{Beat, NoStory, Scene, Story};
pub use talk::Playback;
pub use verdict::{Remark, Rightness, Verdict, role_of, sides};
