//! The page: shared state, shared components, and a folder for each view.

#[macro_use]
mod loading;

mod asking;
mod class;
mod components;
mod labelling;
mod learn;
mod not_counted;
mod play;
mod router;
mod shell;
mod slides;
mod state;
mod study;
mod template_export;
mod templates;
mod transcript;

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
