//! One group's votes and mentions, for a class on paper. Whatever is entered here stands in place of phones and codes.

use app::{
    classes::{ClassEvent, TeacherEntry, VoteColumn, key::group_name, summary::GroupResult},
    shared::whole_number,
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::claims::GroupReports;
use crate::{
    classes::{open_class::OpenClass, sheet::facts},
    components::{Button, Checkbox, TextField},
    shared::Notices,
};

#[component]
pub fn Details(group: usize, on_open: Callback<usize>) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let notices = expect_context::<Notices>();
    let round = open_class.shown.get_untracked();
    let result = Memo::new(move |_| open_class.results.read().get(group).cloned());
    let options = round.exercise.template.options.clone();
    let all_facts = StoredValue::new(round.handed_facts());
    let row = |(option, name): (usize, &String)| {
        let cell = |column: VoteColumn, heading: String| {
            let label = [heading, name.clone()].join(": ");
            view! { <td><Votes label group column option result /></td> }
        };
        view! {
            <tr>
                <th scope="row">{excerpt(name, 40)}</th>
                {cell(VoteColumn::Before, t!("debrief.before"))}
                {cell(VoteColumn::After, t!("debrief.after"))}
            </tr>
        }
    };
    let came_up =
        move |fact: usize| result.read().as_ref().is_some_and(|result| result.mentions.get(fact) == Some(&Some(true)));
    let mention = move |position: usize, text: String| {
        let fact = all_facts.read_value()[position];
        let tick = move |is_on: bool| {
            if let Some(own) = result.get() {
                open_class.enter(group, |entry| own.tick(entry, fact, is_on));
            }
        };
        view! { <Checkbox value=Signal::derive(move || came_up(fact)) on_toggle=tick>{text}</Checkbox> }.into_any()
    };
    let clear = move || {
        let id = open_class.header.read().id;
        let round = open_class.round.get();
        let entry = open_class.entry(group);
        open_class.enter(group, |entry| *entry = TeacherEntry::default());
        // The teacher may be in another round, or another class, by the time of the press.
        notices.offer(t!("results.cleared"), t!("common.undo"), move || {
            if open_class.header.read().id == id {
                open_class.send(ClassEvent::Enter { round, group, entry: entry.clone() });
            }
        });
    };
    let is_too_many = move || {
        let students = result.read().as_ref().map_or(0, |result| result.most_votes);
        open_class.entry(group).votes.exceed(students).then(|| t!("results.not-counted", members = students))
    };
    let is_blank = Signal::derive(move || open_class.entry(group) == TeacherEntry::default());
    let has_next = group + 1 < round.setups.len();
    view! {
        <div class="stack wide">
            <h3 class="big">{group_name(&round, group)}</h3>
            <Show when=move || result.read().as_ref().is_some_and(|result| result.joined > 0)>
                <p class="warning">{t!("results.overrides")}</p>
            </Show>
            <GroupReports group />
            <table class="votes" aria-label=t!("debrief.votes")>
                <thead><tr><th scope="col">{t!("debrief.votes")}</th><th scope="col">{t!("debrief.before")}</th><th scope="col">{t!("debrief.after")}</th></tr></thead>
                <tbody>{options.iter().enumerate().map(row).collect_view()}</tbody>
            </table>
            {move || is_too_many().map(|text| view! { <p class="warning">{text}</p> })}
            <fieldset class="ticks"><legend>{t!("debrief.tick")}</legend>{facts(&round.handout(), &mention)}</fieldset>
            <div class="row spread">
                <Button kind="quiet" disabled=is_blank on_press=clear>{t!("results.clear")}</Button>
                {has_next.then(|| view! { <Button kind="primary" submits=true on_press=move || on_open.run(group + 1)>{t!("debrief.next-group")}</Button> })}
            </div>
        </div>
    }
}

#[component]
fn Votes(
    label: String,
    group: usize,
    column: VoteColumn,
    option: usize,
    result: Memo<Option<GroupResult>>,
) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let votes = move || result.get().map(|own| own.shown_votes(&open_class.entry(group), column)).unwrap_or_default();
    let commit = move |typed: String| {
        let Some(own) = result.get() else { return Ok(()) };
        let count = if typed.trim().is_empty() { Ok(0) } else { whole_number(&typed, 0..=own.most_votes as u32) };
        let count = count.map_err(|problem| problem.to_string())? as usize;
        let votes = own.with_vote(&open_class.entry(group), column, option, count);
        let votes = votes.ok_or_else(|| t!("debrief.too-many", members = own.most_votes))?;
        open_class.enter(group, |entry| entry.votes.set(column, votes));
        Ok(())
    };
    let value = Signal::derive(move || votes().get(option).map(usize::to_string).unwrap_or_default());
    view! { <TextField kind="bare count" label value commit waits=true input_mode="numeric" /> }
}
