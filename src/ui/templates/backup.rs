//! The buttons that make and restore a backup.

use hidden_profile_core::{app::backup::Restoration, formats::backup::MAX_FILE_BYTES, t, text::number::grouped};
use leptos::prelude::*;
use web_sys::File;

use crate::{
    browser::upload::Upload,
    ui::{
        components::{Button, FileButton, Progress, Refusal},
        state::{job::Job, library::Library, models::Models, notices::Notices, vault::Vault},
    },
};

#[component]
pub fn Backup() -> impl IntoView {
    let (vault, library, models) = (expect_context::<Vault>(), expect_context::<Library>(), expect_context::<Models>());
    let notices = expect_context::<Notices>();
    let (job, outcome, failure) = (Job::new(), RwSignal::new(String::new()), RwSignal::new(None));
    let show = move |said: String, problem: Option<String>| {
        outcome.set(said);
        failure.set(problem);
    };
    let save = move || {
        job.start(async move |_| {
            let reading = vault.back_up().await;
            let count = grouped(reading.records.len());
            match reading.failure {
                Some(cause) => show(String::new(), Some(t!("backup.partial", cause = cause, count = count))),
                None => show(t!("backup.saved", count = count), None),
            }
        });
    };
    let restore = move |files: Vec<File>| {
        job.start(async move |_| {
            let (mut said, mut problems) = (Vec::new(), Vec::new());
            for file in files {
                match read(file, vault).await {
                    Ok(restoration) => {
                        said.push(restoration.summary());
                        problems.extend(restoration.warning());
                        restoration.settings.iter().for_each(|(name, text)| notices.save_setting(name, Some(text)));
                        // What does not fit waits in memory, and the page says so.
                        _ = vault.write(restoration.changes).await;
                    }
                    Err(problem) => problems.push(problem),
                }
            }
            if models.connection.read_untracked().is_none() {
                models.restore();
            }
            library.reload().await;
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

async fn read(file: File, vault: Vault) -> Result<Restoration, String> {
    let here = vault.everything().await;
    match here.failure {
        Some(failure) => Err(failure.to_string()),
        None => Restoration::of(&mut Upload::open_up_to(file, MAX_FILE_BYTES)?, &here.records).await,
    }
}
