//! Slides for a projector, for Class and for homework.

mod deck;
mod draw;
mod printed;
mod screen;

pub use deck::Deck;
pub use draw::{SimulatedMark, panel};
pub use screen::{Fitted, listen_to_clicker, ticking};
