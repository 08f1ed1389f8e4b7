//! Read, vote, discuss, vote again, tick what came up, and hand in.

use app::{
    classes::{GroupCondition, Handout, Reception, StudentEvent, StudentStep, report_code},
    shared::text::{Named, member},
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::phone::Phone;
use crate::{
    browser::page,
    classes::sheet::{briefing, facts, rule, seat_name},
    components::{Button, Checkbox, Drawer, Refusal, ticking},
    shared::Notices,
};

#[component]
pub fn Steps() -> impl IntoView {
    let phone = expect_context::<Phone>();
    let step = Memo::new(move |_| phone.answers.read().step);
    let round = Memo::new(move |_| phone.invitation.read().round);
    Effect::watch(move || (step.get(), round.get()), |_, _, _| page::arrive(), true);
    let can_move = phone.link.read_value().seat.is_none();
    let position = move || {
        let position = t!("student.step", number = step.get() as usize + 1, all = StudentStep::ALL.len());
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
                <Button kind="primary" disabled=is_blank on_press=next>{if step == StudentStep::Tick { t!("student.finish") } else { t!("common.next") }}</Button>
            }>
                <Button kind="quiet" disabled=is_blank on_press=next>{t!("student.go-on")}</Button>
            </Show>
        </div>
    }
}

#[component]
fn Back(step: StudentStep) -> impl IntoView {
    let phone = expect_context::<Phone>();
    view! { <span>{step.previous().map(|_| view! { <Button kind="quiet" on_press=move || phone.send(StudentEvent::Back)>{t!("student.back")}</Button> })}</span> }
}

#[component]
fn Done() -> impl IntoView {
    let phone = expect_context::<Phone>();
    let notices = expect_context::<Notices>();
    let code = Memo::new(move |_| {
        let invitation = phone.invitation.get();
        let report = phone.state.read().report(invitation.round);
        report.map(|report| report_code::write(invitation.class, &report)).unwrap_or_default()
    });
    let delivery = move || match phone.reception.get() {
        Reception::Off => t!("student.give-code"),
        Reception::Clear => t!("student.sent"),
        Reception::Calling | Reception::Sending => t!("student.sending"),
        Reception::Lost(_) => t!("student.unsent"),
    };
    view! {
        <p role="status" aria-label=t!("student.delivery")>{delivery}</p>
        <output class="code" translate="no" aria-label=t!("student.code")>{code}</output>
        <div class="row spread">
            <Back step=StudentStep::Done />
            <Button kind="primary" on_press=move || notices.copy(code.get())>{t!("student.copy")}</Button>
        </div>
        <EarlierCode />
    }
}

/// The first round's code stays at hand, in case that report never arrived.
#[component]
fn EarlierCode() -> impl IntoView {
    let phone = expect_context::<Phone>();
    move || {
        let invitation = Some(phone.invitation.get()).filter(|invitation| invitation.round > 0)?;
        let report = phone.state.read().report(0).filter(|report| report.is_complete())?;
        let code = report_code::write(invitation.class, &report);
        Some(view! { <p class="note">{t!("student.earlier-code", code = code)}</p> })
    }
}
