//! A card's toggles, one for each agent. They show on the card that is hovered, focused or picked.

use app::{shared::links::fragment::PagePart, t};
use engine::Place;
use leptos::prelude::*;

use super::moves::Moves;
use crate::components::Face;

#[component]
pub fn Holders(fact: Memo<Option<usize>>, place: Place, is_picked: Memo<bool>) -> impl IntoView {
    let moves = expect_context::<Moves>();
    let open_board = moves.open_board;
    let holders = Memo::new(move |_| {
        fact.get().and_then(|fact| open_board.board_result.read().holders.get(fact).copied()).unwrap_or_default()
    });
    // Otherwise Tab would stop five times at each card on its way to the memory.
    let tab_index = move || (!is_picked.get() && !open_board.is_being_edited()).then_some("-1");
    let toggle = move |fact: usize, agent: usize| {
        view! {
            <button
                type="button"
                tabindex=tab_index
                data-agent=(agent + 1).to_string()
                aria-pressed=move || holders.get().contains(agent).to_string()
                aria-label=move || t!("board.holder", agent = open_board.name_of(Place::Agent(agent)), fact = fact + 1)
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
