//! The small model's answer in one line, which opens on the details.

use app::{
    recorded::{self, Opinion},
    shared::text::number::percent,
    t,
};
use leptos::prelude::*;
use llm::{Blocked, scoring::Unscored};

use super::{
    asked::Asked,
    details::Details,
    follow::{Follower, fetch_recorded_run},
};
use crate::{components::Drawer, local_model::TabModel, play::open_board::OpenBoard};

#[component]
pub fn SmallModel(is_open: RwSignal<bool>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let tab_model = expect_context::<TabModel>();
    let question = Memo::new(move |_| {
        let board_result = open_board.board_result.get();
        let is_talking = open_board.playback.read().is_some();
        recorded::question(&board_result, board_result.scenario.settings.tags).filter(|_| !is_talking)
    });
    let opinion = Memo::new(move |_| {
        let Some(question) = &*question.read() else {
            let needs_writing = matches!(open_board.board_result.read().decider_input, Err(Blocked::Calls(_)))
                && tab_model.is_ready.get();
            return if needs_writing { Opinion::Refused(Unscored::CannotWrite) } else { Opinion::None };
        };
        let key = question.call.key;
        match tab_model.answers.read().get(&key) {
            Some(scores) => Opinion::given(question, scores),
            None if tab_model.is_ready.get() && (tab_model.follows.get() || tab_model.is_asked(key)) => {
                Opinion::Reading
            }
            None => Opinion::recorded(&tab_model.recording.read(), question, &open_board.board_result.read()),
        }
    });
    provide_context(Asked { question, opinion });
    let lacks_run = move || {
        let is_exact = matches!(*opinion.read(), Opinion::Recorded { .. } | Opinion::Live { .. });
        !is_exact && recorded::is_in_run(&open_board.scenario.read())
    };
    Effect::new(move || {
        if lacks_run() {
            fetch_recorded_run(tab_model);
        }
    });
    let summary = move || {
        let opinion = opinion.read();
        let board_result = open_board.board_result.get();
        let Some(answer) = opinion.answer() else {
            return match *opinion {
                Opinion::Reading => t!("small.reading"),
                Opinion::Refused(_) => t!("small.refused"),
                _ if tab_model.is_ready.get() => t!("small.idle"),
                _ => t!("small.offer"),
            };
        };
        let share = |option: usize, mark: &str| {
            [&board_result.names[option], mark, &percent(answer.probabilities[option])].concat()
        };
        let mark = if answer.pick == board_result.case.template.correct { " ✓ " } else { " ✗ " };
        let leaders = [share(answer.pick, mark), share(answer.runner_up(), " ")].join(", ");
        match *opinion {
            Opinion::Live { .. } => t!("small.live", leaders = leaders),
            Opinion::Recorded { without_tags: true, .. } => t!("small.untagged", leaders = leaders),
            _ => t!("small.recorded", leaders = leaders),
        }
    };
    view! {
        <Drawer kind="small-model" summary=Signal::derive(summary) is_open><Details /></Drawer>
        <Show when=move || tab_model.is_ready.get()><Follower /></Show>
    }
}
