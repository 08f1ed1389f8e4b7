//! One puzzle: the engine checks the goal, and finds the par.

use super::{Page, stage_view};
use crate::{formats::fragment::Part, lesson::puzzles::Puzzle, ui::prelude::*};

const PARTS: &[Part] = &[Part::Memory, Part::Decision];

pub fn view(page: &Page, puzzle: &'static Puzzle) -> AnyView {
    page.set_board(puzzle.start, PARTS);
    let (stage, solution, is_solved) = (&app().lesson, RwSignal::new(None), RwSignal::new(false));
    let (template, own) = (page.template.clone(), page.clone());
    Job::new().start(async move |pace| solution.set(puzzle.solution(&template, pace).await));
    watch(move || {
        let now = stage.now.get();
        is_solved.set(
            now.judgement.as_ref().is_some_and(|judgement| puzzle.goal.distance(&now.case, &judgement.scores) == 0),
        );
        if is_solved.get_untracked() {
            own.finish();
        }
    });

    let score = move || {
        let (moves, par) = (stage.board.read().steps_taken(), solution.get().map(|drags| drags.len()));
        match (is_solved.get(), par) {
            (true, Some(par)) if moves <= par => t!("learn.at-par", moves = moves),
            (true, Some(par)) => t!("learn.over-par", moves = moves, par = par),
            (_, par) => t!("learn.moves", moves = moves, par = par.map_or("…".to_owned(), |par| par.to_string())),
        }
    };
    let restart = |shows_solution: bool| {
        let page = page.clone();
        move || {
            page.set_board(puzzle.start, PARTS);
            stage.suggested.set(solution.get_untracked().filter(|_| shows_solution).unwrap_or_default());
        }
    };
    let reveal = Button::new("button quiet", words(t!("learn.solution")), restart(true))
        .disabled(move || solution.read().is_none());
    let controls = row(vec![
        status(t!("learn.score"), "strong", live_text(score)),
        quiet(t!("learn.restart"), restart(false)),
        reveal.view(),
    ]);
    stage_view(page.card(vec![sentence(page.text("before")), controls], is_solved))
}
