//! Why an action failed, for as long as that is so.

use leptos::prelude::*;

#[component]
pub fn Refusal(#[prop(into)] text: Signal<Option<String>>) -> impl IntoView {
    // A screen reader would announce it again at each rebuilding.
    let text = Memo::new(move |_| text.get());
    move || text.get().map(|text| view! { <p class="alert" role="alert">{text}</p> })
}
