//! FLAN-T5 as a decider: one forward pass over a prompt gives the probability of each option's letter.
//!
//! [`pack`] turns the official files into parts. A [`Loader`] takes those parts, and becomes a [`FlanT5`].

mod attention;
mod flan_t5;
mod limits;
mod model;
mod pack;
mod simd;
mod vocabulary;
mod weights;
#[cfg(target_arch = "wasm32")]
mod worker;

pub use flan_t5::{FlanT5, Loader, Scored};
pub use limits::{Error, LETTERS, MAX_TOKENS};
pub use pack::{QUANTISATION, pack};
