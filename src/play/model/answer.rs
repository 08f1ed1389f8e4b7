//! Puts the decision to a real model.

use app::{
    play::{ModelAnswer, calls_to_repeat, decide},
    t,
};
use leptos::prelude::*;
use llm::{decision, failure::Cause, reading, shorten::excerpt, wording::Wording};

use super::wishes::Wishes;
use crate::{
    browser::page,
    components::{Button, Drawer},
    models::{ModelRequest, PromptAndReply, RequestState, Waiting, connected::Models},
    play::open_board::OpenBoard,
    shared::Notices,
};

#[component]
pub fn Answer() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let models = expect_context::<Models>();
    let request = ModelRequest::new();
    let Wishes { asks, shows_prompt } = expect_context();
    let has_asked = RwSignal::new(false);
    request.drop_on(move || open_board.scenario.get());
    let current = Memo::new(move |_| {
        let is_asking = request.state.get() == RequestState::Waiting;
        let connected = models.connection.get().map(|connection| connection.endpoint.model).unwrap_or_default();
        ModelAnswer::of(&open_board.board_result.get(), &models.replies.read(), &connected).filter(|_| !is_asking)
    });
    let ask = move || {
        let (board_result, Some(_)) = (open_board.board_result.get(), models.require()) else { return };
        has_asked.set(true);
        request.start_repeating(Box::new(move |lookup| decide(&board_result, lookup).map(drop)), calls_to_repeat);
    };
    Effect::new(move || {
        asks.track();
        let wished = asks.write_untracked().take();
        if wished.is_some_and(|wished| wished == open_board.scenario.get_untracked()) {
            untrack(ask);
            page::reveal_soon(".ask".to_owned());
        }
    });
    let headline = move || match (current.get(), request.state.get()) {
        (Some(ModelAnswer { option: Some(option), .. }), _) => open_board.template().options[option].clone(),
        (Some(_), _) => t!("ask.invalid"),
        (None, RequestState::Idle) if !has_asked.get() => String::new(),
        (None, RequestState::Idle) => t!("ask.stale"),
        (None, RequestState::Waiting) => t!("ask.asking"),
        (None, RequestState::Cancelled) => t!("ask.cancelled"),
        (None, RequestState::Failed(failure)) => match failure.cause {
            Cause::CutOff => t!("ask.cut-off"),
            Cause::Refused => t!("ask.refused"),
            _ => t!("ask.failed"),
        },
    };
    view! {
        <div class="answer" role="status" aria-label=t!("ask.answer")>{headline}</div>
        <Waiting request />
        {move || current.get().map(|answer| view! { <ModelVerdict answer correct=open_board.template().correct /> })}
        <Show when=move || shows_prompt.get()><Prompt /></Show>
    }
}

#[component]
fn ModelVerdict(answer: ModelAnswer, correct: usize) -> impl IntoView {
    let model = &answer.model;
    let (class, verdict) = if answer.option == Some(correct) {
        ("note good", t!("ask.right", model = model))
    } else {
        ("note bad", t!("ask.wrong", model = model))
    };
    let last_reply = answer.exchanges.last().and_then(|exchange| exchange.replies.last());
    let reasoning = last_reply.map(|reply| reading::reasoning(&reply.text)).unwrap_or_default();
    let exchange = |exchange| view! { <PromptAndReply exchange /> };
    view! {
        <div class="stack">
            <p class=class>{verdict}</p>
            <p class="reasoning">{excerpt(&reasoning, 1500)}</p>
            <Drawer summary=t!("ask.exchanges")>{answer.exchanges.iter().cloned().map(exchange).collect_view()}</Drawer>
        </div>
    }
}

#[component]
fn Prompt() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let notices = expect_context::<Notices>();
    let text = move || {
        let board_result = open_board.board_result.get();
        let prompt = board_result.decider_input.as_ref().map(|decider_input| {
            decision::prompt(
                &Wording::BUILT_IN,
                decider_input,
                &board_result.meeting(),
                &board_result.scenario.settings,
            )
        });
        prompt.unwrap_or_else(|_| t!("decision.no-memory"))
    };
    view! {
        <div class="stack">
            <pre tabindex="0">{text}</pre>
            <div class="row"><Button on_press=move || notices.copy(text())>{t!("ask.copy-prompt")}</Button></div>
        </div>
    }
}
