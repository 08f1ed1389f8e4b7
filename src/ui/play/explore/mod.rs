//! The tabs under the board. Only the open one does any work.

mod curves;
mod focus_link;
mod following;
mod funnel;
mod landscape;
mod matrix;
mod pin;

use hidden_profile_core::{
    formats::fragment::Part,
    t,
    text::{Choice, member},
};
use leptos::prelude::*;

use crate::{
    browser::page,
    ui::{
        components::{OnDemand, Render, Tabs},
        loading::Loading,
        state::{drafts::Drafts, stage::Stage},
    },
};

split_point!(tools: fn load_matrix() -> Render = || view! { <matrix::Matrix /> }.into_any());
split_point!(tools: fn load_landscape() -> Render = || view! { <landscape::Histogram /> }.into_any());
split_point!(tools: fn load_funnel() -> Render = || view! { <funnel::Losses /> }.into_any());
split_point!(tools: fn load_curves() -> Render = || view! { <curves::Curves /> }.into_any());
split_point!(tools: fn load_pin() -> Render = || view! { <pin::Pin /> }.into_any());

type Tab = (Part, fn() -> Loading<Render>);

const TABS: [Tab; 5] = [
    (Part::Matrix, load_matrix),
    (Part::Landscape, load_landscape),
    (Part::Discussion, load_funnel),
    (Part::Curves, load_curves),
    (Part::Pin, load_pin),
];

#[component]
pub fn Explore() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let chosen = RwSignal::from(expect_context::<Drafts>().text("tab"));
    let shown =
        Memo::new(move |_| TABS.iter().map(|(part, _)| *part).filter(|&part| stage.shows(part)).collect::<Vec<_>>());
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
