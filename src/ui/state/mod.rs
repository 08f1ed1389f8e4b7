//! The state that outlives any one view: small handles of signals, which components find in their context.

pub mod drafts;
pub mod job;
pub mod language;
pub mod library;
pub mod models;
pub mod navigation;
pub mod notices;
pub mod reader;
pub mod runs;
pub mod stage;
pub mod vault;

use std::sync::Arc;

use hidden_profile_core::formats::builtin;
use leptos::prelude::*;

pub struct App {
    pub drafts: drafts::Drafts,
    pub navigation: navigation::Navigation,
    pub notices: notices::Notices,
    pub vault: vault::Vault,
    pub library: library::Library,
    pub models: models::Models,
    pub runs: runs::RunDesk,
    pub play: stage::Stage,
    /// The lesson has a board of its own, so that it never disturbs the one in Play.
    pub lesson: stage::Stage,
}

/// Call once, under the root owner, so that these signals are never disposed of.
pub fn provide() -> &'static App {
    let opening = Arc::new(builtin::opening());
    let (drafts, notices, vault) = (drafts::Drafts::new(), notices::Notices::new(), vault::Vault::new());
    let navigation = navigation::Navigation::new(drafts, notices);
    let (library, models) =
        (library::Library::new(opening.clone(), vault, notices), models::Models::new(vault, notices));
    let reader = reader::Reader::new();
    let runs = runs::RunDesk::new(vault, models, reader, navigation, notices);
    let stage = |address| stage::Stage::new(opening.clone(), library, models, notices, address);
    provide_context(drafts);
    provide_context(notices);
    provide_context(vault);
    provide_context(navigation);
    provide_context(library);
    provide_context(models);
    provide_context(reader);
    provide_context(runs);
    let (play, lesson) = (stage(Some(navigation)), stage(None));
    // The lesson provides its own board in place of this one.
    provide_context(play);
    provide_context(stage::LessonStage(lesson));
    // The page has one for as long as it lives, and a reference is cheaper to hand round than its hundred signals.
    Box::leak(Box::new(App { drafts, navigation, notices, vault, library, models, runs, play, lesson }))
}
