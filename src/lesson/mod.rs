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
    components::Refusal,
    play::LessonBoard,
    shared::{Job, Navigation, Notices, Visit},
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
        {move || material.get().map(|material| view! { <Lesson material link=visit.fragment.clone() /> })}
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
