//! Hidden Profile Playground: the page. Each feature has a folder, under the name that it has in `crates/app`.

// Native builds leave the page out, so that `cargo test` starts in seconds.
#![cfg(target_arch = "wasm32")]

#[macro_use]
mod shared;

mod agents;
mod backup;
mod browser;
mod classes;
mod components;
mod lesson;
mod local_model;
mod memories;
mod models;
mod play;
mod runs;
mod shell;
mod studies;
mod templates;
mod transcripts;

use leptos::prelude::*;

use browser::{address, clicks, focus, page, translation};
use shell::{Router, Shell, app_state};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| page::tell("panic", &panic.to_string())));
    clicks::guard_repeats();
    focus::keep_place();
    translation::stay_current();
    mount_to_body(|| {
        let app = app_state::provide();
        let router = Router::new(app);
        router.open(address::first());
        view! { <Shell app router /> }
    });
}
