//! The teacher's guide, with each case's solution behind a press.

use app::{
    classes::{CASES, GuidePart, guide},
    t,
};
use futures::future::try_join_all;
use leptos::prelude::*;

use super::cases;
use crate::{
    components::{Drawer, ReportBlocks},
    shared::{Job, Notices},
};

#[component]
pub fn Guide() -> impl IntoView {
    let notices = expect_context::<Notices>();
    let parts = RwSignal::new(Vec::new());
    Job::new().start(async move |_| {
        notices.report(try_join_all(CASES.map(cases::in_language)).await.map(|cases| parts.set(guide(&cases))))
    });
    let part = |GuidePart { section, solution }: GuidePart| {
        let solution = (!solution.is_empty()).then(|| {
            view! { <Drawer summary=t!("guide.solution")><ReportBlocks blocks=solution.clone() /></Drawer> }
        });
        view! { <section class="stack"><h2>{section.title}</h2><ReportBlocks blocks=section.blocks />{solution}</section> }
    };
    view! {
        <article class="panel guide" aria-label=t!("class-tab.guide")>{move || parts.get().into_iter().map(part).collect_view()}</article>
    }
}
