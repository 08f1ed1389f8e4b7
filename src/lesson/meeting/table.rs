//! The three colleagues, what each has just said, their cards, and the facts on the table.

use app::{
    lesson::{
        meeting::{CORRECT, FACTS, Move, PEOPLE, PlayedMeeting},
        questions::meeting_options,
    },
    t,
};
use leptos::prelude::*;

use super::seat::{Seat, fact_text, name_of};
use crate::components::Face;

#[component]
pub fn Table(seat: Seat) -> impl IntoView {
    let on_table = move || {
        let mut facts: Vec<usize> = Vec::new();
        for said in &seat.meeting.read().said {
            if let Move::Fact(fact) = said
                && !facts.contains(fact)
            {
                facts.push(*fact);
            }
        }
        facts
    };
    let card = move |fact: usize| {
        let times = move || {
            Some(seat.meeting.read().times_said(fact))
                .filter(|&times| times > 1)
                .map(|times| t!("meeting.times", count = times))
        };
        view! { <li class=move || seat.decision().map(|_| tone(fact))>{fact_text(fact)}<strong>{times}</strong></li> }
    };
    view! {
        <div class="colleagues" role="log" aria-label=t!("meeting.colleagues")>
            {(1..PEOPLE).map(|person| view! { <Colleague seat person /> }).collect_view()}
        </div>
        <div class="tabletop">
            <p class="note">{move || if on_table().is_empty() { t!("meeting.table-empty") } else { t!("meeting.table") }}</p>
            <ul aria-label=t!("meeting.table")><For each=on_table key=|fact| *fact children=card /></ul>
        </div>
    }
}

/// The board's colours, once the cards are turned over.
fn tone(fact: usize) -> &'static str {
    if FACTS[fact].favours == CORRECT { "support" } else { "decoy" }
}

fn speech(meeting: &PlayedMeeting, position: usize) -> String {
    match meeting.said[position] {
        said @ Move::Fact(fact) if meeting.said[..position].contains(&said) => {
            let is_own =
                meeting.said[..position].iter().skip(position % PEOPLE).step_by(PEOPLE).any(|&earlier| earlier == said);
            if is_own {
                t!("meeting.again", fact = fact_text(fact))
            } else {
                t!("meeting.echo", fact = fact_text(fact))
            }
        }
        Move::Fact(fact) => fact_text(fact),
        Move::Opinion(option) => t!("meeting.opinion", option = meeting_options()[option]),
        Move::Ask | Move::Pass => t!("meeting.pass"),
    }
}

#[component]
fn Colleague(seat: Seat, person: usize) -> impl IntoView {
    let position =
        move || seat.meeting.read().said.len().checked_sub(PEOPLE - person).filter(|_| seat.decision().is_none());
    let bubble = move |position: usize| {
        view! { <p class="speech"><span class="unseen">{name_of(person)}": "</span>{speech(&seat.meeting.read_untracked(), position)}</p> }
    };
    let stand = move || {
        let option = meeting_options().swap_remove(seat.meeting.read().leaning(person));
        if seat.decision().is_some() {
            t!("meeting.votes", option = option)
        } else {
            t!("meeting.leans", option = option)
        }
    };
    let unsaid = Memo::new(move |_| {
        let is_unsaid = |&fact: &usize| FACTS[fact].owner == Some(person) && seat.meeting.read().times_said(fact) == 0;
        (0..FACTS.len()).filter(is_unsaid).collect::<Vec<usize>>()
    });
    let cards = move || {
        match seat.decision() {
        Some(_) => view! {
            <span class="note">{if unsaid.read().is_empty() { t!("meeting.all-said") } else { t!("meeting.never-said") }}</span>
            {unsaid.get().into_iter().map(|fact| view! { <span class="turned support">{fact_text(fact)}</span> }).collect_view()}
        }
        .into_any(),
        None => view! {
            <span class="backs" role="img" aria-label=t!("meeting.cards", count = unsaid.read().len())>
                {unsaid.get().into_iter().map(|_| view! { <span /> }).collect_view()}
            </span>
        }
        .into_any(),
    }
    };
    view! {
        <div class="colleague">
            <div class="saying"><For each=position key=|position| *position children=bubble /></div>
            <Face agent=person />
            <p class="who"><strong>{name_of(person)}</strong>" "<span class="note">{stand}</span></p>
            <div class="held">{cards}</div>
        </div>
    }
}
