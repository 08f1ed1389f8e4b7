//! What the small model's line and its details share.

use hidden_profile_core::{app::recorded::opinion::Opinion, llm::scoring::Question};
use leptos::prelude::*;

/// The board's question, and what is known of its answer.
#[derive(Clone, Copy)]
pub struct Asked {
    pub question: Memo<Option<Question>>,
    pub opinion: Memo<Opinion>,
}
