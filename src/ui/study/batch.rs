//! A run's pending calls out as batch files, and their results back in.

use std::collections::BTreeMap;

use hidden_profile_core::{
    app::runs::{BatchImport, BatchOrder, BatchRound, phase::RunError},
    runner::batch::MAX_REQUESTS,
    t,
    text::number::grouped,
};
use leptos::prelude::*;
use web_sys::File;

use crate::{
    browser::{files::Download, upload::Upload},
    ui::{
        components::{Button, Checkbox, FileButton, NumberField, Progress, Refusal},
        state::{drafts::Drafts, job::Job, models::Models, runs::RunDesk},
    },
};

#[component]
pub fn Batch(id: String, by_batch: bool) -> impl IntoView {
    let (desk, models, id, job) =
        (expect_context::<RunDesk>(), expect_context::<Models>(), StoredValue::new(id), Job::new());
    let (outcome, failure, retries_flawed) =
        (RwSignal::new(None::<String>), RwSignal::new(None::<String>), RwSignal::new(false));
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
            let round = desk
                .runs()
                .export_batch(&id.get_value(), order, &mut |file, line| files.entry(file).or_default().add(line), pace)
                .await;
            files
                .into_values()
                .zip(round.iter().flat_map(|round| &round.names))
                .for_each(|(file, name)| file.save_as(name));
            outcome.set(round.as_ref().ok().map(exported));
            failure.set(round.err().map(|problem| problem.to_string()));
        });
    };
    let withdraw = move || {
        job.start(async move |pace| {
            let count = desk.runs().withdraw_batch(&id.get_value(), pace).await;
            outcome.set(count.as_ref().ok().map(|&count| t!("batch.withdrawn", count = grouped(count))));
            failure.set(count.err().map(|problem| problem.to_string()));
        });
    };
    let import = move |files: Vec<File>| {
        job.start(async move |pace| {
            let (mut report, mut problems) = (BatchImport::default(), Vec::new());
            for file in files {
                let read = async {
                    desk.runs()
                        .import_batch(
                            &id.get_value(),
                            &mut Upload::open(file).map_err(RunError::File)?,
                            &mut report,
                            pace,
                        )
                        .await
                };
                problems.extend(read.await.err().map(|problem| problem.to_string()));
            }
            let BatchImport { replies, failed, known, unread, first_problem } = report;
            problems
                .extend(first_problem.map(|problem| t!("batch.unread", count = grouped(unread), problem = problem)));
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
    let written =
        (round.calls > 0).then(|| t!("batch.exported", calls = grouped(round.calls), files = round.names.len()));
    let held_back = (round.held_back > 0).then(|| t!("batch.held-back", count = grouped(round.held_back)));
    written
        .into_iter()
        .chain(held_back)
        .chain((round.still_out > 0).then(|| RunError::Exported(round.still_out).to_string()))
        .reduce(|first, second| [first, second].join(" "))
        .unwrap_or_else(|| t!("batch.nothing-pending"))
}
