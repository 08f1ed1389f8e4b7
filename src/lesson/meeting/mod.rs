//! The meeting that a learner plays.

mod hand;
mod outcome;
mod seat;
mod table;

pub use seat::Seat;

use super::open_lesson::PLAYTHROUGHS;
use app::{
    lesson::{Playthrough, meeting::TURNS},
    t,
};
use leptos::prelude::*;

use super::{frame::Frame, open_lesson::OpenLesson};
use crate::{browser::clock, components::Drawer};
use hand::Hand;
use outcome::Outcome;
use table::Table;

#[component]
pub fn FirstMeeting(seed: Option<u32>) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let seat = Seat::new(PLAYTHROUGHS[0], seed);
    if seat.playthrough.read_untracked().is_none() {
        seat.begin(Playthrough::new(seed.unwrap_or_else(clock::fresh_seed), None));
    }
    let decision = Memo::new(move |_| seat.decision());
    Effect::new(move || {
        if let Some(decision) = decision.get() {
            lesson.note(|progress| progress.give(lesson.page.id(), decision));
            lesson.finish();
        }
    });
    view! {
        <Frame kind="meeting-page" is_done=Signal::derive(move || decision.get().is_some())>
            <p>{lesson.text("before")}</p>
            <MeetingRoom seat />
        </Frame>
    }
}

/// The table, and under it the learner's hand, the vote or the outcome.
#[component]
pub fn MeetingRoom(seat: Seat) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let left = Memo::new(move |_| seat.meeting.read().turns_left());
    let pip = move |turn: usize| view! { <span class="pip" class:spent=move || { turn + left.get() < TURNS } /> };
    view! {
        <div class="meeting" class:over=move || seat.decision().is_some()>
            <p class="turns">{(0..TURNS).map(pip).collect_view()}<span>{move || t!("meeting.turns-left", count = left.get())}</span></p>
            <Table seat />
            <Show when=move || seat.decision().is_some() fallback=move || view! { <Hand seat /> }>
                <Outcome seat />
            </Show>
        </div>
        <Drawer summary=t!("meeting.rules")><p>{lesson.text_of("meeting", "ours")}</p><ul>{lesson.list_items("meeting", "rules")}</ul></Drawer>
    }
}
