//! The list of saved checks.

use hidden_profile_core::{
    app::checks::{self, Listed},
    formats::fragment::{Fragment, View},
    t, text,
};
use leptos::prelude::*;

use super::open::{KEY, OpenCheck};
use crate::{
    browser::clock,
    ui::{
        components::{Button, Dialog},
        state::{job::Job, navigation::Navigation, notices::Notices, vault::Vault},
    },
};

#[component]
pub fn SavedChecks() -> impl IntoView {
    let (open, vault, job) = (expect_context::<OpenCheck>(), expect_context::<Vault>(), Job::new());
    let (listed, is_open) = (RwSignal::new(Vec::<Listed>::new()), RwSignal::new(false));
    let is_stored = Memo::new(move |_| open.check.with(|check| check.is_stored().then(|| check.id.clone())));
    Effect::new(move || {
        vault.changed_elsewhere.track();
        drop(is_stored.read());
        is_open.track();
        job.start(async move |_| listed.set(checks::list(&vault.read(checks::PREFIX).await.records)));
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
fn SavedCheck(entry: Listed) -> impl IntoView {
    let (open, vault, notices) =
        (expect_context::<OpenCheck>(), expect_context::<Vault>(), expect_context::<Notices>());
    let address =
        expect_context::<Navigation>().in_language(Fragment::new(View::Transcript).with(KEY, &entry.id)).to_string();
    let (id, name) =
        (StoredValue::new(entry.id), [entry.title, clock::written(entry.created, text::language().code)].join(", "));
    let deleted = t!("common.deleted", name = name);
    let delete = move || {
        let (id, deleted) = (id.get_value(), deleted.clone());
        if open.check.read().id == id {
            open.leave();
        }
        vault.delete(vec![checks::headers(&id), checks::prefix(&id)], deleted, notices);
    };
    view! {
        <li class="row spread saved-check">
            <div><a href=address>{name.clone()}</a><span class="detail">{entry.opening}</span></div>
            <Button kind="quiet" name=[t!("common.delete"), name].join(": ") on_press=delete>{t!("common.delete")}</Button>
        </li>
    }
}
