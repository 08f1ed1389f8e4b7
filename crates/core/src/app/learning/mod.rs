//! A reader's way through the lesson, and a teacher's view of it as homework.

pub mod attempt;
pub mod course;
pub mod playthrough;
pub mod progress;
pub mod questions;
pub mod receipts;
