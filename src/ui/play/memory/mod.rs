//! The memory: its policy and budget, what fitted, and what did not.

mod lines;
mod more;
mod settings;

use hidden_profile_core::{
    engine::policy::Needs,
    formats::fragment::Part,
    llm::{recall::Recall, script::Blocked},
    t,
    text::Choice,
};
use leptos::prelude::*;
use lines::{KeptLines, LeftOutLines};
use settings::{Budget, PolicyMenu};

use super::model::load_memory_maker;
use crate::ui::{components::OnDemand, state::stage::Stage};

pub use more::MoreSettings;
pub use settings::Control;

#[component]
pub fn MemoryPanel() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let policy = Memo::new(move |_| stage.settings().policy);
    let explanation = move || match stage.shows(Part::Policy) {
        true => policy.get().hint(),
        false => [policy.get().name(), policy.get().hint()].join(". "),
    };
    let remark = Memo::new(move |_| {
        let shown = stage.shown.get();
        match &shown.recall {
            Err(Blocked::Labels) => t!("memory.needs-labels"),
            Ok(Recall::Lines { lines, .. }) if lines.is_empty() => t!("memory.empty"),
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
                <Show when=move || stage.shows(Part::Policy)><PolicyMenu /></Show>
            </div>
            <p class="note">{explanation}</p>
            <Show when=move || stage.shows(Part::Budget)><Budget /></Show>
            <div class="memory-lists" tabindex="0" role="group" aria-label=t!("memory.title")>
                <KeptLines />
                <p class="note" hidden=move || remark.read().is_empty()>{remark}</p>
                <Show when=move || policy.get().needs_model()><OnDemand load=load_memory_maker /></Show>
                <LeftOutLines />
            </div>
        </div>
    }
}
