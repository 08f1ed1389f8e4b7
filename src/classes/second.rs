//! Sets a second round: the same groups, another case, and a remedy for half of them.

use app::{
    classes::{ClassEvent, GroupCondition, Remedy},
    shared::text::Named,
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::{
    live::LiveClass,
    open_class::{ClassTab, OpenClass},
    picker::{ExercisePicker, ProfileCheck},
    twists::TwistEditor,
};
use crate::components::Button;

#[component]
pub fn SecondRound() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let live_class = expect_context::<LiveClass>();
    let wanted = RwSignal::new(Remedy::FactsFirst);
    let second = Memo::new(move |_| open_class.seating.read().rounds.get(1).cloned());
    let exercise = Signal::derive(move || second.get().map(|round| round.exercise));
    let remedy = move || second.get().and_then(|round| round.remedy).unwrap_or(wanted.get());
    let is_out = move || second.get().is_some_and(|round| round.is_out);
    let tile = move |&own: &Remedy| {
        let choose = move |_| {
            wanted.set(own);
            if let Some(exercise) = exercise.get() {
                open_class.send(ClassEvent::SecondRound(exercise, own));
            }
        };
        view! {
            <button type="button" aria-pressed=move || (remedy() == own).to_string() on:click=choose>
                <span class="strong">{own.name()}</span><span class="detail">{own.hint()}</span>
            </button>
        }
    };
    let who = move || {
        let setups = second.get()?.setups;
        let first = setups.iter().position(|setup| setup.condition == GroupCondition::Remedy)? + 1;
        Some(if first == setups.len() {
            t!("second.last-group", group = first)
        } else {
            t!("second.groups", first = first, last = setups.len())
        })
    };
    let go = move |tab: ClassTab| {
        open_class.show_round(1);
        open_class.tab.set(tab);
    };
    let is_unset = Signal::derive(move || second.read().is_none());
    let note = move || {
        if is_unset.get() {
            t!("second.choose")
        } else if is_out() {
            t!("second.is-out")
        } else if live_class.is_on() {
            t!("second.live")
        } else {
            t!("second.new-link")
        }
    };
    let start = move || {
        go(ClassTab::Results);
        open_class.project();
    };
    view! {
        <p>{t!("second.intro")}</p>
        <fieldset class="pair" disabled=is_out>
            <section class="panel" aria-label=t!("second.case")>
                <h2>{t!("second.case")}</h2>
                <ExercisePicker
                    current=exercise
                    except=Signal::derive(move || Some(open_class.seating.read().rounds[0].exercise.clone()))
                    on_choose=move |exercise| open_class.send(ClassEvent::SecondRound(exercise, remedy()))
                />
                <ProfileCheck round=1 />
            </section>
            <section class="panel" aria-label=t!("second.remedy")>
                <h2>{t!("second.remedy")}</h2>
                <div class="answers">{Remedy::ALL.iter().map(tile).collect_view()}</div>
                <p class="note">{who}</p>
            </section>
        </fieldset>
        <div class="row">
            <Button kind="primary" disabled=is_unset on_press=start>{t!("second.start")}</Button>
            <Button disabled=is_unset on_press=move || go(ClassTab::HandOut)>{t!("second.hand-out")}</Button>
            <p class="note">{note}</p>
        </div>
        <TwistEditor round=1 />
    }
}
