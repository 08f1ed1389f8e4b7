//! A whole number from zero up.

use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement, PointerEvent};

use super::id::fresh_id;
use crate::browser::clock;

/// A finger that moves this far along the track is sliding.
const SLOP_PIXELS: i32 = 6;

/// A swipe that begins on the track moves the thumb before the browser takes it for a scroll. So a finger's values wait.
#[derive(Clone, Copy, PartialEq)]
enum Finger {
    /// Also a mouse, or keys.
    Sliding,
    Undecided {
        start: i32,
    },
    Scrolling,
}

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
    let finger = StoredValue::new(Finger::Sliding);
    let follow = move |event: &Event| {
        let input = event_target::<HtmlInputElement>(event);
        match finger.get_value() {
            Finger::Sliding => on_slide.run(input.value_as_number() as u32),
            Finger::Undecided { .. } => {}
            Finger::Scrolling => input.set_value_as_number(value.get_untracked().into()),
        }
    };
    let press = move |event: PointerEvent| {
        if event.pointer_type() == "touch" {
            finger.set_value(Finger::Undecided { start: event.client_x() });
        }
    };
    let decide = move |decision: Finger, event: &Event| {
        finger.set_value(decision);
        follow(event);
    };
    let drag = move |event: PointerEvent| {
        if matches!(finger.get_value(), Finger::Undecided { start } if (event.client_x() - start).abs() >= SLOP_PIXELS)
        {
            decide(Finger::Sliding, &event);
        }
    };
    // A run of arrow keys is one slide, which ends when the focus leaves.
    let release = move |event: PointerEvent| {
        decide(Finger::Sliding, &event);
        on_release.run(());
    };
    let end_touch = move || clock::after(0.0, move || _ = finger.try_set_value(Finger::Sliding));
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
                on:input=move |event| follow(&event)
                on:pointerdown=press
                on:pointermove=drag
                on:pointerup=release
                on:pointercancel=move |event| decide(Finger::Scrolling, &event)
                on:touchend=move |_| end_touch()
                on:touchcancel=move |_| end_touch()
                on:blur=move |_| _ = on_release.try_run(())
            />
            <span class="value">{spelled}</span>
        </div>
    }
}
