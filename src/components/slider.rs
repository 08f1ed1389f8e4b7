//! A whole number from zero up.

use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement};

use super::id::fresh_id;
use crate::browser::clock;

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
    let id = fresh_id();
    let value = Memo::new(move |_| value.get());
    // A swipe that begins on the track moves the thumb before the browser takes it for a scroll.
    let before = StoredValue::new(0);
    let is_scrolling = StoredValue::new(false);
    let slide = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        if is_scrolling.get_value() {
            input.set_value_as_number(before.get_value().into());
        }
        on_slide.run(input.value_as_number() as u32);
    };
    let take_back = move |_| {
        is_scrolling.set_value(true);
        on_slide.run(before.get_value());
    };
    let end_touch = move || {
        clock::after(0.0, move || {
            is_scrolling.try_set_value(false);
        })
    };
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
                on:pointerdown=move |_| before.set_value(value.get_untracked())
                on:pointercancel=take_back
                on:touchend=move |_| end_touch()
                on:touchcancel=move |_| end_touch()
                on:change=move |_| on_release.run(())
            />
            <span class="value">{spelled}</span>
        </div>
    }
}
