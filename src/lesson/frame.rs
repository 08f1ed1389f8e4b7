//! What every page of the lesson has: the chapters, a title, and the way on.

use app::{
    lesson::{Chapter, Page},
    shared::text::Named,
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::open_lesson::OpenLesson;

/// `is_done` turns Skip into Next.
#[component]
pub fn Frame(
    #[prop(into)] is_done: Signal<bool>,
    #[prop(optional)] kind: &'static str,
    children: Children,
) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let onwards = lesson.course.read_value().after(lesson.page).map(|next| {
        view! {
            <a class=move || if is_done.get() { "button primary" } else { "button quiet" } href=lesson.address(next)>
                {move || if is_done.get() { t!("common.next") } else { t!("learn.skip") }}
            </a>
        }
    });
    view! {
        <div class=["lesson ", kind].concat()>
            <Chapters />
            <h1 tabindex="-1">{lesson.text("title")}</h1>
            {children()}
            <div class="row end onwards">{onwards}</div>
        </div>
    }
}

/// The open chapter shows a dot for each of its pages, and the others only their names.
#[component]
fn Chapters() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let is_finished = move |page: Page| lesson.progress.read().is_finished(page);
    let dot = move |(position, page): (usize, Page)| {
        let title = lesson.text_of(page.id(), "title");
        let name = format!("{}. {title}", position + 1);
        view! {
            <a
                class="dot"
                class:finished=move || is_finished(page)
                href=lesson.address(page)
                title=title
                aria-current=(page == lesson.page).then_some("step")
                aria-label=move || if is_finished(page) { t!("learn.finished", name = name) } else { name.clone() }
            >
                {position + 1}
            </a>
        }
    };
    let chapter = move |&chapter: &Chapter| {
        let pages = move || Page::all().filter(move |page| page.chapter() == chapter);
        let is_open = chapter == lesson.page.chapter();
        let first = pages().next().filter(|_| is_open || lesson.course.read_value().has(chapter))?;
        Some(view! {
            <span class="chapter" class:open=is_open>
                <a href=lesson.address(first)>{chapter.name()}{move || pages().all(is_finished).then_some(" ✓")}</a>
                {is_open.then(|| pages().enumerate().map(dot).collect_view())}
            </span>
        })
    };
    view! { <nav class="chapters" aria-label=t!("learn.steps")>{Chapter::ALL.iter().map(chapter).collect_view()}</nav> }
}
