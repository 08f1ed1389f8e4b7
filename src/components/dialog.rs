//! A modal dialog. The browser traps focus in it, and gives the focus back on closing.

use app::t;
use leptos::{html, prelude::*};

use super::{
    button::Button,
    id::fresh_id,
    notices::{NoticeArea, UnsavedBanner},
};
use crate::shared::Notices;

#[component]
pub fn Dialog(
    title: String,
    #[prop(into)] is_open: Signal<bool>,
    #[prop(into)] on_close: Callback<()>,
    children: ChildrenFn,
) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    let name = title.clone();
    let is_open = Memo::new(move |_| is_open.get());
    Effect::new(move || match (element.get(), is_open.get()) {
        (Some(element), true) if !element.open() => {
            _ = element.show_modal();
        }
        (Some(element), false) => element.close(),
        _ => {}
    });
    let closed = move |_: web_sys::Event| {
        on_close.try_run(());
    };
    view! {
        <dialog node_ref=element aria-label=name on:close=closed>
            <Show when=move || is_open.get()>
                <Content title=title.clone() on_close body=children.clone() />
            </Show>
        </dialog>
    }
}

/// A modal dialog makes the rest of the page inert, so it takes the notices over for as long as it is open.
#[component]
fn Content(title: String, on_close: Callback<()>, body: ChildrenFn) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let id = fresh_id();
    let own = id.clone();
    notices.announce(String::new());
    notices.dialogs.write().push(id.clone());
    on_cleanup(move || notices.dialogs.write().retain(|other| *other != own));
    view! {
        <UnsavedBanner dialog=id.clone() />
        <div class="stack">
            <div class="row spread">
                <h2 tabindex="-1">{title}</h2>
                <Button kind="quiet cross" name=t!("common.close") on_press=on_close>"×"</Button>
            </div>
            {body()}
        </div>
        <NoticeArea dialog=id />
    }
}
