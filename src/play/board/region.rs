//! One place on the board, with its cards. An agent's has a face that says what it would pick.

use app::{
    play::{FactId, role_of},
    t,
};
use engine::{Choice, Drag, Place};
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::{
    card::Card,
    carry::{Carry, is_on_control},
    moves::{Moves, code},
};
use crate::{components::Face, play::open_board::OpenBoard};

#[component]
pub fn Region(place: Place) -> impl IntoView {
    let moves = expect_context::<Moves>();
    let carry = expect_context::<Carry>();
    let open_board = moves.open_board;
    let cards = Memo::new(move |_| {
        let board_result = open_board.board_result.get();
        let ids = open_board.fact_ids.get();
        let is_here =
            |fact: &usize| board_result.holders[*fact].places(board_result.case.template.agents).contains(&place);
        let new = open_board.adding.get().filter(|new| place == Place::Everyone && !ids.contains(new));
        (0..ids.len()).filter(is_here).map(|fact| ids[fact]).chain(new).collect::<Vec<FactId>>()
    });
    let is_target = move || open_board.picked.get().is_some_and(|(_, from)| from != place) && moves.may_go(place);
    let receive = move |event: MouseEvent| {
        if let Some((fact, from)) = open_board.picked.get().filter(|_| is_target() && !is_on_control(&event)) {
            moves.make_and_follow(Drag { fact, from, to: place });
        }
    };
    let name = Memo::new(move |_| open_board.name_of(place));
    let (kind, caption, agent) = match place {
        Place::Everyone => ("region everyone", t!("board.everyone-hint"), None),
        Place::Agent(agent) => ("region agent", t!("board.agent-hint"), Some(agent)),
        Place::Nobody => ("region nobody", t!("board.nobody-hint"), None),
    };
    view! {
        <section
            class=kind
            class:over=move || carry.over.get() == Some(place)
            class:target=is_target
            class:filled=move || !cards.read().is_empty()
            aria-label=name
            data-place=code(place)
            on:click=receive
        >
            <div class="region-head">
                {agent.map(|agent| view! { <Speaker agent /> })}
                <div class="holder"><h3>{name}</h3>" "<span class="note">{caption}</span></div>
                // The region takes the click, as it does a tap anywhere in it.
                <Show when=is_target>
                    <button type="button" class="button place" aria-label=t!("board.place-at", place = name.get())>
                        {t!("board.place")}
                    </button>
                </Show>
            </div>
            <ul class="cards">
                <For each=move || cards.get() key=|id| *id let:id><Card id place /></For>
            </ul>
        </section>
    }
}

#[component]
fn Speaker(agent: usize) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let opinion = Memo::new(move |_| {
        let board_result = open_board.board_result.get();
        let name = |option: &usize| board_result.names[*option].clone();
        Some(match board_result.profile.as_ref()?.alone.get(agent)?.as_slice() {
            [only] => (t!("board.would-pick"), name(only) + "!", role_of(*only, &board_result.case).id()),
            [first, second] if board_result.names.len() > 2 => {
                (t!("board.torn", first = name(first), second = name(second)), String::new(), "")
            }
            _ => (t!("board.undecided"), String::new(), ""),
        })
    });
    let is_speaking = move || {
        let utterance = open_board
            .playback
            .get()
            .and_then(|playback| playback.utterance(&open_board.board_result.read().discussion));
        utterance.is_some_and(|utterance| utterance.agent == agent)
    };
    view! {
        <div class="portrait" class:speaking=is_speaking><Face agent /></div>
        {move || opinion.get().map(|(words, name, tone)| view! { <p class="bubble"><span class:unseen=!tone.is_empty()>{words}" "</span><b class=tone>{name}</b></p> })}
    }
}
