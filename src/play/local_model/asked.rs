//! What the small model's line and its details share.

use app::recorded::Opinion;
use leptos::prelude::*;
use llm::scoring::prompt::ScoringPrompt;

/// The board's question, and what is known of its answer.
#[derive(Clone, Copy)]
pub struct Asked {
    pub question: Memo<Option<ScoringPrompt>>,
    pub opinion: Memo<Opinion>,
}
