//! The agents' faces. They only repeat a name or a tag that stands beside them.

use app::shared::report::face;
use engine::Holders;
use leptos::prelude::*;

use crate::browser::picture;

/// An image, since a board has dozens, and as inline SVG they made every drop slower.
#[component]
pub fn Face(agent: usize) -> impl IntoView {
    view! { <img class="face" alt="" draggable="false" src=picture::address(&face::svg(agent)) /> }
}

#[component]
pub fn Faces(#[prop(into)] agents: Signal<Holders>) -> impl IntoView {
    let agents = Memo::new(move |_| agents.get());
    view! { <span class="faces">{move || agents.get().agents().map(|agent| view! { <Face agent /> }).collect_view()}</span> }
}
