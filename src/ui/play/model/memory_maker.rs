//! Has a real model make the memory, and says whose work it is.

use hidden_profile_core::app::outlook::Outlook;
use leptos::prelude::*;

use crate::{
    llm::{
        call::Blocked,
        recall::{Agreement, Recall},
    },
    report::findings,
    t,
    ui::{
        asking::{Errand, Waiting},
        components::Button,
        state::{models::Models, stage::Stage},
    },
};

#[component]
pub fn MemoryMaker() -> impl IntoView {
    let (stage, models, errand) = (expect_context::<Stage>(), expect_context::<Models>(), Errand::new());
    errand.drop_on(move || stage.scenario.get());
    let make = move || {
        let now = stage.now.get_untracked();
        errand.start(Box::new(move |script| Recall::of(script, &now.meeting(), &now.scenario.settings).map(drop)));
    };
    let is_unmade = move || matches!(stage.now.get().recall, Err(Blocked::Calls(_)));
    let is_outdated = move || stage.settings().policy.needs_model() && models.has_changed();
    view! {
        {move || credit(&stage.now.get(), &models.name()).map(|(class, text)| view! { <p class=class>{text}</p> })}
        <Show when=move || is_unmade() || is_outdated()>
            <div class="stack">
                <Show when=is_unmade><p class="note">{t!("memory.needs-model")}</p></Show>
                <div class="row"><Button on_press=make>{t!("memory.make")}</Button></div>
                <Waiting errand />
            </div>
        </Show>
    }
}

/// A sentence with its class.
fn credit(now: &Outlook, model: &str) -> Option<(&'static str, String)> {
    let by_model = t!("memory.by-model", model = model);
    Some(match now.recall.as_ref().ok()? {
        Recall::Summary { .. } => ("note", by_model),
        Recall::Lines { sorting, .. } if sorting.as_ref()?.fell_back => ("warning", t!("memory.fell-back")),
        Recall::Lines { sorting, .. } => {
            let mut agreement = Agreement::default();
            agreement.add(&sorting.as_ref()?.labels, &now.case.labels);
            ("note", [by_model, findings::agreement(now.scenario.settings.policy.needs, agreement)].join(" "))
        }
    })
}
