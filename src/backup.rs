//! The buttons that make and restore a backup.

use app::{
    backup::{Restoration, backup_file::MAX_FILE_BYTES},
    shared::text::number::grouped,
    t,
};
use leptos::prelude::*;
use web_sys::File;

use crate::{
    browser::Upload,
    components::{Button, FileButton, Progress, Refusal},
    models::connected::Models,
    shared::{Job, Notices, StoredRecords},
    templates::AllTemplates,
};

#[component]
pub fn Backup() -> impl IntoView {
    let stored_records = expect_context::<StoredRecords>();
    let all_templates = expect_context::<AllTemplates>();
    let models = expect_context::<Models>();
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let outcome = RwSignal::new(String::new());
    let failure = RwSignal::new(None);
    let show = move |said: String, problem: Option<String>| {
        outcome.set(said);
        failure.set(problem);
    };
    let save = move || {
        job.start(async move |_| {
            let reading = stored_records.back_up().await;
            let count = grouped(reading.records.len());
            match reading.failure {
                Some(cause) => show(String::new(), Some(t!("backup.partial", cause = cause, count = count))),
                None => show(t!("backup.saved", count = count), None),
            }
        });
    };
    let restore = move |files: Vec<File>| {
        job.start(async move |_| {
            let mut said = Vec::new();
            let mut problems = Vec::new();
            for file in files {
                match read(file, stored_records).await {
                    Ok(restoration) => {
                        said.push(restoration.summary());
                        problems.extend(restoration.warning());
                        for setting in &restoration.settings {
                            notices.save_setting(setting.name, Some(&setting.text));
                        }
                        // What does not fit waits in memory, and the page says so.
                        _ = stored_records.write(restoration.changes).await;
                    }
                    Err(problem) => problems.push(problem),
                }
            }
            if models.connection.read_untracked().is_none() {
                models.restore();
            }
            all_templates.reload().await;
            show(said.join(" "), (!problems.is_empty()).then(|| problems.join(" ")));
        });
    };
    view! {
        <section class="panel" aria-label=t!("backup.title")>
            <div class="row">
                <Button on_press=save>{t!("backup.save")}</Button>
                <FileButton label=t!("backup.restore") accept=".jsonl" on_open=restore />
            </div>
            <p class="note">{t!("backup.intro")}</p>
            <Progress job label=t!("study.writing") />
            <Refusal text=failure />
            <p role="status" aria-label=t!("backup.title")>{outcome}</p>
        </section>
    }
}

async fn read(file: File, stored_records: StoredRecords) -> Result<Restoration, String> {
    let here = stored_records.everything().await;
    match here.failure {
        Some(failure) => Err(failure.to_string()),
        None => Restoration::of(&mut Upload::open_up_to(file, MAX_FILE_BYTES)?, &here.records).await,
    }
}
