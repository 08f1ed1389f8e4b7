//! The meeting that a reader plays.

mod hand;
mod outcome;
mod seat;
mod table;

use hidden_profile_core::app::learning::sitting::Sitting;
use leptos::prelude::*;
pub use seat::{SITTINGS, Seat};

use super::{frame::Frame, reading::Reading};
use crate::{browser::clock, lesson::meeting::TURNS, t, ui::components::Drawer};

#[component]
pub fn FirstMeeting(seed: Option<u32>) -> impl IntoView {
    let (reading, seat) = (expect_context::<Reading>(), Seat::new(SITTINGS[0], seed));
    if seat.sitting.read_untracked().is_none() {
        seat.begin(Sitting::new(seed.unwrap_or_else(clock::fresh_seed), None));
    }
    let decision = Memo::new(move |_| seat.decision());
    Effect::new(move || {
        if let Some(decision) = decision.get() {
            reading.note(|progress| progress.give(reading.page.id(), decision));
            reading.finish();
        }
    });
    view! {
        <Frame kind="meeting-page" is_done=Signal::derive(move || decision.get().is_some())>
            <p>{reading.text("before")}</p>
            <Room seat />
        </Frame>
    }
}

/// The table, and under it the reader's hand, the vote or the outcome.
#[component]
pub fn Room(seat: Seat) -> impl IntoView {
    let (reading, left) = (expect_context::<Reading>(), Memo::new(move |_| seat.meeting.read().turns_left()));
    let pip = move |turn: usize| view! { <span class="pip" class:spent=move || { turn + left.get() < TURNS } /> };
    view! {
        <div class="meeting" class:over=move || seat.decision().is_some()>
            <p class="turns">{(0..TURNS).map(pip).collect_view()}<span>{move || t!("meeting.turns-left", count = left.get())}</span></p>
            <table::Table seat />
            <Show when=move || seat.decision().is_some() fallback=move || view! { <hand::Hand seat /> }>
                <outcome::Outcome seat />
            </Show>
        </div>
        <Drawer summary=t!("meeting.rules")><p>{reading.text_of("meeting", "ours")}</p><ul>{reading.list_items("meeting", "rules")}</ul></Drawer>
    }
}
