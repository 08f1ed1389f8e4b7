//! One puzzle: the engine checks the goal, and finds the par.

use hidden_profile_core::{
    app::learning::attempt::Attempt,
    engine::scenario::Action,
    formats::fragment::Part,
    lesson::{puzzles::PUZZLES, scene},
    t,
};
use leptos::prelude::*;

use super::{frame::Frame, open_lesson::OpenLesson};
use crate::{
    browser::page,
    ui::{
        components::Button,
        play::StageView,
        state::{job::Job, stage::LessonStage},
    },
};

const PARTS: &[Part] = &[Part::Memory, Part::Decision];

#[component]
pub fn LessonPuzzle(number: usize) -> impl IntoView {
    let (lesson, LessonStage(stage), puzzle) = (expect_context::<OpenLesson>(), expect_context(), &PUZZLES[number]);
    let (template, solution) = (lesson.material.read_value().template.clone(), RwSignal::new(None));
    let restart = move |shows_solution: bool| {
        stage.reset(scene(&lesson.material.read_value().template, puzzle.start.0, puzzle.start.1), None);
        stage.suggested.set(solution.get_untracked().filter(|_| shows_solution).unwrap_or_default());
        if shows_solution {
            page::reveal_soon(".card:has(.suggestion)".to_owned());
        }
    };
    stage.lesson_parts.set(Some(PARTS));
    restart(false);
    let draft = lesson.attempt_at(puzzle);
    for layout in Attempt(draft.get_untracked()).layouts(&stage.scenario.get_untracked()) {
        stage.act(Action::SetLayout(layout));
    }
    Effect::new(move || {
        let mut attempt = Attempt(draft.get_untracked());
        attempt.follow(&stage.board.read());
        draft.set(attempt.0);
    });
    Job::new().start(async move |pace| solution.set(puzzle.solution(&template, pace).await));
    let is_solved = Memo::new(move |_| {
        let outlook = stage.outlook.get();
        outlook.judgement.as_ref().is_some_and(|judgement| puzzle.goal.distance(&outlook.case, &judgement.scores) == 0)
    });
    Effect::new(move || _ = is_solved.get().then(|| lesson.finish()));
    let score = move || {
        let (moves, par) = (stage.board.read().steps_taken(), solution.read().as_ref().map(Vec::len));
        match (is_solved.get(), par) {
            (true, Some(par)) if moves <= par => t!("learn.at-par", moves = moves),
            (true, Some(par)) => t!("learn.over-par", moves = moves, par = par),
            (false, Some(par)) if moves > 0 => t!("learn.not-yet", moves = moves, par = par),
            (_, par) => t!("learn.moves", moves = moves, par = par.map_or("…".to_owned(), |par| par.to_string())),
        }
    };
    view! {
        <StageView stage>
            <Frame kind="panel" is_done=is_solved>
                <p>{lesson.text("before")}</p>
                <div class="row">
                    <p class="strong" class:solved=is_solved role="status" aria-label=t!("learn.score")>{score}</p>
                    <Button kind="quiet" on_press=move || restart(false)>{t!("learn.restart")}</Button>
                    <Button kind="quiet" disabled=Signal::derive(move || solution.read().is_none()) on_press=move || restart(true)>{t!("learn.solution")}</Button>
                </div>
            </Frame>
        </StageView>
    }
}
