//! One puzzle: the engine checks the goal, and finds the par.

use app::{
    lesson::{PUZZLES, PuzzleAttempt},
    shared::links::fragment::PagePart,
    t,
};
use engine::Action;
use leptos::prelude::*;

use super::{frame::Frame, open_lesson::OpenLesson};
use crate::{
    browser::page,
    components::Button,
    play::{BoardView, LessonBoard},
    shared::Job,
};

const PARTS: &[PagePart] = &[PagePart::Memory, PagePart::Decision];

#[component]
pub fn LessonPuzzle(number: usize) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let LessonBoard(open_board) = expect_context();
    let puzzle = &PUZZLES[number];
    let template = lesson.material.read_value().template.clone();
    let solution = RwSignal::new(None);
    let restart = move |shows_solution: bool| {
        open_board.reset(puzzle.start.on(&lesson.material.read_value().template), None);
        open_board.suggested.set(solution.get_untracked().filter(|_| shows_solution).unwrap_or_default());
        if shows_solution {
            page::reveal_soon(".card:has(.suggestion)".to_owned());
        }
    };
    open_board.lesson_parts.set(Some(PARTS));
    restart(false);
    let draft = lesson.attempt_at(puzzle);
    for layout in PuzzleAttempt(draft.get_untracked()).layouts(&open_board.scenario.get_untracked()) {
        open_board.act(Action::SetLayout(layout));
    }
    Effect::new(move || {
        let mut attempt = PuzzleAttempt(draft.get_untracked());
        attempt.follow(&open_board.board.read());
        draft.set(attempt.0);
    });
    Job::new().start(async move |pace| solution.set(puzzle.solution(&template, pace).await));
    let is_solved = Memo::new(move |_| {
        let board_result = open_board.board_result.get();
        board_result.judgement.as_ref().is_some_and(|judgement| puzzle.goal.is_met(&board_result.case, judgement))
    });
    lesson.finish_when(is_solved);
    let score = move || {
        let moves = open_board.board.read().steps_taken();
        let par = solution.read().as_ref().map(Vec::len);
        match (is_solved.get(), par) {
            (true, Some(par)) if moves <= par => t!("learn.at-par", moves = moves),
            (true, Some(par)) => t!("learn.over-par", moves = moves, par = par),
            (false, Some(par)) if moves > 0 => t!("learn.not-yet", moves = moves, par = par),
            (_, par) => t!("learn.moves", moves = moves, par = par.map_or("…".to_owned(), |par| par.to_string())),
        }
    };
    view! {
        <BoardView open_board>
            <Frame kind="panel" is_done=is_solved>
                <p>{lesson.text("before")}</p>
                <div class="row">
                    <p class="strong" class:solved=is_solved role="status" aria-label=t!("learn.score")>{score}</p>
                    <Button kind="quiet" on_press=move || restart(false)>{t!("learn.restart")}</Button>
                    <Button kind="quiet" disabled=Signal::derive(move || solution.read().is_none()) on_press=move || restart(true)>{t!("learn.solution")}</Button>
                </div>
            </Frame>
        </BoardView>
    }
}
