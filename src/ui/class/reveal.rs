//! The reveal, on the projector.

use hidden_profile_core::{app::classes::reveal::slides, t};
use leptos::prelude::*;

use super::room::{Room, Screen};
use crate::ui::{components::Dialog, slides::Deck};

#[component]
pub fn Reveal() -> impl IntoView {
    let room = expect_context::<Room>();
    let position = move || if let Some(Screen::Slide(slide)) = room.screen.get() { Some(slide) } else { None };
    let slides = Memo::new(move |_| {
        let round = room.round.get();
        slides(&room.class.read(), round)
    });
    view! {
        <Dialog
            title=t!("debrief.reveal")
            is_open=Signal::derive(move || position().is_some())
            on_close=move || _ = room.screen.write().take_if(|screen| *screen != Screen::Timer)
        >
            <Deck slides position=Signal::derive(move || position().unwrap_or(0)) on_turn=move |slide| room.screen.set(Some(Screen::Slide(slide))) />
        </Dialog>
    }
}
