//! Slides for a projector, for Class and for homework.

mod deck;
mod draw;
pub mod screen;

pub use deck::Deck;
pub use draw::panel;
