//! The list of saved checks.

use app::{
    shared::{
        links::fragment::{Fragment, View},
        text,
    },
    t,
    transcripts::check::check_records::{self, ListedCheck},
};
use leptos::prelude::*;

use super::open::{KEY, OpenCheck};
use crate::{
    browser::clock,
    components::{Button, Dialog},
    shared::{Job, Navigation, Notices, StoredRecords},
};

#[component]
pub fn SavedChecks() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let stored_records = expect_context::<StoredRecords>();
    let job = Job::new();
    let listed = RwSignal::new(Vec::<ListedCheck>::new());
    let is_open = RwSignal::new(false);
    let is_stored = Memo::new(move |_| open.check.with(|check| check.is_stored().then(|| check.id.clone())));
    Effect::new(move || {
        stored_records.changed_elsewhere.track();
        drop(is_stored.read());
        is_open.track();
        job.start(async move |_| {
            listed.set(check_records::list(&stored_records.read(check_records::PREFIX).await.records))
        });
    });
    view! {
        <Show when=move || !listed.read().is_empty()>
            <Button on_press=move || is_open.set(true)>{move || t!("check.saved-count", count = listed.read().len())}</Button>
        </Show>
        <Dialog title=t!("check.saved") is_open on_close=move || is_open.set(false)>
            <ul class="ruled">
                <For each=move || listed.get() key=|entry| (entry.id.clone(), entry.opening.clone()) let:entry><SavedCheck entry /></For>
            </ul>
        </Dialog>
    }
}

#[component]
fn SavedCheck(entry: ListedCheck) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let stored_records = expect_context::<StoredRecords>();
    let notices = expect_context::<Notices>();
    let address =
        expect_context::<Navigation>().in_language(Fragment::new(View::Transcript).with(KEY, &entry.id)).to_string();
    let id = StoredValue::new(entry.id);
    let name = [entry.title, clock::written(entry.created, text::language().code)].join(", ");
    let deleted = t!("common.deleted", name = name);
    let delete = move || {
        let id = id.get_value();
        let deleted = deleted.clone();
        if open.check.read().id == id {
            open.leave();
        }
        stored_records.delete(vec![check_records::headers(&id), check_records::prefix(&id)], deleted, notices);
    };
    view! {
        <li class="row spread saved-check">
            <div><a href=address>{name.clone()}</a><span class="detail">{entry.opening}</span></div>
            <Button kind="quiet" name=[t!("common.delete"), name].join(": ") on_press=delete>{t!("common.delete")}</Button>
        </li>
    }
}
