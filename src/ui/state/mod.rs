//! The state that outlives any one view.

pub mod job;
pub mod library;
pub mod models;
pub mod navigation;
pub mod notices;
pub mod records;
pub mod runs;
pub mod stage;

use std::sync::OnceLock;

use leptos::prelude::RwSignal;
use wasm_bindgen::UnwrapThrowExt;

use crate::formats::builtin;

pub struct App {
    pub navigation: navigation::Navigation,
    pub notices: notices::Notices,
    pub library: library::Library,
    pub models: models::Models,
    pub runs: runs::Runs,
    pub play: stage::Stage,
    /// The lesson has a board of its own, so that it never disturbs the one in Play.
    pub lesson: stage::Stage,
    /// Notified when the user comes back from another tab, which may have changed what is stored.
    pub returns: RwSignal<()>,
    /// The discussion and the memory being checked, kept so that a look at another view does not lose them.
    pub pasted_transcript: [RwSignal<String>; 2],
}

/// A static and not a context, since tasks and window listeners run outside any view.
static APP: OnceLock<App> = OnceLock::new();

pub fn app() -> &'static App {
    APP.get().unwrap_throw()
}

/// Call once, under the root owner, so that these signals are never disposed of.
pub fn create() {
    let opening = std::sync::Arc::new(builtin::opening());
    _ = APP.set(App {
        navigation: navigation::Navigation::new(),
        notices: notices::Notices::new(),
        library: library::Library::new(opening.clone()),
        models: models::Models::new(),
        runs: runs::Runs::new(),
        play: stage::Stage::new(opening.clone(), stage::Keeping::Everything),
        lesson: stage::Stage::new(opening, stage::Keeping::Nothing),
        returns: RwSignal::new(()),
        pasted_transcript: Default::default(),
    });
}

impl App {
    /// Picks up what earlier visits left. It waits for the first link, so that its messages are in the right language.
    fn restore(&'static self) {
        self.models.restore();
        self.runs.resume_after_reload();
        job::spawn(self.library.reload());
    }
}
