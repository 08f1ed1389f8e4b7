//! Read, vote, discuss, vote again, and tick what came up.

use app::{
    classes::{GroupCondition, Handout, Reception, StudentEvent, StudentStep},
    shared::text::{Named, member},
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::{back::Back, done::Done, phone::Phone};
use crate::{
    browser::page,
    classes::sheet::{briefing, facts, rule, seat_name},
    components::{Button, Checkbox, Drawer, Refusal, ticking},
};

#[component]
pub fn Steps() -> impl IntoView {
    let phone = expect_context::<Phone>();
    let step = Memo::new(move |_| phone.answers.read().step);
    let round = Memo::new(move |_| phone.invitation.read().round);
    Effect::watch(move || (step.get(), round.get()), |_, _, _| page::arrive(), true);
    let can_move = phone.link.read_value().seat.is_none();
    let position = move || {
        let steps = StudentStep::all_for(phone.invitation.read().settings.way);
        let number = steps.iter().filter(|&&other| other <= step.get()).count();
        let position = t!("student.step", number = number, all = steps.len());
        match round.get() {
            0 => position,
            round => [t!("class.round", number = round + 1), position].join(" · "),
        }
    };
    let page = move || match phone.sheet.get() {
        None => view! { <p class="spinner" role="status">{t!("student.fetching")}</p><Refusal text=phone.failure /> }
            .into_any(),
        Some(_) if step.get() == StudentStep::Done => view! { <Done /> }.into_any(),
        Some(sheet) => view! { <Question step=step.get() sheet /> }.into_any(),
    };
    let is_behind = move || phone.state.read().unfinished.as_ref().is_some_and(|left| left.clock.round == round.get());
    let is_cut_off = move || matches!(phone.reception.get(), Reception::Lost(_)) && step.get() != StudentStep::Done;
    view! {
        <Timer />
        <div class="sheet student">
            <div class="row spread">
                <h1 tabindex="-1">{move || phone.seat.get().map(seat_name)}</h1>
                {can_move.then(|| view! { <Button kind="quiet" on_press=move || phone.is_moving.set(true)>{t!("student.move")}</Button> })}
            </div>
            <p class="note">{position}</p>
            <h2>{move || step.get().name()}</h2>
            <Show when=move || phone.is_forgetful.get()><p class="warning">{t!("student.forgetful")}</p></Show>
            <Show when=is_behind>
                <div class="warning row spread">
                    {t!("student.behind")}
                    <Button kind="quiet" on_press=move || phone.send(StudentEvent::CatchUp)>{t!("student.catch-up")}</Button>
                </div>
            </Show>
            <Show when=is_cut_off><p class="warning" role="status">{t!("student.cut-off")}</p></Show>
            {page}
        </div>
    }
}

#[derive(Clone, PartialEq)]
struct TimerText {
    /// The phase's name, or a remark about the time.
    caption: String,
    face: String,
}

/// The teacher's phase and timer, in a live class.
#[component]
fn Timer() -> impl IntoView {
    let phone = expect_context::<Phone>();
    let now = ticking();
    let clock = Memo::new(move |_| {
        let (clock, lead) = phone.state.with(|state| Some((state.teacher_state.as_ref()?.clock, state.lead)))?;
        let now = now.get() - lead;
        let caption = clock.remark(now).unwrap_or_else(|| clock.moment.name());
        let face = clock.face(now)?;
        (clock.round == phone.invitation.read().round).then_some(TimerText { caption, face })
    });
    let is_shown = move || {
        phone.reception.get() != Reception::Off
            && clock.read().is_some()
            && phone.answers.read().step != StudentStep::Done
    };
    view! {
        <Show when=is_shown>
            <div class="phone-timer">
                <span>{move || clock.get().map(|text| text.caption)}</span>
                <strong role="timer">{move || clock.get().map(|text| text.face)}</strong>
            </div>
        </Show>
    }
}

#[component]
fn Question(step: StudentStep, sheet: Handout) -> impl IntoView {
    let phone = expect_context::<Phone>();
    let sheet = StoredValue::new(sheet);
    let hides_facts = Memo::new(move |_| phone.invitation.read().settings.hides_facts);
    let remedy = move || {
        let invitation = phone.invitation.get();
        let group = invitation.groups.get(phone.seat.get()?.group)?;
        invitation.remedy.filter(|_| group.setup.condition == GroupCondition::Remedy)
    };
    let plain_facts = move || facts(&sheet.read_value(), &|_, text| text.into_any());
    let tick = move |position: usize, text: String| {
        let is_ticked = Signal::derive(move || {
            phone.answers.read().report.mentioned.iter().flatten().any(|&other| other == position)
        });
        view! { <Checkbox value=is_ticked on_toggle=move |is_on| phone.send(StudentEvent::Tick(position, is_on))>{text}</Checkbox> }.into_any()
    };
    let material = move || match step {
        StudentStep::Read => view! { {briefing(&sheet.read_value())}{plain_facts()} }.into_any(),
        StudentStep::Tick => view! { <div class="ticks">{facts(&sheet.read_value(), &tick)}</div> }.into_any(),
        _ if hides_facts.get() => view! { <p class="note">{t!("student.hidden")}</p> }.into_any(),
        StudentStep::Discuss => plain_facts().into_any(),
        _ => view! { <Drawer summary=t!("handout.facts")>{plain_facts()}</Drawer> }.into_any(),
    };
    let option = move |(option, name): (usize, String)| {
        let is_chosen = move || (phone.answers.read().choice() == Some(option)).to_string();
        view! { <button type="button" aria-pressed=is_chosen on:click=move |_| phone.send(StudentEvent::Choose(option))>{name}</button> }
    };
    let ballot = step.question().map(|_| {
        let question = member("student-ask", step.id());
        let options = sheet.read_value().options.clone();
        view! {
            <h3 class="question">{question.clone()}</h3>
            {(step != StudentStep::Read).then(|| view! { <p>{sheet.read_value().task.clone()}</p> })}
            <div class="answers ballot" role="group" aria-label=question>{options.into_iter().enumerate().map(option).collect_view()}</div>
        }
    });
    let is_early = Memo::new(move |_| {
        let round = phone.invitation.read().round;
        phone.reception.get().is_connected() && phone.state.read().is_ahead(round)
    });
    let is_blank = Signal::derive(move || !phone.answers.read().can_go_on());
    let steps = StudentStep::all_for(phone.invitation.read_untracked().settings.way);
    let is_last = steps.into_iter().all(|other| other <= step || other == StudentStep::Done);
    let next = move || phone.send(StudentEvent::Next);
    view! {
        <p>{step.hint()}</p>
        {move || rule(remedy().filter(|_| step <= StudentStep::Discuss))}
        {material}
        {ballot}
        <p class="note" role="status">{move || (is_early.get() && !is_blank.get()).then(|| t!("student.wait"))}</p>
        <div class="row spread">
            <Back step />
            <Show when=move || is_early.get() fallback=move || view! {
                <Button kind="primary" disabled=is_blank on_press=next>{if is_last { t!("student.finish") } else { t!("common.next") }}</Button>
            }>
                <Button kind="quiet" disabled=is_blank on_press=next>{t!("student.go-on")}</Button>
            </Show>
        </div>
    }
}
