//! Notices, announcements and the warning about unsaved work. They show in the topmost dialog, or else in the page.

use app::t;
use leptos::prelude::*;

use super::button::Button;
use crate::shared::{Notice, Notices, Offer, StoredRecords, spawn};

/// `dialog` is the id of the dialog that it stands in.
#[component]
pub fn NoticeArea(#[prop(optional)] dialog: Option<String>) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let toasts = move || {
        let is_topmost = notices.dialogs.read().last() == dialog.as_ref();
        notices.shown.get().into_iter().filter(|_| is_topmost).map(|notice| view! { <Toast notice /> }).collect_view()
    };
    view! {
        <div class="notices" aria-live="polite">
            {toasts}
            <p class="unseen">{move || notices.announcement.get()}</p>
        </div>
    }
}

#[component]
fn Toast(notice: Notice) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let Notice { text, is_refusal, offer } = notice;
    let own = text.clone();
    let dismiss = Callback::new(move |()| notices.dismiss(&own));
    let offer = offer.map(|Offer { label, act }| {
        let accept = move || {
            dismiss.run(());
            act();
        };
        view! { <Button on_press=accept>{label}</Button> }
    });
    view! {
        <div class="notice" class:refusal=is_refusal>
            <p role=is_refusal.then_some("alert")>{text}</p>
            {offer}
            <Button kind="quiet cross" name=t!("common.dismiss") on_press=dismiss>"×"</Button>
        </div>
    }
}

/// It cannot be dismissed, and goes when the work is stored.
#[component]
pub fn UnsavedBanner(#[prop(optional)] dialog: Option<String>) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let stored_records = expect_context::<StoredRecords>();
    let is_shown = move || stored_records.unsaved.read().is_some() && notices.dialogs.read().last() == dialog.as_ref();
    let warning = move || stored_records.unsaved.get().map(|unsaved| t!("storage.unsaved", cause = unsaved.cause));
    let back_up = move || spawn(async move { _ = stored_records.back_up().await });
    view! {
        <Show when=is_shown>
            <section class="unsaved" aria-label=t!("storage.not-saved")>
                <p role="alert">{warning}</p>
                <Button on_press=back_up>{t!("storage.download")}</Button>
                <Button kind="quiet" on_press=move || stored_records.flush()>{t!("loading.retry")}</Button>
            </section>
        </Show>
    }
}
