//! What the projector's screens have in common: a clicker, type that fits, and the time.

use leptos::{ev, html::Div, prelude::*};
use web_sys::HtmlElement;

use crate::{
    browser::{clock, fit, page},
    shared::Job,
};

const REFUSED: &str = "dialog[open] [aria-invalid=true]";

/// Turns by one, either way, on the keys that clickers send.
pub fn listen_to_clicker(turn: impl Fn(isize) + 'static) {
    let listener = window_event_listener(ev::keydown, move |event| {
        if event.alt_key() || event.ctrl_key() || event.meta_key() || event.repeat() {
            return;
        }
        if page::is_typing(&event) {
            // A clicker's first press leaves the field, which takes in what was typed.
            if event.key().starts_with("Page") {
                _ = event_target::<HtmlElement>(&event).blur();
            }
            return;
        }
        let by = match event.key().as_str() {
            "ArrowRight" | "ArrowDown" | "PageDown" => 1,
            "ArrowLeft" | "ArrowUp" | "PageUp" => -1,
            " " if page::closest(&event, "button").is_none() => 1,
            _ => return,
        };
        event.prevent_default();
        if page::find(REFUSED).is_some() { page::focus_soon(REFUSED.to_owned()) } else { turn(by) }
    });
    on_cleanup(move || listener.remove());
}

/// Its content is set as large as fits.
#[component]
pub fn Fitted(#[prop(optional)] kind: &'static str, children: Children) -> impl IntoView {
    let element = NodeRef::<Div>::new();
    let fit = move || {
        if let Some(element) = element.try_get_untracked().flatten() {
            fit::shrink(&element);
        }
    };
    // A page that prints gets no frame, and one in a dialog has no size before it.
    Effect::new(fit);
    request_animation_frame(fit);
    let resizing = window_event_listener(ev::resize, move |_| fit());
    on_cleanup(move || resizing.remove());
    view! { <div class=["fitted ", kind].concat() node_ref=element>{children()}</div> }
}

/// The time, for as long as its component lives.
pub fn ticking() -> Signal<f64> {
    let tick = Trigger::new();
    Job::new().start(async move |_| {
        loop {
            clock::sleep(200.0).await;
            tick.notify();
        }
    });
    Signal::derive(move || {
        tick.track();
        clock::date()
    })
}
