//! Has a real model make the memory, and says whose work it is.

use hidden_profile_core::app::outlook::Outlook;

use crate::{
    llm::{
        call::Blocked,
        recall::{Agreement, Recall},
    },
    report::findings,
    ui::{prelude::*, state::stage::Stage, widgets::errand::Errand},
};

pub fn view(stage: &'static Stage) -> AnyView {
    let is_unmade = || matches!(stage.now.get().recall, Err(Blocked::Calls(_)));
    all(vec![maybe(|| credit(&stage.now.get())), when(is_unmade, move || offer(stage))])
}

fn credit(now: &Outlook) -> Option<AnyView> {
    let by_model = t!("memory.by-model", model = app().models.name());
    Some(match now.recall.as_ref().ok()? {
        Recall::Summary { .. } => note(by_model),
        Recall::Lines { sorting, .. } if sorting.as_ref()?.fell_back => warning(t!("memory.fell-back")),
        Recall::Lines { sorting, .. } => {
            let mut agreement = Agreement::default();
            agreement.add(&sorting.as_ref()?.labels, &now.case.labels);
            note([by_model, findings::agreement(now.scenario.settings.policy.needs, agreement)].join(" "))
        }
    })
}

fn offer(stage: &'static Stage) -> AnyView {
    let errand = Errand::new();
    let make = move || {
        let now = stage.now.get_untracked();
        errand.start(Box::new(move |script| Recall::of(script, &now.meeting(), &now.scenario.settings).map(drop)));
    };
    stack(vec![note(t!("memory.needs-model")), row(vec![once("button", t!("memory.make"), make)]), errand.view()])
}
