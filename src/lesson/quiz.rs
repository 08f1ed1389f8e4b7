//! Three questions on situations that the lesson has not shown.

use app::{
    lesson::questions::{LessonQuestion, QUIZ},
    t,
};
use leptos::prelude::*;

use super::{frame::Frame, open_lesson::OpenLesson};

#[component]
pub fn Quiz() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let is_done = Memo::new(move |_| QUIZ.iter().all(|(id, _)| lesson.progress.read().answer(id).is_some()));
    lesson.finish_when(is_done);
    let questions = QUIZ.iter().filter_map(move |(id, _)| lesson.question(id));
    view! { <Frame kind="prose" is_done>{questions.map(|question| view! { <Asked question /> }).collect_view()}</Frame> }
}

#[component]
fn Asked(question: LessonQuestion) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let LessonQuestion { id, answers, right, summary, .. } = question;
    let given = Memo::new(move |_| lesson.progress.read().answer(id));
    let button = move |(answer, label): (usize, String)| {
        view! {
            <button
                type="button"
                aria-pressed=move || (given.get() == Some(answer)).to_string()
                aria-disabled=move || given.get().is_some().to_string()
                on:click=move |_| lesson.note(|progress| progress.give(id, answer))
            >
                {move || (given.get().is_some() && answer == right).then_some("✓ ")}{label}
            </button>
        }
    };
    let explanation = move || {
        let verdict = if given.get()? == right { t!("learn.right") } else { t!("learn.wrong") };
        Some(view! { <strong>{verdict}</strong>" "{lesson.text_of(id, "after")} })
    };
    view! {
        <section class="panel" aria-label=summary>
            <p class="big">{lesson.text_of(id, "ask")}</p>
            <div class="answers">{answers.into_iter().enumerate().map(button).collect_view()}</div>
            <p role="status">{explanation}</p>
        </section>
    }
}
