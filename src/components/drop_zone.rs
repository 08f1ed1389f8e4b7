//! A part of the page that takes dropped files. Dropped text still goes to its fields.

use leptos::prelude::*;
use web_sys::{DragEvent, File};

use crate::browser::files;

#[component]
pub fn DropZone(kind: &'static str, #[prop(into)] on_drop: Callback<Vec<File>>, children: Children) -> impl IntoView {
    let take = move |event: DragEvent| {
        let dropped = files::listed(event.data_transfer().and_then(|transfer| transfer.files()));
        if !dropped.is_empty() {
            event.prevent_default();
            on_drop.run(dropped);
        }
    };
    view! { <div class=kind on:dragover=|event: DragEvent| event.prevent_default() on:drop=take>{children()}</div> }
}
