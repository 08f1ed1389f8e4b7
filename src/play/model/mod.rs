//! Everything in Play that calls a real model. Only its buttons are in the first load.

mod answer;
mod labelling;
mod live_discussion;
mod memory_maker;
mod wishes;

use app::t;
use leptos::prelude::*;
use llm::Blocked;

use super::open_board::OpenBoard;
use crate::{
    components::{Button, OnDemand, Render},
    local_model::TabModel,
    models::{SettingsButton, connected::Models},
};
use answer::Answer;
use labelling::BoardLabeller;
use live_discussion::LiveDiscussion;
use memory_maker::MemoryMaker;
use wishes::Wishes;

split_point!(model: fn load_answer() -> Render = || view! { <Answer /> }.into_any());
split_point!(model: pub fn load_memory_maker() -> Render = || view! { <MemoryMaker /> }.into_any());
split_point!(model: pub fn load_labelling() -> Render = || view! { <BoardLabeller /> }.into_any());
split_point!(model: pub fn load_live_discussion() -> Render = || view! { <LiveDiscussion /> }.into_any());

/// `shows_small` opens the small model's details.
#[component]
pub fn Ask(shows_small: RwSignal<bool>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let models = expect_context::<Models>();
    let is_open = RwSignal::new(false);
    // A model that is connected may have answered this board before.
    Effect::new(move || {
        if models.connection.read().is_some() {
            is_open.set(true);
        }
    });
    let wishes = Wishes { asks: RwSignal::new(None), shows_prompt: RwSignal::new(false) };
    provide_context(wishes);
    let tab_model = expect_context::<TabModel>();
    let ask_small = move || {
        shows_small.set(true);
        tab_model.asks_once.set(true);
    };
    let ask = move || {
        open_board.play_back(None);
        if models.connection.read().is_none() && tab_model.is_ready.get() {
            return ask_small();
        }
        wishes.asks.set(Some(open_board.scenario.get()));
        is_open.set(true);
    };
    // Whoever has just waited for the small model wants to see it answer.
    Effect::watch(move || tab_model.is_ready.get(), move |&is_ready, _, _| _ = is_ready.then(ask_small), false);
    let toggle_prompt = move || {
        *wishes.shows_prompt.write() ^= true;
        is_open.set(true);
    };
    let lacks_labels = Memo::new(move |_| open_board.board_result.read().decider_input == Err(Blocked::Labels));
    view! {
        <div class="ask" class:open=is_open>
            <div class="row">
                <Button submits=true disabled=lacks_labels on_press=ask>{t!("ask.ask")}</Button>
                <SettingsButton />
                // The first screen has no room for it.
                <Show when=move || is_open.get() || shows_small.get()>
                    <Button kind="quiet" on_press=toggle_prompt>
                        {move || if wishes.shows_prompt.get() { t!("ask.hide-prompt") } else { t!("ask.show-prompt") }}
                    </Button>
                </Show>
            </div>
            <Show when=move || is_open.get() fallback=|| view! { <div role="status" aria-label=t!("ask.answer")></div> }>
                <OnDemand load=load_answer />
            </Show>
        </div>
    }
}
