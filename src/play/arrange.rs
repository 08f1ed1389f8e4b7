//! More ways to move the facts: three switches, and the search for a flip.

use app::{
    play::arrange,
    shared::{links::fragment::PagePart, text::Named},
    t,
};
use engine::{Action, Choice, GROUPS, Spread};
use leptos::prelude::*;

use super::{flip::FlipSearch, open_board::OpenBoard};
use crate::{
    browser::page,
    components::{Drawer, OnDemand, Render, Segments, named},
};

split_point!(tools: fn load_ways() -> Render = || view! { <Ways /> }.into_any());

#[component]
pub fn Arrange() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    view! {
        <Show when=move || open_board.shows(PagePart::Switches) || open_board.shows(PagePart::Flip)>
            // Whoever cut the view down and left these in wants them seen.
            <Drawer kind="arrange" summary=t!("board.arrange") starts_open=!open_board.hidden.read_untracked().is_empty()>
                <OnDemand load=load_ways />
            </Drawer>
        </Show>
    }
}

#[component]
fn Ways() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    if open_board.hidden.read().is_empty() {
        page::reveal_soon(".arrange".to_owned());
    }
    view! {
        <Show when=move || open_board.shows(PagePart::Switches) && open_board.case.read().has_any_label()>
            <div class="switches">{(0..GROUPS.len()).map(|group| view! { <Switch group /> }).collect_view()}</div>
            <p class="note">{t!("spread.explained")}</p>
        </Show>
        <p>{move || arrange::diagnosis(&open_board.board_result.get())}</p>
        <Show when=move || open_board.shows(PagePart::Flip)><FlipSearch /></Show>
    }
}

#[component]
fn Switch(group: usize) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let role = GROUPS[group];
    let value = Memo::new(move |_| {
        arrange::spreads(&open_board.board_result.get())[group].map(|spread| spread.id().to_owned()).unwrap_or_default()
    });
    let choose = move |id: String| {
        if let Some(spread) = Spread::from_id(&id) {
            open_board.act(Action::SetLayout(arrange::spread_group(&open_board.board_result.get(), group, spread)));
        }
    };
    view! {
        <div>
            <Segments kind=role.id() label=role.name() options=named(Spread::ALL) value on_choose=choose />
            <p class="note">{role.hint()}</p>
        </div>
    }
}
