//! "Watch them talk": the scripted discussion, played into the memory.

use hidden_profile_core::{app::talk::Playback, engine::layout::Place, formats::fragment::Part, t};
use leptos::prelude::*;

use super::wording::place_name;
use crate::{
    browser::{clock, page},
    ui::{
        components::{Button, Face, OnDemand, Render},
        state::{job::Job, stage::Stage},
    },
};

split_point!(tools: fn load_controls() -> Render = || view! { <Controls /> }.into_any());

#[component]
pub fn WatchButton() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let has_nothing_to_play = Memo::new(move |_| {
        let outlook = stage.outlook.get();
        outlook.scenario.settings.policy.needs_model()
            || outlook.memory().is_none()
            || outlook.discussion.statements.is_empty()
    });
    let watch = move || {
        stage.play_back(Playback::start(&stage.outlook.get().discussion));
        page::reveal_soon(".memory".to_owned());
    };
    view! {
        <Show when=move || stage.shows(Part::Discussion) && stage.shows(Part::Memory)>
            <span data-focus="talk">
                <Button kind="watch" disabled=has_nothing_to_play on_press=watch>{t!("talk.watch")}</Button>
            </span>
        </Show>
    }
}

#[component]
pub fn TalkBar() -> impl IntoView {
    let stage = expect_context::<Stage>();
    view! {
        <Show when=move || stage.playback.read().is_some()>
            <div class="talk" data-focus="talk"><OnDemand load=load_controls /></div>
        </Show>
    }
}

#[component]
fn Controls() -> impl IntoView {
    let (stage, timer) = (expect_context::<Stage>(), Job::new());
    let utterance = move || stage.playback.get()?.utterance(&stage.outlook.read().discussion);
    let is_paused = move || stage.playback.get().is_some_and(|playback| playback.is_paused);
    let advance = move || {
        stage.play_back(stage.playback.get().and_then(|playback| playback.next(&stage.outlook.get().discussion)))
    };
    let toggle =
        move || stage.playback.update(|playback| playback.iter_mut().for_each(|playback| playback.is_paused ^= true));
    Effect::new(move || match utterance().filter(|_| !is_paused()) {
        Some(utterance) => timer.start(async move |_| {
            clock::sleep(utterance.milliseconds()).await;
            advance();
        }),
        None => timer.cancel(),
    });
    page::focus_soon(".talk button".to_owned());
    let speech = move || {
        let (utterance, outlook, heard) = (utterance()?, stage.outlook.get(), stage.playback.get()?.heard);
        let (name, total) = (place_name(Place::Agent(utterance.agent)), outlook.discussion.statements.len());
        let who = match utterance.is_repeat {
            true => t!("talk.repeats", agent = name, heard = heard, total = total),
            false => t!("talk.says", agent = name, heard = heard, total = total),
        };
        Some(view! {
            <Face agent=utterance.agent />
            <p><span class="detail">{who}" "</span>{outlook.case.template.facts[utterance.fact].text.clone()}</p>
        })
    };
    view! {
        <div class="speech" role="status" aria-label=t!("talk.watch")>{speech}</div>
        <div class="row">
            <Button repeats=true on_press=toggle>{move || if is_paused() { t!("talk.resume") } else { t!("talk.pause") }}</Button>
            <Button repeats=true on_press=advance>{t!("common.next")}</Button>
            <Button on_press=move || stage.play_back(None)>{t!("talk.skip")}</Button>
        </div>
    }
}
