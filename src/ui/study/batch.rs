//! A run's pending calls out as batch files, and their results back in.

use web_sys::File;

use crate::{
    browser::files::Download,
    engine::pace::Pace,
    formats::run_file,
    runner::{
        batch::{self, Splitter},
        run::Run,
    },
    text::number::grouped,
    ui::{prelude::*, state::runs, widgets::upload::Upload},
};

/// `reload` shows the run again from storage.
pub fn view(run: Memo<Run>, reload: Getter<()>) -> AnyView {
    let (job, failure, outcome) = (Job::new(), RwSignal::new(None), RwSignal::new(String::new()));
    let show = move |result: Result<String, String>| {
        failure.set(result.clone().err());
        outcome.set(result.unwrap_or_default());
    };
    let import = move |files: Vec<File>| {
        let reload = reload.clone();
        job.start(async move |pace| {
            let mut report = Report::default();
            let result = import(run.get_untracked(), files, &mut report, pace).await;
            show(Ok(t!(
                "batch.imported",
                replies = grouped(report.replies),
                failed = grouped(report.failed),
                known = grouped(report.known)
            )));
            failure.set(
                result.err().or(report
                    .first_problem
                    .map(|problem| t!("batch.unread", count = grouped(report.unread), problem = problem))),
            );
            reload();
        });
    };
    all(vec![
        note(t!("batch.intro")),
        row(vec![
            button(t!("batch.export"), move || {
                job.start(async move |pace| show(export(&run.get_untracked(), pace).await))
            }),
            file_button(t!("batch.import"), ".jsonl,.json,.txt", Arc::new(import)),
        ]),
        job.view(t!("study.writing")),
        problem(failure),
        status(t!("batch.title"), "", live_text(move || outcome.get())),
    ])
}

/// Calls that failed are pending here, so that another round picks them up.
async fn export(run: &Run, pace: &dyn Pace) -> Result<String, String> {
    let mut ledger = runs::read_entries(run, pace).await?;
    ledger.forget_failures();
    let (mut splitter, mut files, mut calls) = (Splitter::default(), Vec::new(), 0);
    ledger
        .settle_all(pace, &mut |call| {
            let line = batch::request_line(run, &call);
            files.extend(splitter.starts_file(&line).then(Download::default));
            files.last().inspect(|file| file.add(&line));
            calls += 1;
        })
        .await;
    let count = files.len();
    files
        .into_iter()
        .zip(1_usize..)
        .for_each(|(file, number)| file.save_as(&format!("batch-{}-{number}.jsonl", run.id)));
    Ok(if calls == 0 {
        t!("batch.nothing-pending")
    } else {
        t!("batch.exported", calls = grouped(calls), files = count)
    })
}

#[derive(Default)]
struct Report {
    replies: usize,
    failed: usize,
    known: usize,
    unread: usize,
    first_problem: Option<String>,
}

async fn import(mut run: Run, files: Vec<File>, report: &mut Report, pace: &dyn Pace) -> Result<(), String> {
    let uploads = files.into_iter().map(Upload::open).collect::<Result<Vec<_>, _>>()?;
    let _lock = runs::lock(&run.id).await?;
    let mut ledger = runs::read_entries(&run, pace).await?;
    for mut upload in uploads {
        while let Some(lines) = upload.more().await? {
            let mut new = String::new();
            for (number, line) in lines {
                match batch::read_result(&mut run, &line) {
                    Ok(entry) if ledger.has_reply(entry.key) => report.known += 1,
                    Ok(entry) => {
                        *if entry.result.is_ok() { &mut report.replies } else { &mut report.failed } += 1;
                        new += &run_file::write_entry(&entry);
                        ledger.enter(entry);
                    }
                    Err(problem) => {
                        report.unread += 1;
                        report.first_problem.get_or_insert_with(|| upload.problem_at(number, problem));
                    }
                }
            }
            if !new.is_empty() {
                runs::save_entries(&run.id, new).await?;
            }
        }
    }
    app().runs.save(run).await
}
