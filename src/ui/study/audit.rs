//! The audit of a study's tasks.

use super::results::{Frame, OpenLedger, Shown};
use crate::{
    report,
    study::audit::audit,
    ui::{prelude::*, widgets::document},
};

const TASKS_AT_A_TIME: usize = 20;

pub fn view(study: Shown, ledger: Option<OpenLedger>) -> AnyView {
    when(
        move || study.read().is_some(),
        move || {
            let (Frame { focus, controls, opener, trials }, job) = (Frame::new(study, ledger), Job::new());
            let (audited, shown) = (RwSignal::new(None), RwSignal::new(TASKS_AT_A_TIME));
            watch(move || {
                let (Some(study), focus) = (study.get(), focus.get()) else { return };
                job.start(async move |pace| {
                    let tasks = Arc::new(audit(study.report().results, &focus.conditions(&study.plan), pace).await);
                    audited.set(Some((study, focus, tasks)));
                });
            });
            let download = move || {
                let Some((study, focus, tasks)) = audited.get_untracked() else { return };
                study.download_report(
                    "audit.md",
                    t!("audit.title"),
                    report::audit::sections(study.report(), focus, &tasks, usize::MAX),
                );
            };
            let sections = maybe(move || {
                let (study, focus, tasks) = audited.get()?;
                let sections = report::audit::sections(study.report(), focus, &tasks, shown.get());
                let mut parts: Vec<AnyView> =
                    sections.iter().map(|section| document::section(section, Some(&opener))).collect();
                parts.extend(
                    (sections.len() > shown.get() && tasks.len() > shown.get())
                        .then(|| row(vec![button(t!("common.more"), move || *shown.write() += TASKS_AT_A_TIME)])),
                );
                Some(all(parts))
            });
            let download = Button::new("button", words(t!("study.download-report")), download)
                .disabled(move || job.is_running() || audited.read().is_none());
            all(vec![
                group("row spread", vec![controls, download.view()]),
                job.view(t!("audit.running")),
                sections,
                trials,
            ])
        },
    )
}
