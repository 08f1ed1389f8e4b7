//! Puts the decision to a real model.

use hidden_profile_core::app::outlook::Outlook;

use super::Wishes;
use crate::{
    browser::page,
    engine::scenario::Scenario,
    llm::{
        call::{Call, CallKey, Ending, Purpose, Reply, Script, Step},
        decision, reading,
    },
    text::excerpt,
    ui::{
        prelude::*,
        state::stage::Stage,
        widgets::{errand::Errand, exchange::exchange},
    },
};

fn decide(now: &Outlook, script: &mut Script) -> Step<Option<usize>> {
    decision::recall_and_decide(script, &now.meeting(), &now.scenario.settings)
}

fn prompt(now: &Outlook) -> Option<String> {
    Some(decision::prompt(now.recall.as_ref().ok()?, &now.meeting(), &now.scenario.settings))
}

struct Answer {
    /// None if it is invalid.
    option: Option<usize>,
    exchanges: Vec<(Call, Reply)>,
}

fn answer(now: &Outlook) -> Option<Answer> {
    let replies = app().models.replies.read();
    let mut script = Script::new(&replies);
    let option = decide(now, &mut script).ok()?;
    Some(Answer {
        option,
        exchanges: script.exchanges.into_iter().map(|(call, reply)| (call, reply.clone())).collect(),
    })
}

pub(super) fn view(stage: &'static Stage, Wishes { asks, shows_prompt }: Wishes) -> AnyView {
    let errand = Errand::new();
    // An answer shows only against the very scenario that it was asked about.
    let asked = RwSignal::new(None::<Scenario>);
    watch(move || {
        stage.scenario.track();
        errand.drop_it();
    });
    let is_asked = move || asked.read().as_ref() == Some(&stage.scenario.get());
    let current = move || if is_asked() { answer(&stage.now.get()) } else { None };
    let ask = move || {
        let now = stage.now.get_untracked();
        // Asking again is a new question. The memory that the model made is kept.
        let earlier = answer(&now).into_iter().flat_map(|answer| answer.exchanges);
        let earlier: Vec<CallKey> =
            earlier.filter(|(call, _)| call.purpose == Purpose::Decision).map(|(call, _)| call.key).collect();
        app().models.replies.write().retain(|key, _| !earlier.contains(key));
        let scenario = now.scenario.clone();
        asked.set(errand.start(Box::new(move |script| decide(&now, script).map(drop))).then_some(scenario));
    };
    watch(move || {
        asks.track();
        let wished = asks.write_untracked().take();
        if wished.is_some_and(|wished| wished == stage.scenario.get_untracked()) {
            untrack(ask);
            page::reveal_soon(".ask".to_owned());
        }
    });
    let headline = move || match current() {
        Some(Answer { option: Some(option), .. }) => stage.template().options[option].clone(),
        Some(Answer { exchanges, .. }) => match exchanges.last().map(|(_, reply)| reply.ending) {
            Some(Ending::CutOff) => t!("ask.cut-off"),
            Some(Ending::Refused) => t!("ask.refused"),
            _ => t!("ask.invalid"),
        },
        None if asked.read().is_none() => String::new(),
        None if !is_asked() => t!("ask.stale"),
        None if errand.job.is_running() => t!("ask.asking"),
        None if errand.failure.read().is_some() => t!("ask.failed"),
        None => t!("ask.cancelled"),
    };
    let shown_prompt = move || {
        let text = move || prompt(&stage.now.get()).unwrap_or_else(|| t!("decision.no-memory"));
        stack(vec![live(move || verbatim(text())), row(vec![button(t!("ask.copy-prompt"), move || copy(text()))])])
    };
    all(vec![
        status(t!("ask.answer"), "answer", live_text(headline)),
        errand.view(),
        maybe(move || Some(verdict(current()?, stage.template().correct))),
        when(move || shows_prompt.get(), shown_prompt),
    ])
}

fn verdict(answer: Answer, correct: usize) -> AnyView {
    let model = app().models.name();
    let verdict = match answer.option {
        Some(option) if option == correct => paragraph("note good", words(t!("ask.right", model = model))),
        _ => paragraph("note bad", words(t!("ask.wrong", model = model))),
    };
    let reasoning = answer.exchanges.last().map(|(_, reply)| reading::reasoning(&reply.text)).unwrap_or_default();
    let whole =
        move || all(answer.exchanges.iter().map(|(call, reply)| exchange(call, Some(&Ok(reply.clone())))).collect());
    stack(vec![
        verdict,
        paragraph("reasoning", words(excerpt(&reasoning, 1500))),
        details(words(t!("ask.exchanges")), whole),
    ])
}
