//! Notices, announcements and the warning about unsaved work. They show in the topmost dialog, or else in the page.

use leptos::prelude::*;

use super::Button;
use crate::{
    t,
    ui::state::{
        job::spawn,
        notices::{Notice, Notices, Offer},
        vault::Vault,
    },
};

/// `dialog` is the id of the dialog that it stands in.
#[component]
pub fn NoticeArea(#[prop(optional)] dialog: Option<String>) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let texts = move || {
        let is_topmost = notices.dialogs.read().last() == dialog.as_ref();
        notices.shown.read().iter().filter(|_| is_topmost).map(|notice| notice.text.clone()).collect::<Vec<_>>()
    };
    view! {
        <div class="notices" aria-live="polite">
            <For each=texts key=String::clone let:text>
                <Toast text />
            </For>
            <p class="unseen">{move || notices.announcement.get()}</p>
        </div>
    }
}

/// A later notice with the same text takes this one's place, so its offer is looked up when it is taken.
#[component]
fn Toast(text: String) -> impl IntoView {
    let (notices, text) = (expect_context::<Notices>(), StoredValue::new(text));
    let notice =
        move || notices.shown.read_untracked().iter().find(|notice| notice.text == *text.read_value()).cloned();
    let Notice { is_refusal, offer, .. } = notice()?;
    let dismiss = move || notices.dismiss(&text.get_value());
    let accept = move || {
        let offer = notice().and_then(|notice| notice.offer);
        dismiss();
        offer.inspect(|offer| (offer.act)());
    };
    Some(view! {
        <div class="notice" class:refusal=is_refusal>
            <p role=is_refusal.then_some("alert")>{text.get_value()}</p>
            {offer.map(|Offer { label, .. }| view! { <Button on_press=accept>{label}</Button> })}
            <Button kind="quiet cross" name=t!("common.dismiss") on_press=dismiss>"×"</Button>
        </div>
    })
}

/// It cannot be dismissed, and goes when the work is stored.
#[component]
pub fn UnsavedBanner(#[prop(optional)] dialog: Option<String>) -> impl IntoView {
    let (notices, vault) = (expect_context::<Notices>(), expect_context::<Vault>());
    let is_shown = move || vault.unsaved.read().is_some() && notices.dialogs.read().last() == dialog.as_ref();
    let warning = move || vault.unsaved.get().map(|unsaved| t!("storage.unsaved", cause = unsaved.cause));
    let back_up = move || spawn(async move { _ = vault.back_up().await });
    view! {
        <Show when=is_shown>
            <section class="unsaved" aria-label=t!("storage.not-saved")>
                <p role="alert">{warning}</p>
                <Button on_press=back_up>{t!("storage.download")}</Button>
                <Button kind="quiet" on_press=move || vault.flush()>{t!("loading.retry")}</Button>
            </section>
        </Show>
    }
}
