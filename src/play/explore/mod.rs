//! The tabs under the board. Only the open one does any work.

mod curves;
mod following;
mod funnel;
mod landscape;
mod layouts;
mod matrix;
mod pin;

use app::{
    shared::{links::fragment::PagePart, text::member},
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::open_board::OpenBoard;
use crate::{
    browser::page,
    components::{OnDemand, Render, Tabs},
    shared::{Drafts, loading::Loading},
};
use curves::Curves;
use funnel::Losses;
use landscape::Histogram;
use layouts::Layouts;
use pin::Pin;

split_point!(tools: fn load_matrix() -> Render = || view! { <Layouts /> }.into_any());
split_point!(tools: fn load_landscape() -> Render = || view! { <Histogram /> }.into_any());
split_point!(tools: fn load_funnel() -> Render = || view! { <Losses /> }.into_any());
split_point!(tools: fn load_curves() -> Render = || view! { <Curves /> }.into_any());
split_point!(tools: fn load_pin() -> Render = || view! { <Pin /> }.into_any());

type Tab = (PagePart, fn() -> Loading<Render>);

const TABS: [Tab; 5] = [
    (PagePart::Matrix, load_matrix),
    (PagePart::Landscape, load_landscape),
    (PagePart::Discussion, load_funnel),
    (PagePart::Curves, load_curves),
    (PagePart::Pin, load_pin),
];

#[component]
pub fn Explore() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let chosen = RwSignal::from(expect_context::<Drafts>().text("tab"));
    let shown = Memo::new(move |_| {
        TABS.iter().map(|(part, _)| *part).filter(|&part| open_board.shows(part)).collect::<Vec<_>>()
    });
    // A tab that has no other beside it needs no press.
    let open = Memo::new(move |_| match shown.get().as_slice() {
        [only] => Some(only.id().to_owned()),
        several => Some(chosen.get()).filter(|id| several.iter().any(|part| part.id() == id)),
    });
    let choose = move |id: String| {
        chosen.set(id);
        page::reveal_soon(".explore".to_owned());
    };
    let panel =
        |id: String| TABS.iter().find(|(part, _)| part.id() == id).map(|&(_, load)| view! { <OnDemand load /> });
    move || {
        let tabs: Vec<_> = shown.get().iter().map(|part| (part.id().to_owned(), member("part", part.id()))).collect();
        (!tabs.is_empty()).then(|| {
            view! {
                <div class="explore">
                    <Tabs label=t!("explore.title") tabs open=Signal::derive(move || open.get().unwrap_or_default()) on_open=choose>
                        {move || open.get().and_then(panel)}
                    </Tabs>
                </div>
            }
        })
    }
}
