//! Gets the board's answer: from the model in this tab, or from the recorded run.

use app::recorded::RUN_PATH;
use leptos::prelude::*;

use super::asked::Asked;
use crate::{browser::fetch, local_model::TabModel, shared::spawn};

#[component]
pub fn Follower() -> impl IntoView {
    let tab_model = expect_context::<TabModel>();
    let Asked { question, .. } = expect_context();
    Effect::new(move || {
        let asks = tab_model.follows.get() || tab_model.asks_once.get();
        tab_model.asks_once.maybe_update(std::mem::take);
        if let Some(question) = question.get().filter(|_| asks) {
            tab_model.ask(question.call);
        }
    });
}

/// If it fails, the board has no recorded answer, and the next one tries again.
pub fn fetch_recorded_run(tab_model: TabModel) {
    spawn(async move {
        if !tab_model.has_recorded_run.get_value() {
            tab_model.has_recorded_run.set_value(true);
            match fetch::own_file(RUN_PATH).await {
                Some(file) => tab_model.recording.write().add_run(&file),
                None => tab_model.has_recorded_run.set_value(false),
            }
        }
    });
}
