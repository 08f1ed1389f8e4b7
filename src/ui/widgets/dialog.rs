//! A modal dialog. The browser traps focus in it, and gives the focus back on closing.

use leptos::{
    html::Dialog,
    prelude::{NodeRef, NodeRefAttribute, on_cleanup},
};

use super::notices::notices;
use crate::ui::prelude::*;

pub fn dialog(title: String, is_open: Binding<bool>, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    erased(title, is_open, Arc::new(content))
}

fn erased(title: String, Binding { get, set }: Binding<bool>, content: Getter<AnyView>) -> AnyView {
    let element = NodeRef::<Dialog>::new();
    let (follow, close) = (get.clone(), set.clone());
    watch(move || match (element.get(), follow()) {
        (Some(element), true) if !element.open() => _ = element.show_modal(),
        (Some(element), false) => element.close(),
        _ => {}
    });
    let name = title.clone();
    let body = when(
        move || get(),
        move || {
            let close = close.clone();
            let head = vec![heading(title.clone()), remove_button(t!("common.close"), move || close(false))];
            all(vec![stack(vec![group("row spread", head), content()]), own_notices()])
        },
    );
    html! { <dialog node_ref=element aria-label=name on:close=move |_: web_sys::Event| set(false)>{body}</dialog> }
}

/// Takes the notices over for as long as the dialog's content lives.
fn own_notices() -> AnyView {
    let (id, dialogs) = (fresh_id(), app().notices.dialogs);
    let view = notices(Some(id.clone()));
    app().notices.announce(String::new());
    dialogs.write().push(id.clone());
    on_cleanup(move || dialogs.write().retain(|other| *other != id));
    view
}
