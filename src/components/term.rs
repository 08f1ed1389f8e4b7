//! A word that explains itself when it is pressed, by mouse, touch or key.

use app::t;
use leptos::prelude::*;

use super::id::fresh_id;

#[component]
pub fn Term(word: String, meaning: String) -> impl IntoView {
    let id = fresh_id();
    view! {
        <button type="button" class="term" popovertarget=id.clone() aria-label=t!("common.explain", word = word)>
            {word.clone()}
        </button>
        <span id=id class="meaning" popover="auto">{meaning}</span>
    }
}
