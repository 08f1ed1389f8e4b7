//! A whole number from zero up.

use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement};

use super::fresh_id;

#[component]
pub fn Slider(
    label: String,
    most: u32,
    /// Gives a value as people read it.
    spell: fn(u32) -> String,
    #[prop(into)] value: Signal<u32>,
    #[prop(into)] on_slide: Callback<u32>,
    #[prop(into)] on_release: Callback<()>,
) -> impl IntoView {
    let (id, value) = (fresh_id(), Memo::new(move |_| value.get()));
    let slide = move |event: Event| on_slide.run(event_target::<HtmlInputElement>(&event).value_as_number() as u32);
    let spelled = move || spell(value.get());
    view! {
        <div class="field inline slider">
            <label for=id.clone()>{label}</label>
            <input
                id=id
                type="range"
                min="0"
                max=most.to_string()
                prop:value=move || value.get().to_string()
                aria-valuetext=spelled
                on:input=slide
                on:change=move |_| on_release.run(())
            />
            <span class="value">{spelled}</span>
        </div>
    }
}
