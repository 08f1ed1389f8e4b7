//! What the small real model makes of the board: a line, with the rest a press away.

mod asked;
mod details;
mod follow;

use asked::Asked;
use hidden_profile_core::{
    app::recorded::{self, opinion::Opinion},
    llm::{scoring::Unscored, script::Blocked},
    t,
    text::number::percent,
};
use leptos::prelude::*;

use crate::ui::{
    components::{Drawer, OnDemand, Render},
    state::{job::spawn, reader::Reader, stage::Stage},
};

split_point!(model: fn load_details() -> Render = || view! { <details::Details /> }.into_any());
split_point!(model: fn load_follower() -> Render = || view! { <follow::Follower /> }.into_any());
split_point!(model: fn load_run_fetcher() -> fn(Reader) = follow::fetch_recorded_run);

#[component]
pub fn SmallModel(is_open: RwSignal<bool>) -> impl IntoView {
    let (stage, reader) = (expect_context::<Stage>(), expect_context::<Reader>());
    let question = Memo::new(move |_| {
        let (outlook, is_talking) = (stage.outlook.get(), stage.playback.read().is_some());
        recorded::question(&outlook, outlook.scenario.settings.tags).filter(|_| !is_talking)
    });
    let opinion = Memo::new(move |_| {
        let Some(question) = &*question.read() else {
            let needs_writing = matches!(stage.outlook.read().recall, Err(Blocked::Calls(_))) && reader.is_ready.get();
            return if needs_writing { Opinion::Refused(Unscored::CannotWrite) } else { Opinion::None };
        };
        let key = question.call.key;
        match reader.answers.read().get(&key) {
            Some(scores) => Opinion::given(question, scores),
            None if reader.is_ready.get() && (reader.follows.get() || reader.is_asked(key)) => Opinion::Reading,
            None => Opinion::recorded(&reader.recording.read(), question, &stage.outlook.read()),
        }
    });
    provide_context(Asked { question, opinion });
    let lacks_run = move || {
        let is_exact = matches!(*opinion.read(), Opinion::Recorded { .. } | Opinion::Live { .. });
        !is_exact && recorded::is_in_run(&stage.scenario.read())
    };
    Effect::new(move || {
        if lacks_run() && !reader.has_recorded_run.get_value() {
            spawn(async move { _ = load_run_fetcher().await.map(|fetch| fetch(reader)) });
        }
    });
    let summary = move || {
        let (opinion, outlook) = (opinion.read(), stage.outlook.get());
        let Some(answer) = opinion.answer() else {
            return match *opinion {
                Opinion::Reading => t!("small.reading"),
                Opinion::Refused(_) => t!("small.refused"),
                _ if reader.is_ready.get() => t!("small.idle"),
                _ => t!("small.offer"),
            };
        };
        let share =
            |option: usize, mark: &str| [&outlook.names[option], mark, &percent(answer.probabilities[option])].concat();
        let mark = if answer.pick == outlook.case.template.correct { " ✓ " } else { " ✗ " };
        let leaders = [share(answer.pick, mark), share(answer.runner_up(), " ")].join(", ");
        match *opinion {
            Opinion::Live { .. } => t!("small.live", leaders = leaders),
            Opinion::Recorded { without_tags: true, .. } => t!("small.untagged", leaders = leaders),
            _ => t!("small.recorded", leaders = leaders),
        }
    };
    view! {
        <Drawer kind="small-model" summary=Signal::derive(summary) is_open><OnDemand load=load_details /></Drawer>
        <Show when=move || reader.is_ready.get()><OnDemand load=load_follower /></Show>
    }
}
