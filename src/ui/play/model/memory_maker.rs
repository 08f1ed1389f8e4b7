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
        asking::{ModelRequest, Waiting},
        components::Button,
        state::{models::Models, stage::Stage},
    },
};

#[component]
pub fn MemoryMaker() -> impl IntoView {
    let (stage, models, request) = (expect_context::<Stage>(), expect_context::<Models>(), ModelRequest::new());
    request.drop_on(move || stage.scenario.get());
    let make = move || {
        let outlook = stage.outlook.get_untracked();
        request.start(Box::new(move |script| {
            Recall::of(script, &outlook.meeting(), &outlook.scenario.settings).map(drop)
        }));
    };
    let is_unmade = move || matches!(stage.outlook.get().recall, Err(Blocked::Calls(_)));
    let is_outdated = move || stage.settings().policy.needs_model() && models.has_changed();
    view! {
        {move || credit(&stage.outlook.get(), &models.name()).map(|(class, text)| view! { <p class=class>{text}</p> })}
        <Show when=move || is_unmade() || is_outdated()>
            <div class="stack">
                <Show when=is_unmade><p class="note">{t!("memory.needs-model")}</p></Show>
                <div class="row"><Button on_press=make>{t!("memory.make")}</Button></div>
                <Waiting request />
            </div>
        </Show>
    }
}

/// A sentence with its class.
fn credit(outlook: &Outlook, model: &str) -> Option<(&'static str, String)> {
    let by_model = t!("memory.by-model", model = model);
    Some(match outlook.recall.as_ref().ok()? {
        Recall::Summary { .. } => ("note", by_model),
        Recall::Lines { sorting, .. } if sorting.as_ref()?.fell_back => ("warning", t!("memory.fell-back")),
        Recall::Lines { sorting, .. } => {
            let mut agreement = Agreement::default();
            agreement.add(&sorting.as_ref()?.labels, &outlook.case.labels);
            ("note", [by_model, findings::agreement(outlook.scenario.settings.policy.needs, agreement)].join(" "))
        }
    })
}
