//! Chooses the case and seats the class.

use std::ops::RangeInclusive;

use hidden_profile_core::{
    app::{
        classes::{ClassEvent, Edit, key::group_name},
        form::whole_number,
    },
    classroom::cohort::{Cohort, SIZES},
    engine::template::{MAX_TITLE_CHARACTERS, title_problem},
    t,
    text::excerpt,
};
use leptos::prelude::*;

use super::{
    picker::{ExercisePicker, ProfileCheck},
    room::Room,
    roster::RosterField,
};
use crate::ui::components::{Button, Checkbox, TextField};

#[component]
pub fn Prepare() -> impl IntoView {
    let room = expect_context::<Room>();
    let edit = move |edit: Edit| room.send(ClassEvent::Edit(edit));
    let rename = move |name: String| match title_problem(&name) {
        Some(_) => Err(t!("class.bad-name", limit = MAX_TITLE_CHARACTERS)),
        None => {
            room.send(ClassEvent::Rename(name));
            Ok(())
        }
    };
    let summary = move || {
        room.cohort.with(|cohort| t!("class.summary", students = cohort.present(), groups = cohort.groups.len()))
    };
    view! {
        <div class="pair sidebar">
            <section class="panel" aria-label=t!("class.case")>
                <h2>{t!("class.case")}</h2>
                <ExercisePicker
                    current=Signal::derive(move || Some(room.cohort.read().rounds[0].exercise.clone()))
                    on_choose=move |exercise| edit(Edit::Exercise(exercise))
                />
                <ProfileCheck round=0 />
                <Checkbox
                    value=Signal::derive(move || room.header.read().hides_facts)
                    on_toggle=move |hides| room.send(ClassEvent::HideFacts(hides))
                >
                    {t!("class.hide-facts")}
                </Checkbox>
                <p class="note">{t!("class.cases-credit")}</p>
            </section>
            <section class="panel" aria-label=t!("class.students")>
                <h2>{t!("class.students")}</h2>
                <div class="pair">
                    <div class="stack">
                        <TextField label=t!("class.name") value=Signal::derive(move || room.header.read().name.clone()) commit=rename />
                        <div class="row counts">
                            <Count label=t!("class.students") value=Cohort::present range=Cohort::head_counts edit=Edit::Count />
                            <Count label=t!("class.size") value=|cohort| cohort.size range=|_| SIZES edit=Edit::Size />
                            <Count label=t!("class.controls") value=Cohort::controls range=|cohort| 0..=cohort.groups.len() - 1 edit=Edit::Controls />
                        </div>
                        <p class="note">{t!("class.controls-hint")}</p>
                    </div>
                    <RosterField />
                </div>
                <div class="row spread">
                    <p class="strong" role="status">{summary}</p>
                    <Button kind="quiet" on_press=move || edit(Edit::Reshuffle)>{t!("class.reshuffle")}</Button>
                </div>
                <Show when=move || room.cohort.read().is_out()><p class="note">{t!("class.is-out")}</p></Show>
                {move || groups(&room.cohort.get())}
            </section>
        </div>
    }
}

#[component]
fn Count(
    label: String,
    value: fn(&Cohort) -> usize,
    range: fn(&Cohort) -> RangeInclusive<usize>,
    edit: fn(usize) -> Edit,
) -> impl IntoView {
    let room = expect_context::<Room>();
    let commit = move |typed: String| {
        let (least, most) = range(&room.cohort.get_untracked()).into_inner();
        let number = whole_number(&typed, least as u32..=most as u32).map_err(|problem| problem.to_string())?;
        room.send(ClassEvent::Edit(edit(number as usize)));
        Ok(())
    };
    view! { <TextField label value=Signal::derive(move || value(&room.cohort.get()).to_string()) commit waits=true input_mode="numeric" /> }
}

fn groups(cohort: &Cohort) -> impl IntoView + use<> {
    let (round, orphaned) = (&cohort.rounds[0], cohort.orphaned(0));
    let handout = round.handout();
    let tile = |(group, seats): (usize, &Vec<usize>)| {
        let seat = |(seat, &place): (usize, &usize)| {
            let (student, role) = (&cohort.students[place], handout.part(round.tables[group], seat).name);
            let name = if student.name.is_empty() {
                t!("class.seat", number = seat + 1)
            } else {
                format!("{}. {}", seat + 1, student.name)
            };
            let remark = if student.is_absent { t!("class.absent") } else { excerpt(&role, 40) };
            view! { <li><span class:absent=student.is_absent>{name}</span>" "<span class="note">{remark}</span></li> }
        };
        let orphan =
            |&(_, seat): &(usize, usize)| view! { <p class="warning">{t!("class.orphaned", seat = seat + 1)}</p> };
        view! {
            <li>
                <h3>{group_name(round, group)}</h3>
                <ul class="bare">{seats.iter().enumerate().map(seat).collect_view()}</ul>
                {orphaned.iter().filter(|(own, _)| *own == group).map(orphan).collect_view()}
            </li>
        }
    };
    view! { <ul class="tiles groups">{cohort.groups.iter().enumerate().map(tile).collect_view()}</ul> }
}
