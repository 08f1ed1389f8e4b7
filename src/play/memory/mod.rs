//! The memory: its policy and budget, what fitted, and what did not.

mod lines;
mod more;
mod settings;

pub use more::MoreSettings;
pub use settings::Control;

use app::{
    shared::{links::fragment::PagePart, text::Named},
    t,
};
use engine::Needs;
use leptos::prelude::*;
use llm::{Blocked, decider_input::DeciderInput};

use super::{model::load_memory_maker, open_board::OpenBoard};
use crate::components::OnDemand;
use lines::{KeptLines, LeftOutLines};
use settings::{Budget, MAIN_POLICIES, PolicyMenu};

#[component]
pub fn MemoryPanel() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let policy = Memo::new(move |_| open_board.settings().policy);
    // Until then, what was left out is a row of marks, and on a phone so is what was kept.
    let is_unfolded = RwSignal::new(false);
    let explanation = move || {
        if open_board.shows(PagePart::Policy) {
            policy.get().hint()
        } else {
            [policy.get().name(), policy.get().hint()].join(". ")
        }
    };
    let remark = Memo::new(move |_| {
        let shown = open_board.shown.get();
        match &shown.decider_input {
            Err(Blocked::Labels) => t!("memory.needs-labels"),
            Ok(DeciderInput::Lines { lines, .. }) if lines.is_empty() => t!("memory.empty"),
            Ok(_) if policy.get().needs == Needs::AuthorLabels && shown.case.template.model_labelled => {
                t!("editor.model-labelled")
            }
            _ => String::new(),
        }
    });
    view! {
        <div class="panel memory" class:unfolded=move || is_unfolded.get() || policy.get().writes_text()>
            <h2>{t!("memory.title")}</h2>
            <Show when=move || open_board.shows(PagePart::Policy)><PolicyMenu kind="bare policy" /></Show>
            <p class="note rule" class:needed=move || !open_board.shows(PagePart::Policy) || !MAIN_POLICIES.contains(&policy.get())>{explanation}</p>
            <Show when=move || open_board.shows(PagePart::Budget)><Budget /></Show>
            <div class="memory-lists" tabindex="0" role="group" aria-label=t!("memory.title")>
                <KeptLines />
                <p class="note" hidden=move || remark.read().is_empty()>{remark}</p>
                <Show when=move || policy.get().needs_model()><OnDemand load=load_memory_maker /></Show>
            </div>
            <LeftOutLines is_unfolded />
        </div>
    }
}
