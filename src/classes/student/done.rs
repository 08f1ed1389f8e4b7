//! A phone's last step, which says how to hand in by the way that the teacher chose.

use app::{
    classes::{Ballot, FormLink, Reception, StudentStep, Way, report_code},
    shared::text::Named,
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::{back::Back, phone::Phone};
use crate::{
    components::{Button, Drawer},
    shared::Notices,
};

#[component]
pub fn Done() -> impl IntoView {
    let phone = expect_context::<Phone>();
    let settings = Memo::new(move |_| phone.invitation.read().settings.clone());
    let code = Memo::new(move |_| {
        let invitation = phone.invitation.get();
        let report = phone.state.read().report(invitation.round);
        report.map(|report| report_code::write(invitation.class, &report)).unwrap_or_default()
    });
    let delivery = move || match (phone.reception.get(), settings.read().way, settings.read().form_link()) {
        (Reception::Off, Way::Hands, _) => t!("student.raise-hand"),
        (Reception::Off, Way::Chat, _) => t!("student.post-code"),
        (Reception::Off, _, Some(form)) => t!("student.by-form", host = form.host),
        (Reception::Off, _, None) => t!("student.give-code"),
        (Reception::Clear, ..) => t!("student.sent"),
        (Reception::Calling | Reception::Sending, ..) => t!("student.sending"),
        (Reception::Lost(_), ..) => t!("student.unsent"),
    };
    let by_form = move |form: FormLink| {
        view! {
            <a class="button primary send" href=move || form.with_code(&code.get()) target="_blank" rel="noreferrer">{t!("student.send")}</a>
            <Code code />
        }
    };
    let by_hand = move || view! { <OwnAnswers /><Drawer summary=t!("student.code")><Code code /></Drawer> };
    let handing_in = move || match (settings.read().way, settings.read().form_link()) {
        (Way::Hands, _) => by_hand().into_any(),
        (_, Some(form)) => by_form(form).into_any(),
        (_, None) => view! { <Code code /> }.into_any(),
    };
    view! {
        <p role="status" aria-label=t!("student.delivery")>{delivery}</p>
        {handing_in}
        <div class="row"><Back step=StudentStep::Done /></div>
        <EarlierCode />
    }
}

#[component]
fn Code(code: Memo<String>) -> impl IntoView {
    let notices = expect_context::<Notices>();
    view! {
        <output class="code" translate="no" aria-label=t!("student.code")>{code}</output>
        <Button kind="send" on_press=move || notices.copy(code.get())>{t!("student.copy")}</Button>
    }
}

/// What to raise a hand for.
#[component]
fn OwnAnswers() -> impl IntoView {
    let phone = expect_context::<Phone>();
    let line = move |&ballot: &Ballot| {
        let option = move || phone.sheet.get()?.options.get(phone.answers.read().report.choices.get(ballot)?).cloned();
        view! { <li class="row spread">{ballot.name()}<strong>{option}</strong></li> }
    };
    view! { <ul class="ruled">{Ballot::ALL.iter().map(line).collect_view()}</ul> }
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
