//! The guided lesson and its puzzles. Their words are in `public/lessons/`; their numbers come from the engine.

mod attempt;
mod course;
mod figures;
mod forms;
pub mod meeting;
mod playthrough;
pub mod progress;
mod puzzles;
pub mod questions;
mod receipts;
mod scene;
mod senders;
mod steps;

pub use attempt::PuzzleAttempt;
pub use course::{Chapter, Course, HOMEWORK_STEP, Page};
pub use figures::Figures;
pub use forms::TwoForms;
pub use playthrough::Playthrough;
pub use puzzles::{PUZZLES, Puzzle};
pub use receipts::{HandedIn, LEARNER_BITS, PastedReceipts, Receipt};
pub use scene::LessonScene;
pub use steps::{LessonStep, QUIET_DISCLOSURE, STEPS, Task};
