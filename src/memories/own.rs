//! Bring your own memory: the discussions go out, and the memories come back under a name.

use std::sync::Arc;

use app::{
    memories::{cases::OwnCase, memory_file::write_case, saved::Arrival},
    shared::text::{Sentence, number::grouped},
    t,
};
use engine::{Choice, Pace, Policy};
use leptos::prelude::*;
use study::{Design, Plan};
use web_sys::File;

use super::{own_list::OwnList, saved_sets::SavedSets};
use crate::{
    browser::{
        Upload, clock,
        files::{self, Download},
    },
    components::{Button, DropZone, FileButton, Progress, Refusal, TextField},
    shared::{Drafts, Job, Notices},
};

const EXAMPLE: &str = include_str!("../../examples/window.py");
const COMMAND: &str = "python3 window.py < cases.jsonl > memories.jsonl";
const USUAL_NAME: &str = "mine";

#[component]
pub fn OwnMemory(
    design: RwSignal<Design>,
    plan: Signal<Option<Arc<Plan>>>,
    sets: SavedSets,
    #[prop(into)] on_results: Callback<()>,
) -> impl IntoView {
    view! {
        <section class="panel launch">
            <h2>{t!("own.title")}</h2>
            <p>{t!("own.intro")}</p>
            <ol class="own-steps">
                <li><Export plan /></li>
                <li>
                    <h3>{t!("own.step-run")}</h3>
                    <p class="note">{t!("own.format")}</p>
                    <pre tabindex="0">{COMMAND}</pre>
                    <div class="row">
                        <Button kind="quiet" on_press=|| files::download("window.py", EXAMPLE)>{t!("own.example")}</Button>
                    </div>
                </li>
                <li><Intake design plan sets on_results /></li>
            </ol>
            <p class="note">{t!("own.in-ci")}</p>
        </section>
        <OwnList design sets on_results />
    }
}

#[component]
fn Export(plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let job = Job::new();
    let export = move || {
        let Some(plan) = plan.get() else { return };
        job.start(async move |pace| {
            let file = Download::default();
            for meeting in 0..plan.meetings() {
                for case in OwnCase::of_meeting(&plan, meeting) {
                    file.add(&write_case(&case));
                }
                pace.yield_now(meeting as f64 / plan.meetings() as f64).await;
            }
            file.save_as("cases.jsonl");
        });
    };
    let size =
        move || plan.get().map(|plan| t!("own.size", count = grouped(plan.meetings() * plan.design.budgets.len())));
    view! {
        <h3>{t!("own.step-export")}</h3>
        <p class="note">{size}</p>
        <div class="row">
            <Button kind="primary" submits=true disabled=Signal::derive(move || plan.get().is_none()) on_press=export>{t!("own.export")}</Button>
        </div>
        <Progress job label=t!("study.writing") />
    }
}

#[component]
fn Intake(
    design: RwSignal<Design>,
    plan: Signal<Option<Arc<Plan>>>,
    sets: SavedSets,
    on_results: Callback<()>,
) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let typed = RwSignal::from(expect_context::<Drafts>().text("own/name"));
    let problem = RwSignal::new(None);
    let remarks = RwSignal::new(Vec::<String>::new());
    let policy = move || {
        let typed = typed.read();
        let name = if typed.trim().is_empty() { USUAL_NAME } else { typed.trim() };
        Policy::own(name).map_err(|problem| problem.sentence())
    };
    let admit = async move |files: Vec<File>, pace: &dyn Pace| -> Result<Vec<String>, String> {
        let policy = untrack(policy)?;
        let plan = plan.get_untracked().ok_or_else(|| t!("study.no-templates"))?;
        let mut arrival = Arrival::expecting(&plan, pace).await;
        for file in files {
            arrival.read(&mut Upload::open(file)?).await?;
        }
        let remarks = arrival.remarks()?;
        let list = sets.list.get_untracked().unwrap_or_default();
        let saved = list.admit(policy, arrival.set, plan.design.clone(), clock::stamp());
        sets.change(saved.put()).await;
        design.write().include(saved.policy);
        notices.inform(t!("own.imported", count = grouped(saved.set.len()), name = saved.policy.id()));
        Ok(remarks)
    };
    let open = move |files: Vec<File>| {
        job.start(async move |pace| {
            let outcome = admit(files, pace).await;
            problem.set(outcome.clone().err());
            remarks.set(outcome.clone().unwrap_or_default());
            if outcome.is_ok_and(|remarks| remarks.is_empty()) {
                on_results.run(());
            }
        });
    };
    let commit = move |name: String| {
        typed.set(name);
        Ok(())
    };
    view! {
        <h3>{t!("own.step-import")}</h3>
        <DropZone kind="stack" on_drop=open>
            <TextField label=t!("own.name") placeholder=USUAL_NAME.to_owned() value=typed commit refusal=Signal::derive(move || policy().err()) />
            <div class="row"><FileButton label=t!("own.import") accept=".jsonl,.json,.txt" on_open=open /></div>
        </DropZone>
        <Progress job label=t!("import.reading") />
        <Refusal text=problem />
        {move || remarks.get().into_iter().map(|remark| view! { <p class="warning" role="alert">{remark}</p> }).collect_view()}
    }
}
