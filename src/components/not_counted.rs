//! The pasted codes or receipts that were refused, each with its cause.

use app::t;
use leptos::prelude::*;

#[component]
pub fn NotCounted(refusals: Signal<Vec<String>>) -> impl IntoView {
    move || {
        let refusals = Some(refusals.get()).filter(|refusals| !refusals.is_empty())?;
        let items = refusals.into_iter().map(|text| view! { <li>{text}</li> }).collect_view();
        Some(
            view! { <div class="alert long-list" role="alert" tabindex="0"><strong>{t!("codes.not-counted")}</strong><ul>{items}</ul></div> },
        )
    }
}
