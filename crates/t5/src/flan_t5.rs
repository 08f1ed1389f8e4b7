//! Loading the model from its parts, and scoring a prompt's options.

use serde::Serialize;

use crate::{
    limits::{Error, LETTERS, MAX_TOKENS},
    model::T5,
    simd,
    vocabulary::Pieces,
    weights::Tensors,
};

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
