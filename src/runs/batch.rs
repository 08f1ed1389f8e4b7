//! A run's pending calls out as batch files, and their results back in.

use std::collections::BTreeMap;

use app::{
    runs::{BatchImport, BatchOrder, BatchRound, RunError, batch_file::MAX_REQUESTS},
    shared::text::number::grouped,
    t,
};
use leptos::prelude::*;
use web_sys::File;

use super::tab_runs::TabRuns;
use crate::{
    browser::{Upload, files::Download},
    components::{Button, Checkbox, FileButton, NumberField, Progress, Refusal},
    models::connected::Models,
    shared::{Drafts, Job},
};

#[component]
pub fn Batch(id: String, by_batch: bool) -> impl IntoView {
    let tab_runs = expect_context::<TabRuns>();
    let models = expect_context::<Models>();
    let id = StoredValue::new(id);
    let job = Job::new();
    let outcome = RwSignal::new(None::<String>);
    let failure = RwSignal::new(None::<String>);
    let retries_flawed = RwSignal::new(false);
    let size = RwSignal::from(expect_context::<Drafts>().text("study/batch-size"));
    let calls_per_file = move || size.read().parse().unwrap_or(MAX_REQUESTS as u32);
    let export = move || {
        let order = BatchOrder {
            calls_per_file: calls_per_file() as usize,
            retries_flawed: retries_flawed.get(),
            connection: models.connection.get(),
        };
        job.start(async move |pace| {
            let mut files = BTreeMap::<usize, Download>::new();
            let mut write = |file: usize, line: &str| files.entry(file).or_default().add(line);
            let round = tab_runs.runs().export_batch(&id.get_value(), order, &mut write, pace).await;
            if let Ok(round) = &round {
                for (file, name) in files.into_values().zip(&round.names) {
                    file.save_as(name);
                }
            }
            outcome.set(round.as_ref().ok().map(exported));
            failure.set(round.err().map(|problem| problem.to_string()));
        });
    };
    let withdraw = move || {
        job.start(async move |pace| {
            let count = tab_runs.runs().withdraw_batch(&id.get_value(), pace).await;
            outcome.set(count.as_ref().ok().map(|&count| t!("batch.withdrawn", count = grouped(count))));
            failure.set(count.err().map(|problem| problem.to_string()));
        });
    };
    let import = move |files: Vec<File>| {
        job.start(async move |pace| {
            let mut report = BatchImport::default();
            let mut problems = Vec::new();
            for file in files {
                let read = match Upload::open(file) {
                    Ok(mut upload) => {
                        tab_runs.runs().import_batch(&id.get_value(), &mut upload, &mut report, pace).await
                    }
                    Err(problem) => Err(RunError::File(problem)),
                };
                if let Err(problem) = read {
                    problems.push(problem.to_string());
                }
            }
            let BatchImport { replies, failed, known, unread, first_problem } = report;
            if let Some(problem) = first_problem {
                problems.push(t!("batch.unread", count = grouped(unread), problem = problem));
            }
            outcome.set(Some(t!(
                "batch.imported",
                replies = grouped(replies),
                failed = grouped(failed),
                known = grouped(known)
            )));
            failure.set((!problems.is_empty()).then(|| problems.join(" ")));
        });
    };
    view! {
        <p class="note">{t!("batch.intro")}</p>
        <div class="row">
            <Button kind=if by_batch { "primary" } else { "" } submits=true on_press=export>{t!("batch.export")}</Button>
            <FileButton label=t!("batch.import") accept=".jsonl,.json,.txt" on_open=import />
            <Button kind="quiet" on_press=withdraw>{t!("batch.withdraw")}</Button>
            <NumberField
                kind="inline count"
                label=t!("batch.size")
                range=1..=MAX_REQUESTS as u32
                value=Signal::derive(calls_per_file)
                on_commit=move |calls: u32| size.set(calls.to_string())
            />
            <Checkbox value=retries_flawed on_toggle=move |is_on: bool| retries_flawed.set(is_on)>{t!("batch.retry")}</Checkbox>
        </div>
        <Progress job label=t!("study.writing") />
        <Refusal text=failure />
        <p role="status" aria-label=t!("batch.title")>{outcome}</p>
    }
}

fn exported(round: &BatchRound) -> String {
    let mut sentences = Vec::new();
    if round.calls > 0 {
        sentences.push(t!("batch.exported", calls = grouped(round.calls), files = round.names.len()));
    }
    if round.held_back > 0 {
        sentences.push(t!("batch.held-back", count = grouped(round.held_back)));
    }
    if round.still_out > 0 {
        sentences.push(RunError::Exported(round.still_out).to_string());
    }
    if sentences.is_empty() { t!("batch.nothing-pending") } else { sentences.join(" ") }
}
