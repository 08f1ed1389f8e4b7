//! One copy of a fact.

use app::{play::FactId, shared::links::fragment::PagePart, t, templates::labelling::label_name};
use engine::{Choice, Place, Role, Stance, memory::Fate};
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::{
    carry::Carry,
    moves::{Moves, selector},
};
use crate::{
    components::Face,
    play::{
        editor::{CardEditor, start_editing},
        wording::place_name,
    },
};

/// What a card shows that no move changes.
#[derive(Clone, PartialEq)]
struct Print {
    /// The text, cut round the name of the option that it is about.
    words: [String; 3],
    stance: Option<Stance>,
    label: String,
    role: Role,
}

#[component]
pub fn Card(id: FactId, place: Place) -> impl IntoView {
    let moves = expect_context::<Moves>();
    let carry = expect_context::<Carry>();
    let open_board = moves.open_board;
    // None while the card is new, and for a moment after it is removed.
    let fact = Memo::new(move |_| open_board.fact_ids.read().iter().position(|other| *other == id));
    let print = Memo::new(move |_| {
        let case = open_board.case.get();
        let board_result = open_board.board_result.get_untracked();
        let fact = fact.get()?;
        let content = case.template.facts.get(fact)?;
        let evidence = content.label.evidence();
        Some(Print {
            words: split_at_name(&content.text, evidence.map(|(option, _)| board_result.names[option].as_str())),
            stance: evidence.map(|(_, stance)| stance),
            label: label_name(content.label, &board_result.names),
            role: case.roles[fact],
        })
    });
    let is_here = move |held: Option<(usize, Place)>| held.is_some() && held == fact.get().zip(Some(place));
    let is_left_out = Memo::new(move |_| {
        fact.get()
            .and_then(|fact| open_board.shown.read().fates.get(fact).copied())
            .is_some_and(|fate| fate != Fate::Kept)
    });
    let class = move || {
        let spoken = open_board
            .playback
            .get()
            .and_then(|playback| playback.utterance(&open_board.board_result.read().discussion));
        let states = [
            ("left-out", is_left_out.get()),
            ("picked", is_here(open_board.picked.get())),
            ("lifted", is_here(carry.lifted.get().map(|lifted| (lifted.fact, lifted.from)))),
            ("spoken", spoken.is_some_and(|spoken| Some(spoken.fact) == fact.get())),
        ];
        let role = print.read().as_ref().map_or(Role::Unlabelled, |print| print.role);
        ["card", role.id()]
            .into_iter()
            .chain(states.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| name))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let tap = move |event: MouseEvent| {
        // With a card from elsewhere in hand, a tap on this one means its region.
        let is_for_region = open_board.picked.get().is_some_and(|(_, from)| from != place);
        if let Some(fact) = fact.get().filter(|_| !is_for_region && !carry.has_just_dropped()) {
            event.stop_propagation();
            moves.pick_or_put_back(fact, place);
        }
    };
    let notices = expect_context();
    let edit = move |_| {
        if let Some(fact) = fact.get().filter(|_| open_board.shows(PagePart::Editor)) {
            start_editing(open_board, notices, Some(selector(fact, place, "textarea")));
        }
    };
    let stance = move || print.read().as_ref().and_then(|print| print.stance).map(Stance::id);
    let text = move || {
        let words =
            move |part: usize| move || print.read().as_ref().map(|print| print.words[part].clone()).unwrap_or_default();
        view! {
            <button
                type="button"
                class="fact"
                aria-pressed=move || is_here(open_board.picked.get()).to_string()
                aria-describedby="board-keys"
                on:click=tap
                on:dblclick=edit
            >
                <span data-stance=stance>{words(0)}<b>{words(1)}</b>{words(2)}</span>
            </button>
        }
    };
    // Most cards are never hovered, and need not pay for their toggles.
    let was_approached = RwSignal::new(false);
    let suggestion = move || {
        let suggested =
            open_board.suggested.read().iter().copied().find(|drag| is_here(Some((drag.fact, drag.from))))?;
        Some(view! { <span class="suggestion">{t!("flip.move-to", place = place_name(suggested.to))}</span> })
    };
    view! {
        <li
            class=class
            data-fact=move || fact.get().map(|fact| (fact + 1).to_string())
            data-glide=format!("card-{id}")
            data-focus=format!("card-{id}")
            on:pointerenter=move |_| was_approached.set(true)
            on:focusin=move |_| was_approached.set(true)
            on:pointerdown=move |event| _ = fact.get().map(|fact| carry.press(fact, place, &event))
        >
            <Show when=move || open_board.is_editing.get() && open_board.shows(PagePart::Editor) fallback=text><CardEditor id /></Show>
            <span class="grip"></span>
            <span class="unseen">{move || is_left_out.get().then(|| t!("board.left-out"))}</span>
            <div class="card-tools">
                <span class="fact-label">{move || print.get().map(|print| print.label)}</span>
                <Show when=move || was_approached.get() || open_board.is_editing.get()><Holders fact place /></Show>
            </div>
            {suggestion}
        </li>
    }
}

/// One toggle for each agent. They show on the card that is hovered, focused or picked.
#[component]
fn Holders(fact: Memo<Option<usize>>, place: Place) -> impl IntoView {
    let moves = expect_context::<Moves>();
    let open_board = moves.open_board;
    let holders = Memo::new(move |_| {
        fact.get().and_then(|fact| open_board.board_result.read().holders.get(fact).copied()).unwrap_or_default()
    });
    let toggle = move |fact: usize, agent: usize| {
        view! {
            <button
                type="button"
                data-agent=(agent + 1).to_string()
                aria-pressed=move || holders.get().contains(agent).to_string()
                aria-label=t!("board.holder", agent = agent + 1, fact = fact + 1)
                on:click=move |_| moves.toggle_holder(fact, place, agent)
            >
                <Face agent />
            </button>
        }
    };
    let agents = Memo::new(move |_| if open_board.shows(PagePart::Holders) { open_board.template().agents } else { 0 });
    let toggles = move || fact.get().map(|fact| (0..agents.get()).map(|agent| toggle(fact, agent)).collect_view());
    view! { <div class="holders">{toggles}</div> }
}

fn split_at_name(text: &str, name: Option<&str>) -> [String; 3] {
    let found = name.and_then(|name| text.split_once(name).map(|(before, after)| [before, name, after]));
    // "A" is no name in "Always".
    let is_whole_word = |[before, _, after]: &[&str; 3]| {
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    };
    found.filter(is_whole_word).unwrap_or([text, "", ""]).map(str::to_owned)
}
