//! What every page of the lesson has: the chapters, a title, and the way on.

use hidden_profile_core::app::learning::course::{Chapter, Page};
use leptos::prelude::*;

use super::reading::Reading;
use crate::{t, text::Choice};

/// `is_done` turns Skip into Next.
#[component]
pub fn Frame(
    #[prop(into)] is_done: Signal<bool>,
    #[prop(optional)] kind: &'static str,
    children: Children,
) -> impl IntoView {
    let reading = expect_context::<Reading>();
    let onwards = reading.course.read_value().after(reading.page).map(|next| {
        view! {
            <a class=move || if is_done.get() { "button primary" } else { "button quiet" } href=reading.address(next)>
                {move || if is_done.get() { t!("common.next") } else { t!("learn.skip") }}
            </a>
        }
    });
    view! {
        <div class=["lesson ", kind].concat()>
            <Chapters />
            <h1 tabindex="-1">{reading.text("title")}</h1>
            {children()}
            <div class="row end onwards">{onwards}</div>
        </div>
    }
}

/// The open chapter shows a dot for each of its pages, and the others only their names.
#[component]
fn Chapters() -> impl IntoView {
    let reading = expect_context::<Reading>();
    let is_finished = move |page: Page| reading.progress.read().is_finished(page);
    let dot = move |(position, page): (usize, Page)| {
        let title = reading.text_of(page.id(), "title");
        let name = format!("{}. {title}", position + 1);
        view! {
            <a
                class="dot"
                class:finished=move || is_finished(page)
                href=reading.address(page)
                title=title
                aria-current=(page == reading.page).then_some("step")
                aria-label=move || if is_finished(page) { t!("learn.finished", name = name) } else { name.clone() }
            >
                {position + 1}
            </a>
        }
    };
    let chapter = move |&chapter: &Chapter| {
        let pages = move || Page::all().filter(move |page| page.chapter() == chapter);
        let is_open = chapter == reading.page.chapter();
        let first = pages().next().filter(|_| is_open || reading.course.read_value().has(chapter))?;
        Some(view! {
            <span class="chapter" class:open=is_open>
                <a href=reading.address(first)>{chapter.name()}{move || pages().all(is_finished).then_some(" ✓")}</a>
                {is_open.then(|| pages().enumerate().map(dot).collect_view())}
            </span>
        })
    };
    view! { <nav class="chapters" aria-label=t!("learn.steps")>{Chapter::ALL.iter().map(chapter).collect_view()}</nav> }
}
