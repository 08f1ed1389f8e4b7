//! The window's events, for as long as the page lives.

use hidden_profile_core::{
    formats::{run_file, shelf},
    t,
};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::{
    browser::{address, broadcast, clock, page, storage},
    ui::{
        router::Router,
        state::{App, job::Job, models, stage::Stage},
    },
};

/// Another tab stores a template on every keystroke. This tab reads the shelf once the typing pauses.
const QUIET_MILLISECONDS: f64 = 150.0;

pub fn listen(app: &'static App, router: Router, has_update: RwSignal<bool>) {
    page::listen("hashchange", move |_| router.open(address::current()));
    page::listen("keydown", |event| {
        if let (Some(event), Some(stage)) = (event.dyn_ref(), untrack(|| super::open_stage(app))) {
            undo_by_key(event, stage);
        }
    });
    page::listen("storage", |event| {
        if storage::is_change_of(&event, &models::CONNECTION_SETTINGS) {
            app.models.follow_other_tab();
        }
    });
    page::listen("update-ready", move |_| has_update.set(true));
    page::listen("update-blocked", |_| app.notices.refuse(t!("update.other-tabs")));
    keep_work(app);
}

fn keep_work(app: &'static App) {
    let reading = Job::new();
    broadcast::listen(move |folder| match folder {
        shelf::PREFIX => reading.start(async |_| {
            clock::sleep(QUIET_MILLISECONDS).await;
            app.library.reload().await;
        }),
        // A run stores several a second, and no view of another tab shows them.
        run_file::ENTRIES_PREFIX => {}
        _ => app.vault.changed_elsewhere.notify(),
    });
    page::listen("focus", |_| {
        app.vault.flush();
        app.vault.changed_elsewhere.notify();
    });
    // A phone may discard a hidden tab without another word.
    page::intercept("visibilitychange", |_| {
        app.drafts.put_away();
        app.vault.put_away();
    });
    page::listen("pagehide", |_| {
        app.drafts.put_away();
        app.vault.put_away();
        app.runs.put_away();
    });
    page::listen("beforeunload", |event| {
        if app.vault.unsaved.read_untracked().is_some() {
            event.prevent_default();
        }
    });
}

/// The key's position counts too, so that the shortcut works on a Russian layout. A board behind a dialog is left alone.
fn undo_by_key(event: &KeyboardEvent, stage: Stage) {
    let is = |letter: &str, code: &str| {
        event.key().eq_ignore_ascii_case(letter) || (!event.key().is_ascii() && event.code() == code)
    };
    if !(event.ctrl_key() || event.meta_key()) || page::is_typing(event) || page::closest(event, "dialog").is_some() {
        return;
    }
    match (is("z", "KeyZ"), is("y", "KeyY")) {
        (true, _) if !event.shift_key() => stage.undo(),
        (false, false) => return,
        _ => stage.redo(),
    }
    event.prevent_default();
}
