//! One place on the board, with its cards. An agent's has a face that says what it would pick.

use hidden_profile_core::{
    app::board::FactId,
    engine::layout::{Drag, Place},
    t,
};
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::{
    card::Card,
    carry::Carry,
    moves::{Moves, code},
};
use crate::{
    browser::page,
    ui::{
        components::Face,
        play::wording::{place_name, tone_of},
        state::stage::Stage,
    },
};

#[component]
pub fn Region(place: Place) -> impl IntoView {
    let (moves, carry) = (expect_context::<Moves>(), expect_context::<Carry>());
    let stage = moves.stage;
    let cards = Memo::new(move |_| {
        let (outlook, ids) = (stage.outlook.get(), stage.fact_ids.get());
        let is_here = |fact: &usize| outlook.holders[*fact].places(outlook.case.template.agents).contains(&place);
        let new = stage.adding.get().filter(|new| place == Place::Everyone && !ids.contains(new));
        (0..ids.len()).filter(is_here).map(|fact| ids[fact]).chain(new).collect::<Vec<FactId>>()
    });
    let is_target = move || stage.picked.get().is_some_and(|(_, from)| from != place) && moves.may_go(place);
    let receive = move |event: MouseEvent| {
        let is_on_control = page::closest(&event, ".holders, .card-editor").is_some();
        if let Some((fact, from)) = stage.picked.get().filter(|_| is_target() && !is_on_control) {
            moves.make_and_follow(Drag { fact, from, to: place });
        }
    };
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
            aria-label=place_name(place)
            data-place=code(place)
            on:click=receive
        >
            <div class="region-head">
                {agent.map(|agent| view! { <Speaker agent /> })}
                <div class="holder"><h3>{place_name(place)}</h3>" "<span class="note">{caption}</span></div>
                // The region takes the click, as it does a tap anywhere in it.
                <Show when=is_target>
                    <button type="button" class="button place" aria-label=t!("board.place-at", place = place_name(place))>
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
    let stage = expect_context::<Stage>();
    let opinion = Memo::new(move |_| {
        let outlook = stage.outlook.get();
        let name = |option: &usize| outlook.names[*option].clone();
        Some(match outlook.profile.as_ref()?.alone.get(agent)?.as_slice() {
            [only] => (t!("board.would-pick"), name(only), tone_of(*only, &outlook.case)),
            [first, second] if outlook.names.len() > 2 => {
                (t!("board.torn", first = name(first), second = name(second)), String::new(), "")
            }
            _ => (t!("board.undecided"), String::new(), ""),
        })
    });
    let is_speaking = move || {
        let utterance = stage.playback.get().and_then(|playback| playback.utterance(&stage.outlook.read().discussion));
        utterance.is_some_and(|utterance| utterance.agent == agent)
    };
    view! {
        <div class="portrait" class:speaking=is_speaking><Face agent /></div>
        {move || opinion.get().map(|(words, name, tone)| view! { <p class="bubble">{words}" "<b class=tone>{name}</b></p> })}
    }
}
