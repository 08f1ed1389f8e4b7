//! Asks a real model for matches.

use hidden_profile_core::app::checks::CheckEvent;
use leptos::prelude::*;

use super::open::OpenCheck;
use crate::{
    llm::call::Script,
    t,
    ui::{
        asking::{Errand, Progress, SettingsButton, Waiting},
        components::Button,
        state::{models::Models, notices::Notices},
    },
};

/// The model's matches are added to the matcher's, and can be corrected like them.
#[component]
pub fn ByModel() -> impl IntoView {
    let (open, models, notices) =
        (expect_context::<OpenCheck>(), expect_context::<Models>(), expect_context::<Notices>());
    let (errand, asked) = (Errand::new(), StoredValue::new(None));
    errand.drop_on(move || open.check.with(|check| (check.id.clone(), check.template.clone())));
    let ask = move || {
        let Some(findings) = open.findings.get() else { return };
        asked.set_value(Some((open.check.read().id.clone(), findings.clone())));
        errand.start(Box::new(move |script: &mut Script| findings.by_model(script, "").1.map(drop)));
    };
    // Whatever came back is paid for, so it is kept however the errand ended.
    let keep = move || {
        let Some((_, findings)) = asked.write_value().take().filter(|(id, _)| *id == open.check.read_untracked().id)
        else {
            return;
        };
        let (marks, unread) = findings.by_model(&mut models.notebook.read_untracked().script(), &models.name());
        open.send(CheckEvent::Mark(marks));
        unread
            .into_iter()
            .for_each(|unread| notices.inform(t!("transcript.by-model", model = models.name(), unread = unread)));
    };
    Effect::watch(
        move || errand.progress.get(),
        move |progress, _, _| _ = (*progress != Progress::Waiting).then(keep),
        false,
    );
    let calls = move || t!("check.calls", count = open.findings.get().map_or(0, |findings| findings.texts().count()));
    view! {
        <div class="row">
            <Button disabled=Signal::derive(move || errand.progress.get() == Progress::Waiting) on_press=ask>{t!("transcript.ask")}</Button>
            <SettingsButton />
            <span class="note">{calls}</span>
        </div>
        <Waiting errand />
    }
}
