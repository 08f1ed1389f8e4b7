//! More ways to move the facts: three switches, and the search for a flip.

use hidden_profile_core::{
    app::arrange,
    engine::{
        layout::{GROUPS, Spread},
        scenario::Action,
    },
    formats::fragment::Part,
    t,
    text::Choice,
};
use leptos::prelude::*;

use super::flip::FlipSearch;
use crate::{
    browser::page,
    ui::{
        components::{Drawer, OnDemand, Render, Segments, named},
        state::stage::Stage,
    },
};

split_point!(tools: fn load_ways() -> Render = || view! { <Ways /> }.into_any());

#[component]
pub fn Arrange() -> impl IntoView {
    let stage = expect_context::<Stage>();
    view! {
        <Show when=move || stage.shows(Part::Switches) || stage.shows(Part::Flip)>
            // Whoever cut the view down and left these in wants them seen.
            <Drawer kind="arrange" summary=t!("board.arrange") starts_open=!stage.hidden.read_untracked().is_empty()>
                <OnDemand load=load_ways />
            </Drawer>
        </Show>
    }
}

#[component]
fn Ways() -> impl IntoView {
    let stage = expect_context::<Stage>();
    if stage.hidden.read().is_empty() {
        page::reveal_soon(".arrange".to_owned());
    }
    view! {
        <Show when=move || stage.shows(Part::Switches) && stage.case.read().has_any_label()>
            <div class="switches">{(0..GROUPS.len()).map(|group| view! { <Switch group /> }).collect_view()}</div>
            <p class="note">{t!("spread.explained")}</p>
        </Show>
        <p>{move || arrange::diagnosis(&stage.outlook.get())}</p>
        <Show when=move || stage.shows(Part::Flip)><FlipSearch /></Show>
    }
}

#[component]
fn Switch(group: usize) -> impl IntoView {
    let (stage, role) = (expect_context::<Stage>(), GROUPS[group]);
    let value = Memo::new(move |_| {
        arrange::spreads(&stage.outlook.get())[group].map(|spread| spread.id().to_owned()).unwrap_or_default()
    });
    let choose = move |id: String| {
        if let Some(spread) = Spread::from_id(&id) {
            stage.act(Action::SetLayout(arrange::spread_group(&stage.outlook.get(), group, spread)));
        }
    };
    view! {
        <div>
            <Segments kind=role.id() label=role.name() options=named(Spread::ALL) value on_choose=choose />
            <p class="note">{role.hint()}</p>
        </div>
    }
}
