//! The window's events, for as long as the page lives.

use app::{runs::run_file, t, templates::template_record};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::{
    app_state::{App, board_in_view},
    router::Router,
};
use crate::{
    browser::{address, broadcast, clock, page, storage},
    models::connected,
    play::OpenBoard,
    shared::Job,
};

/// Another tab stores a template on every keystroke. This tab reads them again once the typing pauses.
const QUIET_MILLISECONDS: f64 = 150.0;

pub fn listen(app: &'static App, router: Router, has_update: RwSignal<bool>) {
    page::listen("hashchange", move |_| router.open(address::current()));
    page::listen("keydown", |event| {
        if let (Some(event), Some(open_board)) = (event.dyn_ref(), untrack(|| board_in_view(app))) {
            undo_by_key(event, open_board);
        }
    });
    page::listen("storage", |event| {
        if storage::is_change_of(&event, &connected::CONNECTION_SETTINGS) {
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
        template_record::PREFIX => reading.start(async |_| {
            clock::sleep(QUIET_MILLISECONDS).await;
            app.all_templates.reload().await;
        }),
        // A run stores several a second, and no view of another tab shows them.
        run_file::ENTRIES_PREFIX => {}
        _ => app.stored_records.changed_elsewhere.notify(),
    });
    page::listen("focus", |_| {
        app.stored_records.flush();
        app.stored_records.changed_elsewhere.notify();
    });
    // A phone may discard a hidden tab without another word.
    page::intercept("visibilitychange", |_| {
        app.drafts.put_away();
        app.stored_records.put_away();
    });
    page::listen("pagehide", |_| {
        app.drafts.put_away();
        app.stored_records.put_away();
        app.runs.put_away();
    });
    page::listen("beforeunload", |event| {
        if app.stored_records.unsaved.read_untracked().is_some() {
            event.prevent_default();
        }
    });
}

/// The key's position counts too, so that the shortcut works on a Russian layout. A board behind a dialog is left alone.
fn undo_by_key(event: &KeyboardEvent, open_board: OpenBoard) {
    let is = |letter: &str, code: &str| {
        event.key().eq_ignore_ascii_case(letter) || (!event.key().is_ascii() && event.code() == code)
    };
    if !(event.ctrl_key() || event.meta_key()) || page::is_typing(event) || page::closest(event, "dialog").is_some() {
        return;
    }
    let is_z = is("z", "KeyZ");
    if is_z && !event.shift_key() {
        open_board.undo();
    } else if is_z || is("y", "KeyY") {
        open_board.redo();
    } else {
        return;
    }
    event.prevent_default();
}
