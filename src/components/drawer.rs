//! Something that is one press away. Its content is built while it is open.

use leptos::{html::Details, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

#[component]
pub fn Drawer(
    #[prop(into)] summary: Signal<String>,
    #[prop(optional)] starts_open: bool,
    /// For an owner that opens it too.
    #[prop(optional)]
    is_open: Option<RwSignal<bool>>,
    #[prop(optional)] kind: &'static str,
    children: ChildrenFn,
) -> impl IntoView {
    let element = NodeRef::<Details>::new();
    let is_open = is_open.unwrap_or_else(|| RwSignal::new(starts_open));
    let follow = move |_: web_sys::Event| {
        let Some(details) = element.try_get_untracked().flatten() else { return };
        // Closing would drop a refused value in silence, and let a button act on the value before it.
        match details.query_selector("[aria-invalid=true]").ok().flatten().filter(|_| !details.open()) {
            Some(refused) => {
                details.set_open(true);
                _ = refused.unchecked_into::<HtmlElement>().focus();
            }
            None => is_open.set(details.open()),
        }
    };
    view! {
        <details class=kind open=is_open node_ref=element on:toggle=follow>
            <summary data-once>{summary}</summary>
            <div class="stack"><Show when=move || is_open.get()>{children()}</Show></div>
        </details>
    }
}
