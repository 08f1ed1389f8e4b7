//! FLAN-T5 as a decider: one forward pass over a prompt gives the probability of each option's letter.
//!
//! [`pack`] turns the official files into parts. A [`Loader`] takes those parts, and becomes a [`FlanT5`].

mod attention;
mod model;
mod pack;
mod simd;
mod vocabulary;
mod weights;
#[cfg(target_arch = "wasm32")]
mod worker;

pub use pack::{QUANTISATION, pack};

use serde::Serialize;

use model::T5;
use vocabulary::Pieces;
use weights::Tensors;

/// The length that the model was trained on. It takes more without complaint, and reads it badly.
pub const MAX_TOKENS: usize = 512;
pub const LETTERS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the prompt has {0} tokens, and the model reads {MAX_TOKENS}")]
    TooLong(usize),
    #[error("the model chooses among 2 to {most} options, not {0}", most = LETTERS.len())]
    Options(usize),
    #[error("the model's files lack {0}")]
    Lacks(String),
    #[error("the tokenizer failed: {0}")]
    Tokenizer(#[from] tokenizers::Error),
    #[error("the model's configuration cannot be read: {0}")]
    Configuration(#[from] serde_json::Error),
    #[error(transparent)]
    Candle(#[from] candle_core::Error),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scored {
    /// One for each option, in the prompt's order. They add up to 1.
    pub probabilities: Vec<f32>,
    pub tokens: usize,
    /// The pieces of the prompt that the model has no token for, each once.
    pub unread: Vec<String>,
}

/// Takes parts one at a time, in any order, so that no more than one is ever in memory twice.
#[derive(Default)]
pub struct Loader {
    weights: Tensors,
    vocabulary: Option<Pieces>,
}

impl Loader {
    pub fn add(&mut self, part: &[u8]) -> Result<(), Error> {
        if part.starts_with(b"GGUF") {
            return self.weights.add(part);
        }
        self.vocabulary = Some(Pieces::read(part)?);
        Ok(())
    }

    pub fn finish(self) -> Result<FlanT5, Error> {
        let vocabulary = self.vocabulary.ok_or_else(|| Error::Lacks("the tokenizer".to_owned()))?;
        Ok(FlanT5 { model: T5::take(self.weights)?, vocabulary })
    }
}

pub struct FlanT5 {
    model: T5,
    vocabulary: Pieces,
}

impl FlanT5 {
    /// The prompt must list its options as `(A)`, `(B)` and so on.
    pub fn score(&self, prompt: &str, options: usize) -> Result<Scored, Error> {
        if !(2..=LETTERS.len()).contains(&options) {
            return Err(Error::Options(options));
        }
        let (tokens, unread) = self.vocabulary.encode(prompt)?;
        if tokens.len() > MAX_TOKENS {
            return Err(Error::TooLong(tokens.len()));
        }
        let logits = self.model.letter_logits(&tokens, &self.vocabulary.answer_start()?)?.narrow(0, 0, options)?;
        let probabilities = simd::softmax(&logits)?.to_vec1()?;
        Ok(Scored { probabilities, tokens: tokens.len(), unread })
    }
}
