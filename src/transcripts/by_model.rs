//! Asks a real model for matches.

use app::{shared::text::number::grouped, t, transcripts::check::CheckEvent};
use leptos::prelude::*;
use llm::ReplyLookup;

use super::open::OpenCheck;
use crate::{
    browser::clock,
    components::Button,
    models::{ModelRequest, RequestState, SettingsButton, Waiting, connected::Models},
    shared::{Job, Notices},
};

const KEEP_EVERY_MILLISECONDS: f64 = 3000.0;

/// The model's matches are added to the matcher's, and can be corrected like them.
#[component]
pub fn ByModel() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let models = expect_context::<Models>();
    let notices = expect_context::<Notices>();
    let request = ModelRequest::new();
    let asked = StoredValue::new(None);
    request.drop_on(move || open.check.with(|check| (check.id.clone(), check.template.clone())));
    let ask = move || {
        let Some(findings) = open.findings.get() else { return };
        notices.clear();
        asked.set_value(Some((open.check.read().id.clone(), findings.clone())));
        let work = move |lookup: &mut ReplyLookup| findings.by_model(lookup, "").unreadable.map(drop);
        if !request.start_or_retry(Box::new(work)) {
            asked.set_value(None);
        }
    };
    // Whatever has come back is paid for, so it is kept on the way, and however the request ends.
    let keep = move || {
        let (_, findings) = asked.get_value().filter(|(id, _)| *id == open.check.read_untracked().id)?;
        let replies = models.replies.read_untracked();
        let found = findings.by_model(&mut replies.lookup(), replies.model());
        open.send(CheckEvent::Mark(found.marks));
        found.unreadable.ok()
    };
    let keeping = Job::new();
    let follow = move |is_waiting: bool| {
        if is_waiting {
            keeping.start(async move |_| {
                loop {
                    clock::sleep(KEEP_EVERY_MILLISECONDS).await;
                    keep();
                }
            })
        } else {
            keeping.cancel();
            match keep() {
                Some(0) => notices.inform(t!("transcript.by-model", model = models.name())),
                Some(count) => {
                    notices.refuse(t!("transcript.unreadable", model = models.name(), count = grouped(count)))
                }
                None => {}
            }
            asked.set_value(None);
        }
    };
    Effect::watch(move || request.state.get(), move |state, _, _| follow(*state == RequestState::Waiting), false);
    on_cleanup(move || {
        keep();
    });
    let calls = move || t!("check.calls", count = open.findings.get().map_or(0, |findings| findings.texts().count()));
    view! {
        <div class="row">
            <Button disabled=Signal::derive(move || request.state.get() == RequestState::Waiting) on_press=ask>{t!("transcript.ask")}</Button>
            <SettingsButton />
            <span class="note">{calls}</span>
        </div>
        <Waiting request />
    }
}
