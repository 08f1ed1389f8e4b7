//! A button that does its job once, and not on a refused value.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, File, HtmlElement, HtmlInputElement, MouseEvent};

use crate::browser::{files, page};

#[component]
pub fn Button(
    #[prop(into)] on_press: Callback<()>,
    /// `primary`, `quiet` or `cross`, and any class of its view's.
    #[prop(optional)]
    kind: &'static str,
    /// The accessible name, where the visible content is not enough.
    #[prop(optional, into)]
    name: Option<Signal<String>>,
    #[prop(optional, into)] disabled: Option<Signal<bool>>,
    /// Whether a double click is two presses, as on Undo.
    #[prop(optional)]
    repeats: bool,
    /// Whether it acts on the fields of its dialog or page. A refused one then gets the focus, and nothing happens.
    #[prop(optional)]
    submits: bool,
    /// Whether Enter in a field of its `<form>` presses it.
    #[prop(optional)]
    is_default: bool,
    children: Children,
) -> impl IntoView {
    let press = move |event: MouseEvent| {
        event.prevent_default();
        let scope = page::closest(&event, "dialog, body").filter(|_| submits);
        match scope.and_then(|scope| scope.query_selector("[aria-invalid=true]").ok()?) {
            Some(refused) => {
                _ = refused.unchecked_into::<HtmlElement>().focus();
            }
            None => on_press.run(()),
        }
    };
    view! {
        <button
            type=if is_default { "submit" } else { "button" }
            class=["button ", kind].concat()
            aria-label=name
            disabled=disabled
            data-once=!repeats
            on:click=press
        >
            {children()}
        </button>
    }
}

/// A button that opens the file chooser. The input itself covers it, so it works as any file input does.
#[component]
pub fn FileButton(label: String, accept: &'static str, #[prop(into)] on_open: Callback<Vec<File>>) -> impl IntoView {
    let choose = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        on_open.run(files::listed(input.files()));
        // Choosing the same file again must count as a change.
        input.set_value("");
    };
    view! { <label class="button file">{label}<input type="file" multiple accept=accept on:change=choose /></label> }
}
