//! The budget and the tag mode that a study's tables show.

use std::sync::Arc;

use app::{
    studies::{Focus, Study},
    t,
};
use engine::{Choice, memory::TagMode};
use leptos::prelude::*;

use crate::{
    components::{Select, named},
    shared::Drafts,
};

#[derive(Clone, Copy)]
pub struct Focusing {
    pub focus: Memo<Focus>,
    study: Signal<Option<Arc<Study>>>,
    budget: RwSignal<String>,
    tags: RwSignal<String>,
}

impl Focusing {
    pub fn new(study: Signal<Option<Arc<Study>>>) -> Self {
        let [budget, tags] =
            ["study/budget", "study/tags"].map(|name| RwSignal::from(expect_context::<Drafts>().text(name)));
        let focus = Memo::new(move |_| {
            let usual = study.get().map(|study| Focus::usual(&study.plan)).unwrap_or_default();
            let wanted = Focus::new(
                budget.read().parse().unwrap_or(usual.budget),
                TagMode::from_id(&tags.read()).unwrap_or(usual.tags),
            );
            study.get().map_or(wanted, |study| wanted.within(&study.plan))
        });
        Self { focus, study, budget, tags }
    }
}

#[component]
pub fn FocusPicker(focusing: Focusing) -> impl IntoView {
    let Focusing { focus, study, budget, tags } = focusing;
    let design = move || study.get().map(|study| study.plan.design.clone()).unwrap_or_default();
    let budgets =
        move || design().budgets.iter().map(|budget| (budget.to_string(), format!("{budget}%"))).collect::<Vec<_>>();
    let has_choice = move || design().budgets.len() > 1 || design().tags.len() > 1;
    view! {
        <div class="row" hidden=move || !has_choice()>
            <Select
                kind="inline"
                label=t!("memory.budget")
                options=Signal::derive(budgets)
                value=Signal::derive(move || focus.get().budget.to_string())
                on_choose=move |id: String| budget.set(id)
            />
            <Select
                kind="inline"
                label=t!("memory.tags")
                options=Signal::derive(move || named(&design().tags))
                value=Signal::derive(move || focus.get().tags.id().to_owned())
                on_choose=move |id: String| tags.set(id)
            />
        </div>
    }
}
