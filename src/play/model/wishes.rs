//! What the user has asked of the model's panel.

use engine::Scenario;
use leptos::prelude::*;

/// What the user has pressed for, which the answer panel takes up once its code is here.
#[derive(Clone, Copy)]
pub struct Wishes {
    /// The scenario's question is to be put. It is taken, so one press is one question.
    pub asks: RwSignal<Option<Scenario>>,
    pub shows_prompt: RwSignal<bool>,
}
