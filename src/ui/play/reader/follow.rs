//! Gets the board's answer: from the model in this tab, or from the recorded run.

use hidden_profile_core::app::recorded::RUN_PATH;
use leptos::prelude::*;

use super::asked::Asked;
use crate::{
    browser::fetch,
    ui::state::{job::spawn, reader::Reader},
};

#[component]
pub fn Follower() -> impl IntoView {
    let (reader, Asked { question, .. }) = (expect_context::<Reader>(), expect_context());
    Effect::new(move || {
        let asks = reader.follows.get() || reader.asks_once.get();
        reader.asks_once.maybe_update(std::mem::take);
        if let Some(question) = question.get().filter(|_| asks) {
            reader.ask(question.call);
        }
    });
}

/// If it fails, the board has no recorded answer, and the next one tries again.
pub fn fetch_recorded_run(reader: Reader) {
    spawn(async move {
        if !reader.has_recorded_run.get_value() {
            reader.has_recorded_run.set_value(true);
            match fetch::own_file(RUN_PATH).await {
                Some(file) => reader.recording.write().add_run(&file),
                None => reader.has_recorded_run.set_value(false),
            }
        }
    });
}
