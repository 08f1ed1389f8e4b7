//! Testing the user's own code by files: the cases go out, and the results come back under a name.

use std::sync::Arc;

use app::{
    memories::{own_code::OwnCode, saved::ArrivingLines},
    shared::text::{Named, Sentence, number::grouped},
    t,
};
use engine::{Choice, Pace};
use leptos::prelude::*;
use study::{Design, Plan};
use web_sys::File;

use super::saved_sets::SavedSets;
use crate::{
    browser::{
        Upload, clock,
        files::{self, Download},
    },
    components::{Button, DropZone, FileButton, Progress, Refusal, TextField},
    shared::{Drafts, Job, Notices},
};

const USUAL_NAME: &str = "mine";

/// What differs between the two kinds of code.
struct Recipe {
    cases: &'static str,
    script: &'static str,
    source: &'static str,
    results: &'static str,
}

impl Recipe {
    fn of(code: OwnCode) -> Self {
        match code {
            OwnCode::Pipeline => Self {
                cases: "briefings.jsonl",
                script: "team.py",
                source: include_str!("../../examples/team.py"),
                results: "answers.jsonl",
            },
            OwnCode::Memory => Self {
                cases: "cases.jsonl",
                script: "window.py",
                source: include_str!("../../examples/window.py"),
                results: "memories.jsonl",
            },
        }
    }
}

#[component]
pub fn OwnSteps(
    code: OwnCode,
    design: RwSignal<Design>,
    plan: Signal<Option<Arc<Plan>>>,
    sets: SavedSets,
    on_results: Callback<()>,
) -> impl IntoView {
    let Recipe { cases, script, source, results } = Recipe::of(code);
    let format = if code == OwnCode::Pipeline { t!("own.pipeline-format") } else { t!("own.format") };
    view! {
        <p>{code.hint()}</p>
        <ol class="own-steps">
            <li><Export code plan /></li>
            <li>
                <h2>{t!("own.step-run")}</h2>
                <p class="note">{format}</p>
                <pre tabindex="0">{format!("python3 {script} < {cases} > {results}")}</pre>
                <div class="row">
                    <Button kind="quiet" on_press=move || files::download(script, source)>{t!("own.example", name = script)}</Button>
                </div>
            </li>
            <li><Intake code design plan sets on_results /></li>
        </ol>
    }
}

#[component]
fn Export(code: OwnCode, plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let job = Job::new();
    let export = move || {
        let Some(plan) = plan.get() else { return };
        job.start(async move |pace| {
            let file = Download::default();
            for meeting in 0..plan.meetings() {
                for case in code.lines_of_meeting(&plan, meeting) {
                    file.add(&case.text);
                }
                pace.yield_now(meeting as f64 / plan.meetings() as f64).await;
            }
            file.save_as(Recipe::of(code).cases);
        });
    };
    let size = move || plan.get().map(|plan| t!("own.size", count = grouped(code.cases_in(&plan))));
    let export_label = if code == OwnCode::Pipeline { t!("own.export-briefings") } else { t!("own.export") };
    view! {
        <h2>{t!("own.step-export")}</h2>
        <p class="note">{size}</p>
        <div class="row">
            <Button kind="primary" submits=true disabled=Signal::derive(move || plan.get().is_none()) on_press=export>{export_label.clone()}</Button>
        </div>
        <Progress job label=t!("study.writing") />
    }
}

#[component]
fn Intake(
    code: OwnCode,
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
        code.named(name).map_err(|problem| problem.sentence())
    };
    let admit = async move |files: Vec<File>, pace: &dyn Pace| -> Result<Vec<String>, String> {
        let policy = untrack(policy)?;
        let plan = plan.get_untracked().ok_or_else(|| t!("study.no-templates"))?;
        let mut arrival = ArrivingLines::expecting(code, &plan, pace).await;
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
    let import_label = if code == OwnCode::Pipeline { t!("own.import-answers") } else { t!("own.import") };
    view! {
        <h2>{t!("own.step-import")}</h2>
        <DropZone kind="stack" on_drop=open>
            <TextField label=t!("own.name") placeholder=USUAL_NAME.to_owned() value=typed commit refusal=Signal::derive(move || policy().err()) />
            <div class="row"><FileButton label=import_label.clone() accept=".jsonl,.json,.txt" on_open=open /></div>
        </DropZone>
        <Progress job label=t!("import.reading") />
        <Refusal text=problem />
        {move || remarks.get().into_iter().map(|remark| view! { <p class="warning" role="alert">{remark}</p> }).collect_view()}
    }
}
