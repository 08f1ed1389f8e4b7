//! What the model can take, and why it may refuse.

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
