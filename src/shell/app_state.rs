//! The state that outlives any one view, made once and provided to every component.

use std::sync::Arc;

use app::{shared::links::fragment::View, templates::builtin};
use leptos::prelude::*;

use crate::{
    local_model::TabModel,
    models::connected::Models,
    play::{LessonBoard, OpenBoard},
    runs::tab_runs::TabRuns,
    shared::{Drafts, Navigation, Notices, StoredRecords},
    templates::{AllTemplates, BoardLink},
};

pub struct App {
    pub drafts: Drafts,
    pub navigation: Navigation,
    pub notices: Notices,
    pub stored_records: StoredRecords,
    pub all_templates: AllTemplates,
    pub models: Models,
    pub runs: TabRuns,
    pub play: OpenBoard,
    /// The lesson has a board of its own, so that it never disturbs the one in Play.
    pub lesson: OpenBoard,
}

/// Call once, under the root owner, so that these signals are never disposed of.
pub fn provide() -> &'static App {
    let opening = Arc::new(builtin::opening());
    let drafts = Drafts::new();
    let notices = Notices::new();
    let stored_records = StoredRecords::new();
    let navigation = Navigation::new(drafts, notices);
    let all_templates = AllTemplates::new(opening.clone(), stored_records, notices);
    let models = Models::new(stored_records, notices);
    let tab_model = TabModel::new();
    let runs = TabRuns::new(stored_records, models, tab_model, navigation, notices);
    let open_board = |address| OpenBoard::new(opening.clone(), all_templates, models, notices, address);
    provide_context(drafts);
    provide_context(notices);
    provide_context(stored_records);
    provide_context(navigation);
    provide_context(all_templates);
    provide_context(models);
    provide_context(tab_model);
    provide_context(runs);
    let play = open_board(Some(navigation));
    let lesson = open_board(None);
    // The lesson provides its own board in place of this one.
    provide_context(play);
    provide_context(BoardLink { revise: Callback::new(move |event| play.revise(event)), is_editing: play.is_editing });
    provide_context(LessonBoard(lesson));
    // The page has one for as long as it lives, and a reference is cheaper to hand round than its hundred signals.
    Box::leak(Box::new(App { drafts, navigation, notices, stored_records, all_templates, models, runs, play, lesson }))
}

/// The board that Undo and Redo act on.
pub fn board_in_view(app: &App) -> Option<OpenBoard> {
    match app.navigation.view() {
        View::Play => Some(app.play),
        View::Learn => app.lesson.lesson_parts.read().is_some().then_some(app.lesson),
        _ => None,
    }
}
