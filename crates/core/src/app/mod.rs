//! What a user does, as plain Rust over a [`store::Store`]. The page reads these values and sends them events.

pub mod arrange;
pub mod backup;
pub mod board;
pub mod checks;
pub mod classes;
pub mod comparison;
pub mod connection;
pub mod form;
pub mod intake;
pub mod labelling;
pub mod learning;
pub mod live;
pub mod local;
pub mod matrix;
pub mod memories;
pub mod model_answer;
pub mod model_request;
mod outbox;
pub mod outlook;
pub mod recorded;
pub mod records;
pub mod reply_cache;
pub mod runs;
pub mod shelf;
pub mod slides;
pub mod store;
pub mod story;
pub mod study;
pub mod talk;
pub mod verdict;

/// What only the outside world can supply to something new.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub random: u64,
    /// Milliseconds since 1970.
    pub time: f64,
}
