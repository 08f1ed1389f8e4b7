//! A run's own prompts, each with a preview, and its model for the memory.

use std::sync::Arc;

use app::{
    models::braced,
    runs::setup::Setup,
    shared::text::{Named, Sentence},
    t,
};
use engine::Choice;
use leptos::prelude::*;
use llm::wording::Slot;
use study::Plan;

use crate::components::{Button, Drawer, TextField};

#[component]
pub fn Prompts(setup: Memo<Setup>, on_change: Callback<Setup>, plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let commit_model = move |memory_model: String| {
        on_change.run(Setup { memory_model, ..setup.get_untracked() });
        Ok(())
    };
    view! {
        <p class="note">{t!("prompts.intro")}</p>
        {Slot::ALL.iter().map(|&slot| view! { <Prompt part=slot setup on_change plan /> }).collect_view()}
        <TextField
            label=t!("method.memory-model")
            placeholder=t!("prompts.same-model")
            value=Signal::derive(move || setup.read().memory_model.clone())
            commit=commit_model
        />
        <p class="note">{t!("prompts.memory-model")}</p>
    }
}

#[component]
fn Prompt(
    part: Slot,
    setup: Memo<Setup>,
    on_change: Callback<Setup>,
    plan: Signal<Option<Arc<Plan>>>,
) -> impl IntoView {
    let own = move || Some(setup.read().prompts[part].clone()).filter(|text| !text.is_empty());
    let commit = move |typed: String| {
        let mut new = setup.get_untracked();
        new.prompts[part] = typed;
        on_change.run(new);
        Ok(())
    };
    let preview = move || {
        plan.get().and_then(|plan| setup.read().preview(part, &plan)).unwrap_or_else(|| t!("prompts.no-preview"))
    };
    view! {
        <TextField
            kind="prompt"
            label=part.name()
            multiline=true
            value=Signal::derive(move || own().unwrap_or_else(|| part.built_in().to_owned()))
            commit
            refusal=Signal::derive(move || setup.read().prompt_problem(part).map(|problem| problem.sentence()))
        />
        <Show when=move || part != Slot::System>
            <div class="row spread">
                <p class="note">{t!("prompts.placeholders", names = braced(part.placeholders()))}</p>
                <Button kind="quiet" disabled=Signal::derive(move || own().is_none()) on_press=move || _ = commit(String::new())>
                    {t!("prompts.reset")}
                </Button>
            </div>
            <Drawer summary=t!("prompts.preview", prompt = part.name())><pre tabindex="0">{preview}</pre></Drawer>
        </Show>
    }
}
