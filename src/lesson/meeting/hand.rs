//! The learner's turn: a fact, an opinion or a question, and at the end a vote.

use app::{
    lesson::{
        meeting::{Move, PLAYER, hand},
        questions::meeting_options,
    },
    t,
};
use leptos::prelude::*;

use super::seat::{Seat, fact_text};
use crate::{
    browser::page,
    components::{Button, Face},
};

#[component]
pub fn Hand(seat: Seat) -> impl IntoView {
    let is_time_up = Memo::new(move |_| seat.meeting.read().turns_left() == 0);
    let card = move |own: Move, kind: &'static str, text: String| {
        let play = move || {
            seat.change(|playthrough| playthrough.play(own));
            if is_time_up.get_untracked() {
                page::focus_soon(".your-turn h2".to_owned());
            }
            page::reveal_soon(".colleagues".to_owned());
        };
        view! { <Button kind disabled=Signal::derive(move || !seat.meeting.read().allows(own)) on_press=play>{text}</Button> }
    };
    let moves = move || {
        let opinion =
            |(option, name): (usize, String)| card(Move::Opinion(option), "", t!("meeting.say-opinion", option = name));
        view! {
            <div class="hand">
                {hand(PLAYER).map(|fact| card(Move::Fact(fact), "fact-card", fact_text(fact))).collect_view()}
                <div class="other-moves">
                    {meeting_options().into_iter().enumerate().map(opinion).collect_view()}
                    {card(Move::Ask, "", t!("meeting.ask"))}
                </div>
            </div>
        }
    };
    let ballot = move |(option, name): (usize, String)| {
        let cast = move || {
            seat.change(|playthrough| playthrough.cast(option));
            page::focus_soon(".outcome h2".to_owned());
        };
        view! { <Button kind="primary" on_press=cast>{t!("meeting.vote-for", option = name)}</Button> }
    };
    view! {
        <div class="row your-turn">
            <Face agent=PLAYER />
            <h2 tabindex="-1">{move || if is_time_up.get() { t!("meeting.time-up") } else { t!("meeting.your-turn") }}</h2>
            <p class="note">{move || if is_time_up.get() { t!("meeting.chair") } else { t!("meeting.turn-hint") }}</p>
        </div>
        <Show when=move || is_time_up.get() fallback=moves>
            <div class="row ballots">{meeting_options().into_iter().enumerate().map(ballot).collect_view()}</div>
        </Show>
    }
}
