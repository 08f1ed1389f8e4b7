//! Everything but API keys, out to one file and back.

use std::collections::HashMap;

use web_sys::File;

use hidden_profile_core::app::runs::LineSource;

use crate::{
    browser::upload::Upload,
    formats::backup::{self, SETTING_PREFIX, SETTINGS},
    text::number::grouped,
    ui::{
        prelude::*,
        state::records::{self, Change},
    },
};

pub fn view() -> AnyView {
    let (job, failure, outcome) = (Job::new(), RwSignal::new(None), RwSignal::new(String::new()));
    let show = move |result: Result<String, String>| {
        failure.set(result.clone().err());
        outcome.set(result.unwrap_or_default());
    };
    let open = move |files: Vec<File>| {
        job.start(async move |_| {
            for file in files {
                show(restore(file).await);
            }
        });
    };
    panel(
        t!("backup.title"),
        vec![
            note(t!("backup.intro")),
            row(vec![
                button(t!("backup.save"), move || job.start(async move |_| show(save().await))),
                file_button(t!("backup.restore"), ".jsonl", Arc::new(open)),
            ]),
            job.view(t!("study.writing")),
            problem(failure),
            status(t!("backup.title"), "", live_text(move || outcome.get())),
        ],
    )
}

async fn save() -> Result<String, String> {
    let reading = app().vault.back_up().await;
    let count = grouped(reading.records.len());
    match reading.failure {
        Some(cause) => Err(t!("backup.partial", cause = cause, count = count)),
        None => Ok(t!("backup.saved", count = count)),
    }
}

/// It adds what is missing and replaces nothing. Nothing is stored unless every line can be read.
async fn restore(file: File) -> Result<String, String> {
    let mut upload = Upload::open(file)?;
    let here = app().vault.everything().await;
    if let Some(failure) = here.failure {
        return Err(failure.to_string());
    }
    let present: HashMap<String, String> = here.records.into_iter().collect();
    let (mut missing, mut differing, mut has_header) = (Vec::new(), 0_usize, false);
    while let Some(lines) = upload.more().await? {
        for (number, line) in lines {
            if !std::mem::replace(&mut has_header, true) {
                backup::check_header(&line)?;
                continue;
            }
            let record = backup::read_record(&line).ok_or_else(|| upload.problem_at(number, t!("run.bad-line")))?;
            match present.get(&record.0) {
                Some(text) => differing += usize::from(*text != record.1),
                None => missing.push(record),
            }
        }
    }
    if !has_header {
        return Err(t!("backup.not-one"));
    }

    let count = missing.len();
    let (settings, others): (Vec<_>, Vec<_>) =
        missing.into_iter().partition(|(key, _)| key.starts_with(SETTING_PREFIX));
    // What does not fit waits in memory, and the page says so.
    _ = app().vault.write(others.into_iter().map(|(key, text)| Change::Put(key, text)).collect()).await;
    for (key, text) in &settings {
        SETTINGS
            .iter()
            .filter(|name| key[SETTING_PREFIX.len()..] == ***name)
            .for_each(|name| records::save_setting(name, Some(text)));
    }
    if app().models.connection.read_untracked().is_none() {
        app().models.restore();
    }
    app().library.reload().await;
    Ok(t!("backup.restored", count = grouped(count), differing = grouped(differing)))
}
