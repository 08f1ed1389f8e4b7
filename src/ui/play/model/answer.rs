//! Puts the decision to a real model.

use hidden_profile_core::app::model_answer::{ModelAnswer, decide};
use leptos::prelude::*;

use super::wishes::Wishes;
use crate::{
    browser::page,
    llm::{
        call::{Call, Reply},
        decision,
        failure::Particular,
        reading,
    },
    t,
    text::excerpt,
    ui::{
        asking::{Exchange, ModelRequest, RequestState, Waiting},
        components::{Button, Drawer},
        state::{models::Models, notices::Notices, stage::Stage},
    },
};

#[component]
pub fn Answer() -> impl IntoView {
    let (stage, models, request) = (expect_context::<Stage>(), expect_context::<Models>(), ModelRequest::new());
    let Wishes { asks, shows_prompt } = expect_context();
    let asked = models.asked;
    request.drop_on(move || stage.scenario.get());
    let current = Memo::new(move |_| {
        asked.read().as_ref().filter(|&asked| *asked == stage.scenario.get())?;
        ModelAnswer::of(&stage.outlook.get(), &models.notebook.read())
    });
    let ask = move || {
        let (outlook, Some(_)) = (stage.outlook.get(), models.require()) else { return };
        ModelAnswer::forget(&outlook, &mut models.notebook.write());
        asked.set(Some(outlook.scenario.clone()));
        request.start(Box::new(move |script| decide(&outlook, script).map(drop)));
    };
    Effect::new(move || {
        asks.track();
        let wished = asks.write_untracked().take();
        if wished.is_some_and(|wished| wished == stage.scenario.get_untracked()) {
            untrack(ask);
            page::reveal_soon(".ask".to_owned());
        }
    });
    let headline = move || match (current.get(), request.state.get()) {
        (Some(ModelAnswer { option: Some(option), .. }), _) => stage.template().options[option].clone(),
        (Some(_), _) => t!("ask.invalid"),
        (None, RequestState::Idle) if asked.read().is_none() => String::new(),
        (None, RequestState::Idle) => t!("ask.stale"),
        (None, RequestState::Waiting) => t!("ask.asking"),
        (None, RequestState::Cancelled) => t!("ask.cancelled"),
        (None, RequestState::Failed(failure)) => match failure.particular() {
            Some((Particular::CutOff, _)) => t!("ask.cut-off"),
            Some((Particular::Refused, _)) => t!("ask.refused"),
            _ => t!("ask.failed"),
        },
    };
    view! {
        <div class="answer" role="status" aria-label=t!("ask.answer")>{headline}</div>
        <Waiting request />
        {move || current.get().map(|answer| view! { <ModelVerdict answer correct=stage.template().correct model=models.name() /> })}
        <Show when=move || shows_prompt.get()><Prompt /></Show>
    }
}

#[component]
fn ModelVerdict(answer: ModelAnswer, correct: usize, model: String) -> impl IntoView {
    let (class, verdict) = match answer.option == Some(correct) {
        true => ("note good", t!("ask.right", model = model)),
        false => ("note bad", t!("ask.wrong", model = model)),
    };
    let reasoning = answer.exchanges.last().map(|(_, reply)| reading::reasoning(&reply.text)).unwrap_or_default();
    let exchange = |(call, reply): (Call, Reply)| view! { <Exchange call result=Some(Ok(reply)) /> };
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
    let (stage, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    let text = move || {
        let outlook = stage.outlook.get();
        let prompt = outlook
            .recall
            .as_ref()
            .map(|recall| decision::prompt(recall, &outlook.meeting(), &outlook.scenario.settings));
        prompt.unwrap_or_else(|_| t!("decision.no-memory"))
    };
    view! {
        <div class="stack">
            <pre tabindex="0">{text}</pre>
            <div class="row"><Button on_press=move || notices.copy(text())>{t!("ask.copy-prompt")}</Button></div>
        </div>
    }
}
