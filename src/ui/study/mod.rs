//! The Study view: a design, and what the simulated decider or a real model makes of it.

mod audit;
mod batch;
mod design;
mod launch;
mod results;
mod run;
mod saved;
mod trials;

use results::{Source, Study};

use super::prelude::*;
use crate::{
    browser::address::Entry,
    choices,
    formats::{
        fragment::{Fragment, View},
        study_link,
    },
    study::{outcome::simulate, plan::Plan},
};

choices! {
    Tab in "study-tab" {
        Results = "results",
        Audit = "audit",
        Model = "model",
        Runs = "runs",
    }
}

pub fn view(fragment: &Fragment) -> AnyView {
    let tab = RwSignal::new(fragment.get("show").and_then(Tab::from_id).unwrap_or(Tab::Results));
    if let Some(id) = fragment.get("run") {
        return run::view(id.to_owned(), tab);
    }
    let (design, problems) = study_link::read(fragment);
    app().notices.refuse_all(problems);
    let (design, plan, failure) = (RwSignal::new(design), RwSignal::new(None::<Arc<Plan>>), RwSignal::new(None));
    let (study, job) = (RwSignal::new(None), Job::new());
    publish(move || study_link::write(&design.get()), tab);

    let run = move || {
        let design = design.get();
        study.set(None);
        plan.set(None);
        failure.set(None);
        job.start(async move |pace| {
            match app().library.chosen(&design).await.and_then(|templates| Plan::new(design, templates)).map(Arc::new) {
                Ok(ready) => {
                    plan.set(Some(ready.clone()));
                    let outcomes = simulate(&ready, pace).await;
                    study.set(Some(Arc::new(Study::of(ready, outcomes, Source::Simulated, pace).await)));
                }
                Err(problem) => failure.set(Some(problem)),
            }
        });
    };
    watch(run);

    let simulated = move |content: AnyView| {
        let is_stopped = move || !job.is_running() && study.read().is_none() && failure.read().is_none();
        let needs_model = move || design.get().policies.iter().any(|policy| policy.needs_model());
        all(vec![
            job.view(t!("study.running")),
            when(is_stopped, move || row(vec![primary(t!("study.run"), run)])),
            when(needs_model, || warning(t!("study.needs-model"))),
            content,
        ])
    };
    all(vec![
        group("page-head", vec![page_title(t!("study.title")), sentence(t!("study.intro"))]),
        design::view(design, plan),
        problem(failure),
        tabs(Tab::ALL, tab),
        remount(
            move || tab.get() as usize,
            move |_| match tab.get() {
                Tab::Results => simulated(results::view(study, None)),
                Tab::Audit => simulated(all(vec![
                    audit::view(study, None),
                    row(vec![button(t!("audit.with-model"), move || tab.set(Tab::Model))]),
                ])),
                Tab::Model => launch::view(plan),
                Tab::Runs => saved::view(),
            },
        ),
    ])
}

fn tabs(offered: &[Tab], tab: RwSignal<Tab>) -> AnyView {
    segments("tabs", t!("study.show"), named(offered), by_id(move || tab.get(), move |new| tab.set(new)))
}

fn publish(link: impl Fn() -> Fragment + 'static, tab: RwSignal<Tab>) {
    let is_first = std::cell::Cell::new(true);
    watch(move || {
        let link = link().with_unless("show", tab.get().id(), Tab::Results.id());
        app().navigation.publish(Ok(link), if is_first.replace(false) { Entry::Same } else { Entry::New });
    });
}

fn run_link(id: &str) -> Fragment {
    Fragment::new(View::Study).with("run", id)
}
