//! What the team chose, and what it never heard.

use app::{
    lesson::{
        Playthrough,
        meeting::{CORRECT, DECOY, FACTS, PLAYER, private_facts},
        questions::meeting_options,
    },
    t,
};
use leptos::prelude::*;

use super::seat::{Seat, fact_text};
use crate::{
    browser::{clock, page},
    components::Button,
};

#[component]
pub fn Outcome(seat: Seat) -> impl IntoView {
    let meeting = seat.meeting.get_untracked();
    let options = meeting_options();
    let right = &options[CORRECT];
    let wrong = &options[DECOY];
    let is_right = untrack(|| seat.decision()) == Some(CORRECT);
    let shared = || (0..FACTS.len()).filter(|&fact| FACTS[fact].owner.is_none());
    let private = private_facts().count();
    let repeats = shared().map(|fact| meeting.times_said(fact)).sum::<usize>();
    let own = private_facts().find(|&fact| FACTS[fact].owner == Some(PLAYER) && meeting.times_said(fact) == 0);
    let remedy = meeting.remedy;
    let again = move || {
        seat.begin(Playthrough::new(clock::fresh_seed(), remedy));
        page::focus_soon(".your-turn h2".to_owned());
    };
    view! {
        <div class="panel outcome">
            <h2 tabindex="-1" class=if is_right { "good" } else { "bad" }>
                {if is_right { t!("meeting.right", option = right) } else { t!("meeting.wrong", option = wrong) }}
            </h2>
            <p>{t!("meeting.all-facts", private = private, right = right, shared = shared().count(), wrong = wrong)}</p>
            <p>
                {t!("meeting.heard", disclosed = meeting.disclosed(), private = private, repeats = repeats)}" "
                {own.map(|fact| t!("meeting.own-card", fact = fact_text(fact)))}
            </p>
            <div class="row spread"><p class="strong">{t!("meeting.moral")}</p><Button on_press=again>{t!("meeting.again-button")}</Button></div>
        </div>
    }
}
