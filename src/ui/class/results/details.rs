//! One group's votes and mentions, for a class on paper. Whatever is entered here stands in place of phones and codes.

use hidden_profile_core::app::{classes::key::group_name, form::whole_number};
use leptos::prelude::*;

use crate::{
    classroom::{returns::Entry, summary::GroupResult},
    t,
    text::excerpt,
    ui::{
        class::{room::Room, sheet::facts},
        components::{Button, Checkbox, TextField},
        state::notices::Notices,
    },
};

#[component]
pub fn Details(group: usize, on_open: Callback<usize>) -> impl IntoView {
    let (room, notices) = (expect_context::<Room>(), expect_context::<Notices>());
    let (round, result) = (room.shown.get_untracked(), Memo::new(move |_| room.results.read().get(group).cloned()));
    let (options, all_facts) = (round.exercise.template.options.clone(), StoredValue::new(round.handed_facts()));
    let row = |(option, name): (usize, &String)| {
        let cell = |(moment, label): (usize, String)| view! { <td><Votes label=[label, name.clone()].join(": ") group moment option result /></td> };
        view! { <tr><th scope="row">{excerpt(name, 40)}</th>{[t!("debrief.before"), t!("debrief.after")].into_iter().enumerate().map(cell).collect_view()}</tr> }
    };
    let came_up =
        move |fact: usize| result.read().as_ref().is_some_and(|result| result.mentions.get(fact) == Some(&Some(true)));
    let mention = move |place: usize, text: String| {
        let fact = all_facts.read_value()[place];
        let tick = move |is_on: bool| {
            let mut ticked: Vec<usize> = all_facts
                .get_value()
                .into_iter()
                .filter(|&other| if other == fact { is_on } else { came_up(other) })
                .collect();
            ticked.sort_unstable();
            room.enter(group, |entry| entry.mentioned = Some(ticked).filter(|ticked| !ticked.is_empty()));
        };
        view! { <Checkbox value=Signal::derive(move || came_up(fact)) on_toggle=tick>{text}</Checkbox> }.into_any()
    };
    let clear = move || {
        let before = room.entry(group);
        room.enter(group, |entry| *entry = Entry::default());
        notices.offer(t!("results.cleared"), t!("common.undo"), move || {
            room.enter(group, |entry| *entry = before.clone())
        });
    };
    let is_too_many = move || {
        let students = result.read().as_ref().map_or(0, |result| result.most_votes);
        room.entry(group)
            .votes
            .iter()
            .any(|votes| votes.iter().sum::<usize>() > students)
            .then(|| t!("results.not-counted", members = students))
    };
    let has_next = group + 1 < round.tables.len();
    view! {
        <div class="stack wide">
            <h3 class="big">{group_name(&round, group)}</h3>
            <Show when=move || result.read().as_ref().is_some_and(|result| result.joined > 0)>
                <p class="warning">{t!("results.overrides")}</p>
            </Show>
            <table class="votes" aria-label=t!("debrief.votes")>
                <thead><tr><th scope="col">{t!("debrief.votes")}</th><th scope="col">{t!("debrief.before")}</th><th scope="col">{t!("debrief.after")}</th></tr></thead>
                <tbody>{options.iter().enumerate().map(row).collect_view()}</tbody>
            </table>
            {move || is_too_many().map(|text| view! { <p class="warning">{text}</p> })}
            <fieldset class="ticks"><legend>{t!("debrief.tick")}</legend>{facts(&round.handout(), &mention)}</fieldset>
            <div class="row spread">
                <Button kind="quiet" disabled=Signal::derive(move || room.entry(group) == Entry::default()) on_press=clear>{t!("results.clear")}</Button>
                {has_next.then(|| view! { <Button kind="primary" submits=true on_press=move || on_open.run(group + 1)>{t!("debrief.next-group")}</Button> })}
            </div>
        </div>
    }
}

#[component]
fn Votes(
    label: String,
    group: usize,
    moment: usize,
    option: usize,
    result: Memo<Option<GroupResult>>,
) -> impl IntoView {
    let room = expect_context::<Room>();
    let votes = move || {
        let entered = room.entry(group).votes[moment].clone();
        if entered.is_empty() {
            result.get().map(|result| result.votes[moment].clone()).unwrap_or_default()
        } else {
            entered
        }
    };
    let commit = move |typed: String| {
        let (most, mut votes) = (result.get().map_or(0, |result| result.most_votes), votes());
        let count = if typed.trim().is_empty() { Ok(0) } else { whole_number(&typed, 0..=most as u32) };
        votes.resize(room.shown.read().exercise.template.options.len(), 0);
        let before = std::mem::replace(&mut votes[option], count.map_err(|problem| problem.to_string())? as usize);
        if votes[option] > before && votes.iter().sum::<usize>() > most {
            return Err(t!("debrief.too-many", members = most));
        }
        if votes.iter().all(|&count| count == 0) {
            votes.clear();
        }
        room.enter(group, |entry| entry.votes[moment] = votes);
        Ok(())
    };
    let value = Signal::derive(move || votes().get(option).map(usize::to_string).unwrap_or_default());
    view! { <TextField kind="bare count" label value commit input_mode="numeric" /> }
}
