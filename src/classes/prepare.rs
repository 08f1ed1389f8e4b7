//! Chooses the case and seats the class.

use std::ops::RangeInclusive;

use app::{
    classes::{ClassEdit, ClassEvent, SIZES, SeatId, Seating, key::group_name},
    shared::whole_number,
    t,
    templates::title_problem,
};
use engine::MAX_TITLE_CHARACTERS;
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{
    open_class::OpenClass,
    picker::{ExercisePicker, ProfileCheck},
    roster::RosterField,
    twists::TwistEditor,
};
use crate::components::{Button, Checkbox, TextField};

#[component]
pub fn Prepare() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let edit = move |edit: ClassEdit| open_class.send(ClassEvent::Edit(edit));
    let name = Signal::derive(move || open_class.header.read().name.clone());
    let rename = move |name: String| match title_problem(&name) {
        Some(_) => Err(t!("class.bad-name", limit = MAX_TITLE_CHARACTERS)),
        None => {
            open_class.send(ClassEvent::Rename(name));
            Ok(())
        }
    };
    let summary = move || {
        open_class
            .seating
            .with(|seating| t!("class.summary", students = seating.present(), groups = seating.groups.len()))
    };
    view! {
        <div class="pair sidebar">
            <section class="panel" aria-label=t!("class.case")>
                <h2>{t!("class.case")}</h2>
                <ExercisePicker
                    current=Signal::derive(move || Some(open_class.seating.read().rounds[0].exercise.clone()))
                    on_choose=move |exercise| edit(ClassEdit::Exercise(exercise))
                />
                <ProfileCheck round=0 />
                <TwistEditor round=0 />
                <Checkbox
                    value=Signal::derive(move || open_class.header.read().settings.hides_facts)
                    on_toggle=move |hides| open_class.change_settings(|settings| settings.hides_facts = hides)
                >
                    {t!("class.hide-facts")}
                </Checkbox>
                <p class="note">{t!("class.cases-credit")}</p>
            </section>
            <section class="panel" aria-label=t!("class.students")>
                <h2>{t!("class.students")}</h2>
                <div class="pair">
                    <div class="stack">
                        <TextField label=t!("class.name") value=name commit=rename />
                        <div class="row counts">
                            <Count label=t!("class.students") value=Seating::present range=Seating::head_counts edit=ClassEdit::Count />
                            <Count label=t!("class.size") value=|seating| seating.size range=|_| SIZES edit=ClassEdit::Size />
                            <Count label=t!("class.controls") value=Seating::controls range=|seating| 0..=seating.groups.len() - 1 edit=ClassEdit::Controls />
                        </div>
                        <p class="note">{t!("class.controls-hint")}</p>
                    </div>
                    <RosterField />
                </div>
                <div class="row spread">
                    <p class="strong" role="status">{summary}</p>
                    <Button kind="quiet" on_press=move || edit(ClassEdit::Reshuffle)>{t!("class.reshuffle")}</Button>
                </div>
                <Show when=move || open_class.seating.read().is_out()><p class="note">{t!("class.is-out")}</p></Show>
                {move || groups(&open_class.seating.get())}
            </section>
        </div>
    }
}

#[component]
fn Count(
    label: String,
    value: fn(&Seating) -> usize,
    range: fn(&Seating) -> RangeInclusive<usize>,
    edit: fn(usize) -> ClassEdit,
) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let commit = move |typed: String| {
        let (least, most) = range(&open_class.seating.get_untracked()).into_inner();
        let number = whole_number(&typed, least as u32..=most as u32).map_err(|problem| problem.to_string())?;
        open_class.send(ClassEvent::Edit(edit(number as usize)));
        Ok(())
    };
    view! { <TextField label value=Signal::derive(move || value(&open_class.seating.get()).to_string()) commit waits=true input_mode="numeric" /> }
}

fn groups(seating: &Seating) -> impl IntoView + use<> {
    let round = &seating.rounds[0];
    let orphaned = seating.orphaned(0);
    let handout = round.handout();
    let tile = |(group, seats): (usize, &Vec<usize>)| {
        let seat = |(seat, &position): (usize, &usize)| {
            let student = &seating.students[position];
            let role = handout.role(round.setups[group], seat).name;
            let name = if student.name.is_empty() {
                t!("class.seat", number = seat + 1)
            } else {
                format!("{}. {}", seat + 1, student.name)
            };
            let remark = if student.is_absent { t!("class.absent") } else { excerpt(&role, 40) };
            view! { <li><span class:absent=student.is_absent>{name}</span>" "<span class="note">{remark}</span></li> }
        };
        let orphan = |id: &SeatId| view! { <p class="warning">{t!("class.orphaned", seat = id.seat + 1)}</p> };
        view! {
            <li>
                <h3>{group_name(round, group)}</h3>
                <ul class="bare">{seats.iter().enumerate().map(seat).collect_view()}</ul>
                {orphaned.iter().filter(|id| id.group == group).map(orphan).collect_view()}
            </li>
        }
    };
    view! { <ul class="tiles groups">{seating.groups.iter().enumerate().map(tile).collect_view()}</ul> }
}
