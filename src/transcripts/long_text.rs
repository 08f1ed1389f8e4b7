//! A field that shows only the start of a very long text, since a browser stalls while it lays one out for editing.

use std::sync::Arc;

use app::{shared::text::number::grouped, t};
use leptos::prelude::*;
use llm::shorten::excerpt;

use crate::{
    browser::files,
    components::{Button, TextField},
};

const LONG_BYTES: usize = 150_000;
const SHOWN_CHARACTERS: usize = 2_000;

#[component]
pub fn LongText(
    label: String,
    placeholder: String,
    text: Memo<Arc<str>>,
    /// Whether the user has typed in this text, or has asked for all of it.
    is_editing: RwSignal<bool>,
    #[prop(into)] on_change: Callback<String>,
) -> impl IntoView {
    let name = label.clone();
    let commit = move |typed: String| {
        is_editing.set(true);
        on_change.run(typed);
        Ok(())
    };
    // Any other paste is left to the browser, which can undo it.
    let paste = move |event: web_sys::ClipboardEvent| {
        if let Some(pasted) = files::pasted(&event).filter(|pasted| pasted.len() > LONG_BYTES && text.read().is_empty())
        {
            event.prevent_default();
            is_editing.set(false);
            on_change.run(pasted.replace("\r\n", "\n"));
        }
    };
    let start = move || {
        view! {
            <div class="field text-start" role="group" aria-label=name.clone()>
                <span class="note">{name.clone()}</span>
                <pre tabindex="0">{move || excerpt(&text.read(), SHOWN_CHARACTERS)}</pre>
                <Button kind="quiet" on_press=move || is_editing.set(true)>
                    {move || t!("check.edit-all", count = grouped(text.read().chars().count()))}
                </Button>
            </div>
        }
    };
    view! {
        <Show when=move || { is_editing.get() || text.read().len() <= LONG_BYTES } fallback=start>
            <TextField
                kind="tall"
                multiline=true
                label=label.clone()
                placeholder=placeholder.clone()
                value=Signal::derive(move || text.read().to_string())
                commit
                attr:spellcheck="false"
                on:paste=paste
            />
        </Show>
    }
}
