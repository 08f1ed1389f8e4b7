//! A row of tabs over one panel. None need be open.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::browser::page;

/// Each tab is an id and a name. `children` is the open one's panel.
#[component]
pub fn Tabs(
    label: String,
    tabs: Vec<(String, String)>,
    #[prop(into)] open: Signal<String>,
    #[prop(into)] on_open: Callback<String>,
    children: Children,
) -> impl IntoView {
    let ids = StoredValue::new(tabs.iter().map(|(id, _)| id.clone()).collect::<Vec<_>>());
    let position = move || ids.read_value().iter().position(|id| *id == *open.read());
    let tab = move |(own, (id, name)): (usize, (String, String))| {
        let on_key = move |event: KeyboardEvent| {
            let ids = ids.get_value();
            let next = match event.key().as_str() {
                "ArrowRight" => (own + 1) % ids.len(),
                "ArrowLeft" => (own + ids.len() - 1) % ids.len(),
                _ => return,
            };
            event.prevent_default();
            on_open.run(ids[next].clone());
            page::focus_soon(format!("#tab-{}", ids[next]));
        };
        view! {
            <button
                type="button"
                role="tab"
                id=format!("tab-{id}")
                aria-selected=move || (position() == Some(own)).to_string()
                on:click=move |_| on_open.run(id.clone())
                on:keydown=on_key
            >
                {name}
            </button>
        }
    };
    view! {
        <div class="tab-row">
            <span class="note">{label.clone()}</span>
            <div role="tablist" aria-label=label>{tabs.into_iter().enumerate().map(tab).collect_view()}</div>
        </div>
        <div class="panel" role="tabpanel" hidden=move || position().is_none() aria-labelledby=move || format!("tab-{}", open.get())>
            {children()}
        </div>
    }
}
