//! Where the evidence was lost, and the check as files.

use app::{t, transcripts::Findings};
use leptos::prelude::*;

use super::open::OpenCheck;
use crate::{
    browser::files,
    components::{Button, ReportTable},
};

#[component]
pub fn Summary() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let verdict = Memo::new(move |_| open.findings.get().map(|findings| findings.verdict()).unwrap_or_default());
    let table = Memo::new(move |_| open.findings.get().map(|findings| findings.table()));
    let is_stale = Signal::derive(move || open.matching.is_running());
    let export = move |name: &str, write: fn(&Findings) -> String| {
        if let Some(findings) = open.findings.get() {
            files::download(name, &write(&findings));
        }
    };
    let idle = move || {
        let count = open.findings.get().map(|findings| findings.idle_marks).filter(|&count| count > 0)?;
        Some(view! { <p class="warning">{t!("check.idle-marks", count = count)}</p> })
    };
    view! {
        <section class="panel check-summary" aria-label=t!("funnel.title") aria-busy=move || is_stale.get().to_string()>
            <div class="row spread">
                <div role="status" aria-label=t!("check.verdict")>
                    <h2>{move || verdict.read().first().cloned().unwrap_or_else(|| t!("funnel.title"))}</h2>
                    <p>{move || verdict.read().get(1..).unwrap_or_default().join(" ")}</p>
                </div>
                <div class="row downloads">
                    <Button kind="quiet" disabled=is_stale on_press=move || export("check.json", Findings::json)>{t!("templates.export-json")}</Button>
                    <Button kind="quiet" disabled=is_stale on_press=move || export("check.csv", Findings::csv)>{t!("common.download-csv")}</Button>
                </div>
            </div>
            {move || table.get().map(|table| view! { <ReportTable table /> })}
            {idle}
            <p class="note">{[t!("transcript.computed"), t!("check.measured")].join(" ")}</p>
        </section>
    }
}
