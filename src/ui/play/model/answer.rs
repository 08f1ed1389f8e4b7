//! Puts the decision to a real model.

use hidden_profile_core::app::{model_request::Notebook, outlook::Outlook};
use leptos::prelude::*;

use super::wishes::Wishes;
use crate::{
    browser::page,
    engine::scenario::Scenario,
    llm::{
        call::{Call, CallKey, Purpose, Reply, Script, Step},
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

#[derive(Clone, PartialEq)]
struct Pick {
    /// None if it is invalid.
    option: Option<usize>,
    exchanges: Vec<(Call, Reply)>,
}

fn decide(outlook: &Outlook, script: &mut Script) -> Step<Option<usize>> {
    decision::recall_and_decide(script, &outlook.meeting(), &outlook.scenario.settings)
}

fn pick(outlook: &Outlook, notebook: &Notebook) -> Option<Pick> {
    let mut script = notebook.script();
    let option = decide(outlook, &mut script).ok()?;
    Some(Pick { option, exchanges: script.exchanges.into_iter().map(|(call, reply)| (call, reply.clone())).collect() })
}

#[component]
pub fn Answer() -> impl IntoView {
    let (stage, models, request) = (expect_context::<Stage>(), expect_context::<Models>(), ModelRequest::new());
    let Wishes { asks, shows_prompt } = expect_context();
    // An answer shows only against the very scenario that it was asked about.
    let asked = RwSignal::new(None::<Scenario>);
    request.drop_on(move || stage.scenario.get());
    let current = Memo::new(move |_| {
        asked.read().as_ref().filter(|&asked| *asked == stage.scenario.get())?;
        pick(&stage.outlook.get(), &models.notebook.read())
    });
    let ask = move || {
        let (outlook, Some(_)) = (stage.outlook.get(), models.require()) else { return };
        // Asking again is a new question. The memory that the model made is kept.
        let earlier = pick(&outlook, &models.notebook.read()).into_iter().flat_map(|pick| pick.exchanges);
        let earlier: Vec<CallKey> =
            earlier.filter(|(call, _)| call.purpose == Purpose::Decision).map(|(call, _)| call.key).collect();
        models.notebook.write().forget(&earlier);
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
        (Some(Pick { option: Some(option), .. }), _) => stage.template().options[option].clone(),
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
        {move || current.get().map(|pick| view! { <Verdict pick correct=stage.template().correct model=models.name() /> })}
        <Show when=move || shows_prompt.get()><Prompt /></Show>
    }
}

#[component]
fn Verdict(pick: Pick, correct: usize, model: String) -> impl IntoView {
    let (class, verdict) = match pick.option == Some(correct) {
        true => ("note good", t!("ask.right", model = model)),
        false => ("note bad", t!("ask.wrong", model = model)),
    };
    let reasoning = pick.exchanges.last().map(|(_, reply)| reading::reasoning(&reply.text)).unwrap_or_default();
    let exchange = |(call, reply): (Call, Reply)| view! { <Exchange call result=Some(Ok(reply)) /> };
    view! {
        <div class="stack">
            <p class=class>{verdict}</p>
            <p class="reasoning">{excerpt(&reasoning, 1500)}</p>
            <Drawer summary=t!("ask.exchanges")>{pick.exchanges.iter().cloned().map(exchange).collect_view()}</Drawer>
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
