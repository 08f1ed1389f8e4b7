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
use settings::{Budget, PolicyMenu};

#[component]
pub fn MemoryPanel() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let policy = Memo::new(move |_| open_board.settings().policy);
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
        <div class="panel memory">
            <div class="memory-head">
                <div>
                    <h2>{t!("memory.title")}</h2>
                    <p class="note">{t!("memory.what")}</p>
                </div>
                <Show when=move || open_board.shows(PagePart::Policy)><PolicyMenu /></Show>
            </div>
            <p class="note">{explanation}</p>
            <Show when=move || open_board.shows(PagePart::Budget)><Budget /></Show>
            <div class="memory-lists" tabindex="0" role="group" aria-label=t!("memory.title")>
                <KeptLines />
                <p class="note" hidden=move || remark.read().is_empty()>{remark}</p>
                <Show when=move || policy.get().needs_model()><OnDemand load=load_memory_maker /></Show>
                <LeftOutLines />
            </div>
        </div>
    }
}
