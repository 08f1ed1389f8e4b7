//! One copy of a fact.

use app::{
    play::FactId,
    shared::links::fragment::PagePart,
    t,
    templates::labelling::{label_name, weight_name},
};
use engine::{Choice, Label, Place, Role, memory::Fate, mentions};
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::{
    carry::Carry,
    holders::Holders,
    moves::{Moves, selector},
};
use crate::play::editor::{CardEditor, LabelQuestion, start_editing};

/// What a card shows that no move changes.
#[derive(Clone, PartialEq)]
struct Print {
    text: String,
    /// The name of the option that it is about.
    subject: String,
    label: Label,
    label_name: String,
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
        Some(Print {
            text: content.text.clone(),
            subject: content.label.option.map(|option| board_result.names[option].clone()).unwrap_or_default(),
            label: content.label,
            label_name: label_name(content.label, &board_result.names),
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
    let is_picked = Memo::new(move |_| is_here(open_board.picked.get()));
    let weight = move || {
        let label = print.read().as_ref()?.label;
        (label.points().abs() > 1).then(|| view! { " "<span class="weight">{weight_name(label.weight)}</span> })
    };
    let text = move || {
        let words = move || print.get().map(|print| view! { <WithName text=print.text name=print.subject /> });
        view! {
            <button
                type="button"
                class="fact"
                aria-pressed=move || is_picked.get().to_string()
                aria-describedby="board-keys"
                on:click=tap
                on:dblclick=edit
            >
                <span class="signed">{words}</span>
                {weight}
            </button>
        }
    };
    // Most cards are never approached, and need not pay for their tools. Landing under a still pointer is no approach.
    let was_approached = RwSignal::new(false);
    let approach = move || was_approached.maybe_update(|was_so| !std::mem::replace(was_so, true));
    let suggestion = move || {
        let suggested =
            open_board.suggested.read().iter().copied().find(|drag| is_here(Some((drag.fact, drag.from))))?;
        Some(view! { <span class="suggestion">{t!("flip.move-to", place = open_board.name_of(suggested.to))}</span> })
    };
    view! {
        <li
            class=class
            data-fact=move || fact.get().map(|fact| (fact + 1).to_string())
            data-glide=format!("card-{id}")
            data-focus=format!("card-{id}")
            on:pointermove=move |_| approach()
            on:focusin=move |_| approach()
            on:pointerdown=move |event| _ = fact.get().map(|fact| carry.press(fact, place, &event))
        >
            <Show when=move || open_board.is_being_edited() fallback=text><CardEditor id /></Show>
            <Show when=move || print.read().as_ref().is_some_and(|print| print.label.is_unchecked)><LabelQuestion id /></Show>
            <span class="grip"></span>
            <span class="unseen">{move || is_left_out.get().then(|| t!("board.left-out"))}</span>
            <Show when=move || was_approached.get() || is_picked.get() || open_board.is_editing.get()>
                <div class="card-tools">
                    <span class="whole-fact" aria-hidden="true">{move || print.get().filter(|_| is_picked.get()).map(|print| print.text)}</span>
                    <span class="fact-label">{move || print.get().map(|print| print.label_name)}</span>
                    <Holders fact place is_picked />
                </div>
            </Show>
            {suggestion}
        </li>
    }
}

/// A text with an option's name in bold, wherever it stands.
#[component]
pub fn WithName(text: String, name: String) -> impl IntoView {
    let mut parts = Vec::new();
    let mut done = 0;
    for place in mentions(&text, &name) {
        parts.push(view! { {text[done..place.start].to_owned()}<b>{name.clone()}</b> });
        done = place.end;
    }
    (parts, text[done..].to_owned())
}
