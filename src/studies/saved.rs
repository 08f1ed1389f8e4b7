//! The runs in this browser: list, compare, export, import and delete.

use std::{cell::RefCell, sync::Arc};

use app::{
    runs::{Imported, ListedRun, Run, RunError},
    shared::{
        report::Table,
        text::{Named, number::grouped},
    },
    studies::{Study, answered, contrasts},
    t,
};
use engine::Pace;
use leptos::prelude::*;
use study::Plan;
use web_sys::File;

use super::compare::Compare;
use crate::{
    browser::Upload,
    components::{Button, Checkbox, Drawer, FileButton, Progress, Refusal, ReportTable},
    runs::{
        listing::{SavedRuns, name, state},
        tab_runs::{self, TabRuns},
    },
    shared::{Job, Navigation, Notices, spawn},
};

#[component]
pub fn Saved(plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let saved = expect_context::<SavedRuns>();
    let tab_runs = expect_context::<TabRuns>();
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let ticked = RwSignal::new(Vec::<String>::new());
    let compared = RwSignal::new(None::<(Vec<String>, Table)>);
    let chosen = Memo::new(move |_| ticked.get().into_iter().filter(|id| saved.find(id).is_some()).collect::<Vec<_>>());
    let compare = move || {
        let ids = chosen.get();
        let runs = chosen.get().iter().filter_map(|id| saved.find(id)).collect();
        job.start(async move |pace| match side_by_side(tab_runs, runs, pace).await {
            Ok(table) => compared.set(Some((ids, table))),
            Err(problem) => notices.refuse(problem.to_string()),
        });
    };
    let comparison = move || {
        let (ids, table) = compared.get().filter(|(ids, _)| *ids == chosen.get())?;
        Some(view! {
            <Compare plan first=ids[0].clone() second=ids[1].clone() />
            <Drawer summary=t!("runs.every-cell")><div class="panel"><ReportTable table=table.clone() /></div></Drawer>
        })
    };
    let import = move |files: Vec<File>| {
        notices.clear();
        job.start(async move |pace| {
            for file in files {
                let imported = match Upload::open(file) {
                    Ok(mut upload) => tab_runs.runs().import(&mut upload, pace).await,
                    Err(problem) => Err(RunError::File(problem)),
                };
                match imported {
                    Ok(Imported { run, is_cut_short: false }) => notices.inform(t!("runs.imported", name = name(&run))),
                    Ok(Imported { run, .. }) => notices.refuse(t!("runs.cut-short", name = name(&run))),
                    Err(problem) => notices.refuse(problem.to_string()),
                }
            }
        });
    };
    view! {
        <section class="panel">
            <h2>{t!("runs.title")}</h2>
            <p class="note">{move || if saved.all().is_empty() { t!("runs.none") } else { t!("runs.intro") }}</p>
            <Refusal text=Signal::derive(move || saved.trouble()) />
            <ul class="ruled saved-runs">
                <For each=move || saved.all() key=|listed| (listed.run.id.clone(), listed.run.name.clone()) let:listed>
                    <Item run=listed.run ticked />
                </For>
            </ul>
            <div class="row">
                <Button disabled=Signal::derive(move || chosen.read().len() < 2) on_press=compare>{t!("runs.compare-ticked")}</Button>
                <FileButton label=t!("runs.import") accept=".jsonl" on_open=import />
            </div>
            <Progress job label=t!("run.loading") />
        </section>
        {comparison}
    }
}

#[component]
fn Item(run: Run, ticked: RwSignal<Vec<String>>) -> impl IntoView {
    let saved = expect_context::<SavedRuns>();
    let tab_runs = expect_context::<TabRuns>();
    let notices = expect_context::<Notices>();
    let id = StoredValue::new(run.id.clone());
    let title = StoredValue::new(name(&run));
    let address = expect_context::<Navigation>().in_language(tab_runs::link(&run.id)).to_string();
    let size = [
        t!("runs.size", trials = grouped(run.plan.trials()), templates = grouped(run.plan.cases.len())),
        run.talk.name(),
    ]
    .join(" · ");
    let standing = move || {
        let listed = saved.find(&id.read_value())?;
        let Some(turn) = listed.latest else {
            return Some(if listed.run.by_batch { t!("run.awaits-batch") } else { t!("runs.state-unknown") });
        };
        let state = state(tab_runs.phase_of(&id.read_value()).as_ref(), &listed, turn.tally);
        Some(if turn.has_ended { [state, answered(turn.tally)].join(" · ") } else { state })
    };
    let toggle = move |is_on: bool| {
        ticked.write().retain(|other| *other != *id.read_value());
        if is_on {
            ticked.write().push(id.get_value());
        }
    };
    // The records stay in memory for as long as the offer to undo does.
    let delete = move || {
        let id = id.get_value();
        let deleted = t!("common.deleted", name = title.get_value());
        spawn(async move {
            match tab_runs.runs().delete(&id).await {
                Ok(removed) => notices.offer(deleted, t!("common.undo"), move || {
                    let removed = removed.clone();
                    spawn(async move { tab_runs.runs().restore(removed).await });
                }),
                Err(problem) => notices.refuse(problem.to_string()),
            }
        });
    };
    let export = move || {
        if let Some(listed) = saved.find(&id.read_value()) {
            saved.export(listed.run);
        }
    };
    view! {
        <li class="row spread">
            <Checkbox value=Signal::derive(move || ticked.read().contains(&id.read_value())) on_toggle=toggle>
                <span><span class="strong">{title.get_value()}</span><span class="detail">{size}</span><span class="standing">{standing}</span></span>
            </Checkbox>
            <div class="row">
                <a class="button" href=address>{t!("trials.open")}</a>
                <Button kind="quiet" on_press=export>{t!("runs.export")}</Button>
                <Button kind="quiet" on_press=delete>{t!("common.delete")}</Button>
            </div>
        </li>
    }
}

async fn side_by_side(tab_runs: TabRuns, runs: Vec<ListedRun>, pace: &dyn Pace) -> Result<Table, RunError> {
    let mut studies = Vec::new();
    for ListedRun { run, .. } in &runs {
        let run_state = RefCell::new(tab_runs.runs().open(run, pace).await?.run_state);
        studies.push((name(run), Study::of_run(&run_state, false, pace).await));
    }
    let columns: Vec<_> = studies.iter().map(|(name, study)| (name.clone(), study.report())).collect();
    Ok(contrasts::comparison(&columns))
}
