//! The Learn view: a meeting to play, steps and puzzles on the board, and an ending. Each page is a link of its own.

mod ending;
mod frame;
mod homework;
mod meeting;
mod open_lesson;
mod puzzle;
mod quiz;
mod remedies;
mod step;

use hidden_profile_core::{
    app::learning::course::{Course, HOMEWORK_STEP, Page},
    formats::fragment::Fragment,
    t,
    text::excerpt,
};
use leptos::prelude::*;
use open_lesson::{Material, OpenLesson};

use super::{
    components::Refusal,
    state::{
        job::Job,
        navigation::{Navigation, Visit},
        notices::Notices,
        stage::LessonStage,
    },
};
use crate::browser::{address::HistoryWrite, page};

#[component]
pub fn LearnView(visit: Visit) -> impl IntoView {
    let (material, failure) = (RwSignal::new(None), RwSignal::new(None));
    if let Some(template) = visit.template {
        Job::new().start(async move |pace| match Material::load(template, pace).await {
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
fn Lesson(material: Material, link: Fragment) -> impl IntoView {
    let (notices, navigation) = (expect_context::<Notices>(), expect_context::<Navigation>());
    let ((course, problems), step) = (Course::read(&link), link.get("step"));
    notices.refuse_all(problems);
    if let Some(id) = step.filter(|&id| id != HOMEWORK_STEP && Page::from_id(id).is_none()) {
        notices.refuse(t!("learn.unknown-step", id = excerpt(id, 40)));
    }
    let lesson = OpenLesson::new(material, course, step.and_then(Page::from_id));
    provide_context(lesson);
    // A page that has a board says which parts it shows.
    expect_context::<LessonStage>().0.lesson_parts.set(None);
    page::arrive();
    if step == Some(HOMEWORK_STEP) {
        return view! { <homework::Homework /> }.into_any();
    }
    let seed = link.get("seed").and_then(|seed| seed.parse().ok());
    let own = lesson.course.read_value().link(Some(lesson.page));
    navigation.publish(Ok(own.with_unless("seed", link.get("seed").unwrap_or_default(), "")), HistoryWrite::Replace);
    match lesson.page {
        Page::Meeting => view! { <meeting::FirstMeeting seed /> }.into_any(),
        Page::Remedies => view! { <remedies::Remedies seed /> }.into_any(),
        Page::Step(number) => view! { <step::LessonStep number /> }.into_any(),
        Page::Puzzle(number) => view! { <puzzle::LessonPuzzle number /> }.into_any(),
        Page::Quiz => view! { <quiz::Quiz /> }.into_any(),
        Page::Ending => view! { <ending::Ending /> }.into_any(),
    }
}
