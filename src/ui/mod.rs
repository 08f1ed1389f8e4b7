//! The page: shared state, shared components, and a folder for each view.

/// A `view!` with its type erased, which keeps the wasm small and builds quick.
macro_rules! html {
    ($($markup:tt)*) => { leptos::prelude::IntoAny::into_any(leptos::view! { $($markup)* }) };
}

#[macro_use]
mod loading;

mod asking;
mod class;
mod components;
mod labelling;
mod learn;
mod play;
mod router;
mod shell;
mod state;
mod study;
mod template_export;
mod templates;
mod transcript;
mod widgets;

/// For the views that are built from `widgets`.
mod prelude {
    pub use std::sync::Arc;

    pub use leptos::prelude::{
        AnyView, AriaAttributes, ClassAttribute, CustomAttribute, ElementChild, Get, GetUntracked, GetValue,
        GlobalAttributes, IntoAny, Memo, OnAttribute, PropAttribute, Read, ReadUntracked, RwSignal, Set, StoredValue,
        Track, Write, WriteValue, untrack,
    };

    pub use super::{
        state::{app, job::Job},
        widgets::{adapters::*, buttons::*, fields::*, layout::*, reactive::*},
    };
    pub use crate::{t, text::Choice};
}

use leptos::prelude::*;

use crate::browser::{address, clicks, focus, page, translation};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| page::tell("panic", &panic.to_string())));
    clicks::guard_repeats();
    focus::keep_place();
    translation::stay_current();
    mount_to_body(|| {
        let app = state::provide();
        let router = router::Router::new(app);
        router.open(address::first());
        view! { <shell::Shell app router /> }
    });
}
