//! Has a real model make the memory, and says whose work it is.

use hidden_profile_core::{
    app::outlook::Outlook,
    llm::{
        recall::{Agreement, Recall},
        script::Blocked,
    },
    report::findings,
    t,
};
use leptos::prelude::*;

use crate::ui::{
    asking::{ModelRequest, Waiting},
    components::Button,
    state::{models::Models, stage::Stage},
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
    let maker = Memo::new(move |_| {
        let outlook = stage.outlook.get();
        models.made_memory(&outlook.meeting(), &outlook.scenario.settings).map(|(model, _)| model)
    });
    let is_by_another =
        move || maker.get().zip(models.connection.get()).is_some_and(|(maker, own)| maker != own.endpoint.model);
    view! {
        {move || maker.get().map(|model| view! { <p class="note">{credit(&stage.outlook.get(), &model)}</p> })}
        <Show when=move || is_unmade() || is_by_another()>
            <div class="stack">
                <Show when=is_unmade><p class="note">{t!("memory.needs-model")}</p></Show>
                <div class="row"><Button on_press=make>{t!("memory.make")}</Button></div>
                <Waiting request />
            </div>
        </Show>
    }
}

fn credit(outlook: &Outlook, model: &str) -> String {
    let by_model = t!("memory.by-model", model = model);
    let Ok(Recall::Lines { model_labels: Some(labels), .. }) = &outlook.recall else { return by_model };
    let mut agreement = Agreement::default();
    agreement.add(labels, &outlook.case.labels);
    [by_model, findings::agreement(outlook.scenario.settings.policy.needs, agreement)].join(" ")
}
