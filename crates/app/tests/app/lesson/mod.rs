//! The lesson.

mod claims;
mod meeting;
mod progress;
