//! The board: one scenario, and all that follows from it.

pub mod arrange;
mod board;
mod board_result;
pub mod comparison;
mod edit_session;
mod history;
pub mod live;
pub mod matrix;
mod model_answer;
pub mod play_link;
mod story;
mod talk;
mod verdict;

pub use board::{Applied, Board, FactId};
pub use board_result::{BoardResult, decider_input_by_rule};
pub use model_answer::{ModelAnswer, calls_to_repeat, decide};
pub use story::Scene;
pub use talk::Playback;
pub use verdict::{Remark, Rightness, Verdict};
