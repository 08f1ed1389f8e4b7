//! The Learn view: a meeting to play, steps and puzzles on the board, and an ending. Each page is a link of its own.

mod ending;
mod forms;
mod frame;
mod homework;
mod meeting;
mod open_lesson;
mod puzzle;
mod quiz;
mod remedies;
mod step;

use app::{
    lesson::{Course, HOMEWORK_STEP, Page},
    shared::links::fragment::Fragment,
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use crate::{
    browser::{address::HistoryWrite, page},
    components::{Button, Refusal},
    play::LessonBoard,
    shared::{Drafts, Job, Navigation, Notices, Visit},
};
use ending::Ending;
use homework::Homework;
use meeting::FirstMeeting;
use open_lesson::{LessonMaterial, OpenLesson};
use puzzle::LessonPuzzle;
use quiz::Quiz;
use remedies::Remedies;
use step::StepPage;

#[component]
pub fn LearnView(visit: Visit) -> impl IntoView {
    let material = RwSignal::new(None);
    let failure = RwSignal::new(None);
    if let Some(template) = visit.template {
        Job::new().start(async move |pace| match LessonMaterial::load(template, pace).await {
            Some(loaded) => material.set(Some(loaded)),
            None => failure.set(Some(t!("common.not-fetched", name = t!("view.learn")))),
        });
    }
    view! {
        <Refusal text=failure />
        {move || material.get().map(|material| view! { <Learner material link=visit.fragment.clone() /> })}
    }
}

/// Homework on a shared computer must not open on another student's work, or on their receipt.
#[component]
fn Learner(material: LessonMaterial, link: Fragment) -> impl IntoView {
    let is_here = RwSignal::from(expect_context::<Drafts>().text("learn/learner"));
    let (course, _) = Course::read(&link);
    let is_homework = course.homework.is_some();
    let lesson = OpenLesson::new(material.clone(), course, None);
    let is_new_tab = is_here.read_untracked().is_empty();
    let asks = RwSignal::new(
        is_homework && lesson.progress.read_untracked().may_be_anothers(is_new_tab, link.get("step").is_none()),
    );
    let link = RwSignal::new(link);
    let start_afresh = move || {
        lesson.forget();
        link.set(lesson.course.read_value().link(None));
        asks.set(false);
    };
    move || {
        is_here.set(if asks.get() { String::new() } else { "here".to_owned() });
        if !asks.get() {
            return view! { <Lesson material=material.clone() link=link.get_untracked() /> }.into_any();
        }
        page::arrive();
        view! {
            <div class="lesson prose">
                <h1 tabindex="-1">{t!("homework.whose")}</h1>
                <p>{t!("homework.whose-hint")}</p>
                <div class="row">
                    <Button on_press=move || asks.set(false)>{t!("homework.mine")}</Button>
                    <Button on_press=start_afresh>{t!("homework.not-mine")}</Button>
                </div>
            </div>
        }
        .into_any()
    }
}

#[component]
fn Lesson(material: LessonMaterial, link: Fragment) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let navigation = expect_context::<Navigation>();
    let (course, problems) = Course::read(&link);
    let step = link.get("step");
    notices.refuse_all(problems);
    if let Some(id) = step.filter(|&id| id != HOMEWORK_STEP && Page::from_id(id).is_none()) {
        notices.refuse(t!("learn.unknown-step", id = excerpt(id, 40)));
    }
    let lesson = OpenLesson::new(material, course, step.and_then(Page::from_id));
    provide_context(lesson);
    // A page that has a board says which parts it shows.
    expect_context::<LessonBoard>().0.lesson_parts.set(None);
    page::arrive();
    if step == Some(HOMEWORK_STEP) {
        return view! { <Homework /> }.into_any();
    }
    let seed = link.get("seed").and_then(|seed| seed.parse().ok());
    let own = lesson.course.read_value().link(Some(lesson.page));
    navigation.publish(Ok(own.with_unless("seed", link.get("seed").unwrap_or_default(), "")), HistoryWrite::Replace);
    match lesson.page {
        Page::Meeting => view! { <FirstMeeting seed /> }.into_any(),
        Page::Remedies => view! { <Remedies seed /> }.into_any(),
        Page::Step(number) => view! { <StepPage number /> }.into_any(),
        Page::Puzzle(number) => view! { <LessonPuzzle number /> }.into_any(),
        Page::Quiz => view! { <Quiz /> }.into_any(),
        Page::Ending => view! { <Ending /> }.into_any(),
    }
}
