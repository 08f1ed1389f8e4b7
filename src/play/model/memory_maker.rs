//! Has a real model make the memory, and says whose work it is.

use app::{play::BoardResult, studies::contrasts, t};
use leptos::prelude::*;
use llm::{
    Blocked,
    decider_input::{Agreement, DeciderInput},
};

use crate::{
    components::Button,
    models::{ModelRequest, Waiting, connected::Models},
    play::open_board::OpenBoard,
};

#[component]
pub fn MemoryMaker() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let models = expect_context::<Models>();
    let request = ModelRequest::new();
    request.drop_on(move || open_board.scenario.get());
    let make = move || {
        let board_result = open_board.board_result.get_untracked();
        request.start(Box::new(move |lookup| {
            DeciderInput::of(lookup, &board_result.meeting(), &board_result.scenario.settings).map(drop)
        }));
    };
    let is_unmade = move || matches!(open_board.board_result.get().decider_input, Err(Blocked::Calls(_)));
    let maker = Memo::new(move |_| {
        let board_result = open_board.board_result.get();
        models.made_memory(&board_result.meeting(), &board_result.scenario.settings).map(|made| made.model)
    });
    let is_by_another =
        move || maker.get().zip(models.connection.get()).is_some_and(|(maker, own)| maker != own.endpoint.model);
    view! {
        {move || maker.get().map(|model| view! { <p class="note">{credit(&open_board.board_result.get(), &model)}</p> })}
        <Show when=move || is_unmade() || is_by_another()>
            <div class="stack">
                <Show when=is_unmade><p class="note">{t!("memory.needs-model")}</p></Show>
                <div class="row"><Button on_press=make>{t!("memory.make")}</Button></div>
                <Waiting request />
            </div>
        </Show>
    }
}

fn credit(board_result: &BoardResult, model: &str) -> String {
    let by_model = t!("memory.by-model", model = model);
    let Ok(DeciderInput::Lines { model_labels: Some(labels), .. }) = &board_result.decider_input else {
        return by_model;
    };
    let mut agreement = Agreement::default();
    agreement.add(labels, &board_result.case.labels);
    [by_model, contrasts::agreement(board_result.scenario.settings.policy.needs, agreement)].join(" ")
}
