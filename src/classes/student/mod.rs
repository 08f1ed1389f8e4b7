//! A student's page. It has no menu and no link into the site, since any would lead to a board and its answer.

mod back;
mod done;
mod phone;
mod seat;
mod steps;
mod typed;

use app::{
    classes::{
        SeatId,
        invitation::{self, Invitation},
        legacy::class_link::{self, PrintedSheet},
    },
    shared::links::fragment::Fragment,
    t,
};
use leptos::prelude::*;

use super::sheet::seat_name;
use crate::components::Refusal;
use phone::Phone;
use seat::SeatChooser;
use steps::Steps;
use typed::TypedEntrance;

#[component]
pub fn StudentView(link: Fragment) -> impl IntoView {
    let page = if link.is_bare() {
        Ok(view! { <TypedEntrance /> }.into_any())
    } else if invitation::is_one(&link) {
        invitation::read(&link).map(|link| view! { <Joined link /> }.into_any())
    } else {
        class_link::read_sheet(&link).map(|sheet| released(sheet).into_any())
    };
    page.unwrap_or_else(|problem| {
        view! {
            <div class="sheet">
                <h1>{t!("view.role")}</h1>
                <Refusal text=Some(problem) />
                <p>{t!("handout.ask-teacher")}</p>
            </div>
        }
        .into_any()
    })
}

#[component]
fn Joined(link: Invitation) -> impl IntoView {
    let phone = Phone::new(link);
    provide_context(phone);
    let is_seated = Memo::new(move |_| phone.seat.get().is_some() && !phone.is_moving.get());
    view! {
        <Show when=move || is_seated.get() fallback=SeatChooser><Steps /></Show>
    }
}

/// A sheet that the first release printed.
fn released(PrintedSheet { group, seat, task, options, facts }: PrintedSheet) -> impl IntoView {
    let items = |texts: Vec<String>| texts.into_iter().map(|text| view! { <li>{text}</li> }).collect_view();
    view! {
        <div class="sheet">
            <h1>{seat_name(SeatId { group, seat })}</h1>
            <p class="sheet-task">{task}</p>
            <h2>{t!("handout.options")}</h2>
            <ul>{items(options)}</ul>
            <h2>{t!("handout.facts")}</h2>
            <ul class="sheet-facts plain">{items(facts)}</ul>
            <h2>{t!("handout.rules")}</h2>
            <ol class="sheet-rules">{items(vec![t!("handout.rule-1"), t!("handout.rule-2"), t!("handout.rule-3")])}</ol>
        </div>
    }
}
