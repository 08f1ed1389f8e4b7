//! The runs in this browser: list, compare, export, import and delete.

use std::cell::RefCell;

use web_sys::File;

use super::{run::snapshot, run_link};
use crate::{
    browser::{clock, files::Download},
    engine::pace::Pace,
    formats::run_file,
    report::{Table, findings},
    runner::run::Run,
    text::{self, number::grouped},
    ui::{
        prelude::*,
        state::{
            records::{self, Change},
            runs,
        },
        widgets::{document, upload::Upload},
    },
};

pub fn name(run: &Run) -> String {
    [run.endpoint.model.clone(), clock::written(run.created, text::language().code)].join(" · ")
}

pub fn view() -> AnyView {
    let (runs, job) = (&app().runs, Job::new());
    let (ticked, comparison) = (RwSignal::new(Vec::<String>::new()), RwSignal::new(None::<Table>));
    watch(move || {
        app().vault.changed_elsewhere.track();
        spawn(async { app().notices.report(runs.reload().await) });
    });
    let item = move |run: Run| {
        let (id, own, exported, deleted) = (run.id.clone(), run.id.clone(), run.clone(), run.clone());
        let toggle = move |is_on: bool| {
            ticked.write().retain(|other| *other != own);
            ticked.write().extend(is_on.then(|| own.clone()));
        };
        let size = t!("report.size", decisions = grouped(run.plan.trials()), templates = grouped(run.plan.cases.len()));
        group(
            "row spread",
            vec![
                checkbox(
                    all(vec![words(name(&run)), span("note", [size, run.talk.name()].join(" "))]),
                    bind(move || ticked.read().contains(&id), toggle),
                ),
                row(vec![
                    link("button", t!("trials.open"), app().navigation.in_language(run_link(&run.id)).to_string()),
                    quiet(t!("runs.export"), move || export(exported.clone())),
                    quiet(t!("common.delete"), move || delete(deleted.clone())),
                ]),
            ],
        )
    };
    let ids = move || {
        xxhash_rust::xxh64::xxh64(runs.saved.read().iter().map(|run| run.id.as_str()).collect::<String>().as_bytes(), 0)
            as usize
    };
    let listed = remount(ids, move |_| match runs.saved.get() {
        none if none.is_empty() => note(t!("runs.none")),
        saved => list("ruled", saved.into_iter().map(item).collect()),
    });
    let chosen = move || ticked.get().iter().filter_map(|id| runs.find(id)).collect::<Vec<Run>>();
    let compare = move || {
        job.start(async move |pace| {
            app().notices.report(compare(chosen(), pace).await.map(|table| comparison.set(Some(table))))
        })
    };
    let import = move |files: Vec<File>| {
        job.start(async move |pace| {
            for file in files {
                app().notices.report(import(file, pace).await);
            }
        });
    };
    panel(
        t!("study-tab.runs"),
        vec![
            note(t!("runs.intro")),
            listed,
            row(vec![
                Button::new("button", words(t!("runs.compare")), compare).disabled(move || chosen().len() < 2).view(),
                file_button(t!("runs.import"), ".jsonl", Arc::new(import)),
            ]),
            job.view(t!("run.loading")),
            maybe(move || {
                Some(all(vec![subheading(t!("runs.comparison")), document::table(&comparison.get()?, None)]))
            }),
        ],
    )
}

async fn compare(runs: Vec<Run>, pace: &dyn Pace) -> Result<Table, String> {
    let mut studies = Vec::new();
    for run in &runs {
        studies.push(snapshot(run, &RefCell::new(runs::read_ledger(run, pace).await?), false, pace).await);
    }
    let columns: Vec<_> =
        runs.iter().zip(&studies).map(|(run, study)| (name(run), study.report().results, &study.analysis)).collect();
    Ok(findings::comparison(&columns))
}

pub fn export(run: Run) {
    spawn(async move {
        let entries = records::read(&run_file::entries_prefix(&run.id)).await;
        app().notices.report(entries.map(|entries| {
            let file = Download::default();
            file.add(&run_file::write_header(&run));
            entries.iter().for_each(|(_, lines)| file.add(lines));
            file.save_as(&format!("run-{}.jsonl", run.id));
        }));
    });
}

/// The records stay in memory for as long as the offer to undo does.
fn delete(run: Run) {
    let runs = &app().runs;
    let remove = async move || {
        let _lock = runs::lock(&run.id).await?;
        let (header, entries) = (run_file::header_key(&run.id), run_file::entries_prefix(&run.id));
        let removed = [records::read(&header).await?, records::read(&entries).await?].concat();
        records::write(vec![Change::Clear(header), Change::Clear(entries)]).await?;
        app().notices.offer(t!("common.deleted", name = name(&run)), t!("common.undo"), move || {
            let changes = removed.iter().map(|(key, text)| Change::Put(key.clone(), text.clone())).collect();
            spawn(async move { app().notices.report(records::write(changes).await.and(runs.reload().await)) });
        });
        runs.reload().await
    };
    spawn(async move { app().notices.report(remove().await) });
}

/// Nothing is stored unless every line can be read. A run that is already here gains the replies that it lacked.
async fn import(file: File, pace: &dyn Pace) -> Result<(), String> {
    let (mut upload, runs) = (Upload::open(file)?, &app().runs);
    let mut lines = upload.more().await?.unwrap_or_default();
    while lines.is_empty() {
        lines = upload.more().await?.ok_or_else(|| t!("run.not-one"))?;
    }
    let run = run_file::read_header(&lines.remove(0).1)?;
    let _lock = runs::lock(&run.id).await?;
    runs.reload().await?;
    let mut changes = match runs.find(&run.id) {
        Some(known) if known.endpoint.model != run.endpoint.model => return Err(t!("run.id-taken")),
        Some(_) => Vec::new(),
        None => vec![Change::Put(run_file::header_key(&run.id), run_file::write_header(&run))],
    };
    let (ledger, mut piece) = (runs::read_entries(&run, pace).await?, Some(lines));
    while let Some(lines) = piece {
        let mut entries = String::new();
        for (number, line) in lines {
            let entry = run_file::read_entry(&line).ok_or_else(|| upload.problem_at(number, t!("run.bad-line")))?;
            if !ledger.has_reply(entry.key) {
                entries.extend([&line, "\n"]);
            }
        }
        changes.extend((!entries.is_empty()).then(|| Change::Put(run_file::entries_key(&run.id, &entries), entries)));
        piece = upload.more().await?;
    }
    records::write(changes).await?;
    app().notices.inform(t!("runs.imported", name = name(&run)));
    runs.reload().await
}
