//! Something that is one press away. Its content is built while it is open.

use leptos::{html::Details, prelude::*};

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
    let (element, is_open) = (NodeRef::<Details>::new(), is_open.unwrap_or_else(|| RwSignal::new(starts_open)));
    let follow =
        move |_: web_sys::Event| _ = element.try_get_untracked().flatten().map(|details| is_open.set(details.open()));
    view! {
        <details class=kind open=is_open node_ref=element on:toggle=follow>
            <summary data-once>{summary}</summary>
            <div class="stack"><Show when=move || is_open.get()>{children()}</Show></div>
        </details>
    }
}
