//! The agents' faces. They only repeat a name or a tag that stands beside them.

use app::shared::report::face::{EYES_AND_SMILE, FEATURE_COLOUR, patches};
use engine::Holders;
use leptos::prelude::*;

#[component]
pub fn Face(agent: usize) -> impl IntoView {
    view! {
        <svg class="face" viewBox="0 0 48 48" aria-hidden="true">
            {patches(agent).map(|patch| view! { <path d=patch.path fill=patch.fill /> })}
            <path class="features" d=EYES_AND_SMILE stroke=FEATURE_COLOUR />
        </svg>
    }
}

#[component]
pub fn Faces(#[prop(into)] agents: Signal<Holders>) -> impl IntoView {
    let agents = Memo::new(move |_| agents.get());
    view! { <span class="faces">{move || agents.get().agents().map(|agent| view! { <Face agent /> }).collect_view()}</span> }
}
