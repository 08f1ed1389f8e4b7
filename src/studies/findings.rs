//! Findings: the paper's design on the simulated decider, the recorded run, and the user's own runs.

use app::{
    shared::links::{fragment::Fragment, study_link},
    t,
};
use engine::{Choice, choices};
use leptos::prelude::*;

use super::{
    design::DesignForm,
    more::CompareDrawer,
    planned::{PlannedStudy, StudyProgress},
    recorded::Recorded,
    results::Results,
    saved::Saved,
    tabs::LinkedTabs,
};
use crate::{components::Button, runs::Launch, shared::Notices};

choices! {
    StudyTab in "study-tab" {
        Results = "results",
        Recorded = "recorded",
        Runs = "runs",
    }
}

/// `show` is a tab, or else something in one.
#[component]
pub fn Findings(link: Fragment, show: String) -> impl IntoView {
    let around = if show == "model" { StudyTab::Runs } else { StudyTab::Results };
    let tab = RwSignal::new(StudyTab::from_id(&show).unwrap_or(around));
    let (design, problems) = study_link::read(&link);
    expect_context::<Notices>().refuse_all(problems);
    let planned = PlannedStudy::follow(design, Memo::new(move |_| tab.get() == StudyTab::Results), false.into());
    let PlannedStudy { design, plan, shown, .. } = planned;
    let compares = show == "compare";
    let content = move || match tab.get() {
        StudyTab::Results => view! {
            <DesignForm design plan />
            <StudyProgress planned />
            <Results shown><CompareDrawer plan source=String::new() starts_open=compares /></Results>
            <div class="row"><Button on_press=move || tab.set(StudyTab::Runs)>{t!("study.use-model")}</Button></div>
        }
        .into_any(),
        StudyTab::Recorded => view! { <Recorded /> }.into_any(),
        StudyTab::Runs => view! {
            <Saved plan />
            <DesignForm design plan />
            <StudyProgress planned />
            <Launch plan />
        }
        .into_any(),
    };
    view! {
        <div class="page-head">
            <h1 tabindex="-1">{t!("study.title")}</h1>
            <p>{t!("study.intro")}</p>
        </div>
        <LinkedTabs tab link=Signal::derive(move || study_link::write(&design.get())) />
        {content}
    }
}
