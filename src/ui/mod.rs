//! The page: shared state, shared widgets, and a folder for each view.

/// A `view!` with its type erased, which keeps the wasm small and builds quick.
macro_rules! html {
    ($($markup:tt)*) => { leptos::prelude::IntoAny::into_any(leptos::view! { $($markup)* }) };
}

mod class;
mod later;
mod learn;
mod model_settings;
mod play;
mod shell;
mod state;
mod study;
mod templates;
mod transcript;
mod widgets;

/// What nearly every view needs.
mod prelude {
    pub use std::sync::Arc;

    pub use leptos::prelude::{
        AnyView, AriaAttributes, ClassAttribute, CustomAttribute, ElementChild, Get, GetUntracked, GetValue,
        GlobalAttributes, InnerHtmlAttribute, IntoAny, LocalStorage, Memo, Notify, OnAttribute, PropAttribute, Read,
        ReadUntracked, RwSignal, Set, SetValue, StoredValue, StyleAttribute, Track, Write, WriteValue, untrack,
    };

    pub use super::{
        state::{
            app,
            job::{Job, spawn},
        },
        widgets::{buttons::*, dialog::dialog, fields::*, layout::*, reactive::*},
    };
    pub use crate::{t, text::Choice};
}

use crate::browser::{address, page};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| page::tell("panic", &panic.to_string())));
    leptos::mount::mount_to_body(|| {
        state::create();
        shell::listen();
        state::app().navigation.open(address::fragment());
        shell::view()
    });
}
