//! What the learner predicted and what happened, what to do about it, and a receipt for homework.

use app::{
    lesson::{HOMEWORK_STEP, LEARNER_BITS, Receipt, questions::LessonQuestion},
    shared::links::fragment::{Fragment, View},
    t,
};
use leptos::prelude::*;

use super::{frame::Frame, open_lesson::OpenLesson};
use crate::{
    browser::random,
    components::Button,
    shared::{Navigation, Notices},
};

#[component]
pub fn Ending() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let navigation = expect_context::<Navigation>();
    lesson.finish();
    let is_homework = lesson.course.read_value().homework.is_some();
    let address = move |link: Fragment| navigation.in_language(link).to_string();
    let advice = move |part: &str| {
        let items = lesson.list_items(lesson.page.id(), part);
        view! { <h2>{lesson.text(&[part, "-title"].concat())}</h2><ul class="stack">{items}</ul> }
    };
    view! {
        <Frame kind="prose" is_done=true>
            {is_homework.then(|| view! { <HandIn /> })}
            <Review />
            <div class="pair">
                <section class="panel">{advice("people")}</section>
                <section class="panel">{advice("pipeline")}</section>
            </div>
            <div class="row">
                <a class="button primary" href=navigation.link_to(View::Play).to_string()>{t!("learn.to-play")}</a>
                <a class="button" href=address(Fragment::new(View::Study).with("show", "memory"))>{t!("learn.to-memory")}</a>
                {(!is_homework).then(|| view! {
                    <a class="button" href=address(Fragment::new(View::Learn).with("step", HOMEWORK_STEP))>{t!("homework.title")}</a>
                })}
                <StartOver />
            </div>
        </Frame>
    }
}

#[component]
fn Review() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let row = move |question: &LessonQuestion| {
        let answer = lesson.progress.read().answer(question.id)?;
        let own = question.answers.get(answer)?.clone();
        let right = question.answers[question.right].clone();
        let outcome = if answer == question.right {
            view! { <span class="good">"✓ "{own}</span> }.into_any()
        } else {
            view! { <span class="bad">"✗ "{own}</span>" "<span>"→ "{right}</span> }.into_any()
        };
        Some(view! { <li><span class="detail">{question.summary.clone()}</span>{outcome}</li> })
    };
    let rows = move || {
        let rows: Vec<_> = lesson.material.get_value().questions.iter().filter_map(row).collect();
        if rows.is_empty() {
            view! { <p class="note">{t!("learn.no-answers")}</p> }.into_any()
        } else {
            view! { <ul class="ruled review">{rows}</ul> }.into_any()
        }
    };
    view! { <section class="panel"><h2>{t!("learn.review")}</h2>{rows}</section> }
}

#[component]
fn HandIn() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let notices = expect_context::<Notices>();
    let receipt = Memo::new(move |_| Receipt::of(&lesson.progress.read(), &lesson.course.read_value()));
    Effect::new(move || {
        if receipt.read().is_none() {
            lesson.note(|progress| {
                progress.name_learner(u32::from_be_bytes(random::bytes()) as usize % (1 << LEARNER_BITS))
            });
        }
    });
    let code = move || receipt.get().map(|receipt| receipt.code()).unwrap_or_default();
    let owed = move || {
        let owed = receipt.get()?.owed();
        let first = *owed.first()?;
        Some(
            view! { <p class="warning">{t!("homework.owed", count = owed.len())}" "<a href=lesson.address(first)>{lesson.text_of(first.id(), "title")}</a></p> },
        )
    };
    view! {
        <section class="panel">
            <h2>{t!("homework.receipt")}</h2>
            {owed}
            <output class="code" translate="no" aria-label=t!("homework.receipt")>{code}</output>
            <div class="row spread">
                <p class="note">{t!("homework.hand-in")}</p>
                <Button kind="primary" on_press=move || notices.copy(code())>{t!("student.copy")}</Button>
            </div>
        </section>
    }
}

/// For the next person at a shared computer.
#[component]
fn StartOver() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    view! { <Show when=move || lesson.progress.read().has_begun()><Button kind="quiet" on_press=move || lesson.forget()>{t!("learn.forget")}</Button></Show> }
}
