//! The reveal, on the projector.

use app::{classes::slides, t};
use leptos::prelude::*;

use super::open_class::{OpenClass, Screen};
use crate::components::{Deck, Dialog};

#[component]
pub fn Reveal() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let position = move || if let Some(Screen::Slide(slide)) = open_class.screen.get() { Some(slide) } else { None };
    let slides = Memo::new(move |_| {
        let round = open_class.round.get();
        slides(&open_class.class.read(), round)
    });
    // The timer may have taken the screen by now.
    let close = move || {
        open_class.screen.write().take_if(|screen| *screen != Screen::Timer);
    };
    let turn = move |slide: usize| open_class.screen.set(Some(Screen::Slide(slide)));
    view! {
        <Dialog
            title=t!("debrief.reveal")
            is_open=Signal::derive(move || position().is_some())
            on_close=close
        >
            <Deck slides position=Signal::derive(move || position().unwrap_or(0)) on_turn=turn />
        </Dialog>
    }
}
