//! What can be done with any results: comparing two sides, auditing each task, or going on to a real model.

use std::sync::Arc;

use app::{shared::links::study_link, t};
use engine::Policy;
use leptos::prelude::*;
use study::{Design, Plan};

use super::{audit::Audit, compare::Compare, trials::Shown};
use crate::{browser::page, components::Drawer, shared::Navigation};

/// `source` is a run's id, or empty for the simulated decider.
#[component]
pub fn CompareDrawer(
    plan: Signal<Option<Arc<Plan>>>,
    source: String,
    #[prop(optional)] starts_open: bool,
) -> impl IntoView {
    if starts_open {
        page::reveal_soon(".compare".to_owned());
    }
    view! {
        <Drawer summary=t!("compare.open") starts_open><Compare plan first=source.clone() second=source.clone() /></Drawer>
    }
}

#[component]
pub fn AuditDrawer(
    shown: Shown,
    #[prop(optional)] starts_open: bool,
    #[prop(optional)] on_need: Option<Callback<Policy>>,
) -> impl IntoView {
    if starts_open {
        page::reveal_soon(".audit".to_owned());
    }
    view! { <Drawer kind="audit" summary=t!("audit.open") starts_open><Audit shown on_need /></Drawer> }
}

#[component]
pub fn RealModelLink(design: RwSignal<Design>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let address = move || navigation.in_language(study_link::write(&design.read()).with("show", "runs")).to_string();
    view! { <a class="button" href=address>{t!("study.use-model")}</a> }
}
