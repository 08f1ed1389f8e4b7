//! "Watch them talk": the scripted discussion, played into the memory.

use app::{play::Playback, shared::links::fragment::PagePart, t};
use engine::Place;
use leptos::prelude::*;

use super::open_board::OpenBoard;
use crate::{
    browser::{clock, page},
    components::{Button, Face, OnDemand, Render},
    shared::Job,
};

split_point!(tools: fn load_controls() -> Render = || view! { <Controls /> }.into_any());

#[component]
pub fn WatchButton() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let has_nothing_to_play = Memo::new(move |_| {
        let board_result = open_board.board_result.get();
        board_result.scenario.settings.policy.needs_model()
            || board_result.memory().is_none()
            || board_result.discussion.statements.is_empty()
    });
    let watch = move || {
        open_board.play_back(Playback::start(&open_board.board_result.get().discussion));
        page::reveal_soon(".memory".to_owned());
    };
    view! {
        <Show when=move || open_board.shows(PagePart::Discussion) && open_board.shows(PagePart::Memory)>
            <span data-focus="talk">
                <Button kind="watch" disabled=has_nothing_to_play on_press=watch>{t!("talk.watch")}</Button>
            </span>
        </Show>
    }
}

#[component]
pub fn TalkBar() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    view! {
        <Show when=move || open_board.playback.read().is_some()>
            <div class="talk" data-focus="talk"><OnDemand load=load_controls /></div>
        </Show>
    }
}

#[component]
fn Controls() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let timer = Job::new();
    let utterance = move || open_board.playback.get()?.utterance(&open_board.board_result.read().discussion);
    let is_paused = move || open_board.playback.get().is_some_and(|playback| playback.is_paused);
    let advance = move || {
        open_board.play_back(
            open_board.playback.get().and_then(|playback| playback.next(&open_board.board_result.get().discussion)),
        )
    };
    let toggle = move || {
        open_board.playback.update(|playback| playback.iter_mut().for_each(|playback| playback.is_paused ^= true))
    };
    Effect::new(move || match utterance().filter(|_| !is_paused()) {
        Some(utterance) => timer.start(async move |_| {
            clock::sleep(utterance.milliseconds()).await;
            advance();
        }),
        None => timer.cancel(),
    });
    page::focus_soon(".talk button".to_owned());
    let speech = move || {
        let utterance = utterance()?;
        let board_result = open_board.board_result.get();
        let heard = open_board.playback.get()?.heard;
        let name = open_board.name_of(Place::Agent(utterance.agent));
        let total = board_result.discussion.statements.len();
        let who = if utterance.is_repeat {
            t!("talk.repeats", agent = name, heard = heard, total = total)
        } else {
            t!("talk.says", agent = name, heard = heard, total = total)
        };
        Some(view! {
            <Face agent=utterance.agent />
            <p><span class="detail">{who}" "</span>{board_result.case.template.facts[utterance.fact].text.clone()}</p>
        })
    };
    view! {
        <div class="speech" role="status" aria-label=t!("talk.watch")>{speech}</div>
        <div class="row">
            <Button repeats=true on_press=toggle>{move || if is_paused() { t!("talk.resume") } else { t!("talk.pause") }}</Button>
            <Button repeats=true on_press=advance>{t!("common.next")}</Button>
            <Button on_press=move || open_board.play_back(None)>{t!("talk.skip")}</Button>
        </div>
    }
}
