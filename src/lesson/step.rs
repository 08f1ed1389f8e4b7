//! One step of chapter two: predict or act on the real board, and then read why.

use app::{
    lesson::{LessonStep, STEPS, Task},
    t,
};
use engine::{Action, Layout};
use leptos::prelude::*;

use super::{forms::Forms, frame::Frame, open_lesson::OpenLesson};
use crate::{
    browser::page,
    components::Button,
    play::{BoardView, Control, LessonBoard},
};

/// The step that ends on the same facts in two forms.
const FORMS_STEP: &str = "margin";

#[component]
pub fn StepPage(number: usize) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let LessonBoard(open_board) = expect_context();
    let step = &STEPS[number];
    open_board.lesson_parts.set(Some(step.parts));
    open_board.reset(step.start.on(&lesson.material.read_value().template), None);
    // Once the step is done, what is said of the learner's answer, which may be nothing.
    let verdict = RwSignal::new(None::<String>);
    let is_done = Memo::new(move |_| verdict.read().is_some());
    if let Task::Act { is_done: test, .. } = step.task {
        Effect::new(move || {
            let board_result = open_board.board_result.get();
            if board_result
                .judgement
                .as_ref()
                .is_some_and(|judgement| test(&board_result.scenario.settings, judgement.margin))
            {
                verdict.set(Some(String::new()));
            }
        });
    }
    lesson.finish_when(is_done);
    let has_other_layout = move || {
        let own = match step.task {
            Task::Predict { then, .. } => then.layout,
            Task::Act { control: None, .. } => return false,
            Task::Act { control: Some(_), .. } | Task::Choose => step.start.layout,
        };
        open_board.scenario.read().layout != Layout::Pattern(own)
    };
    let card = move || {
        let control = if let Task::Act { control: Some(part), .. } = step.task {
            Some(view! { <div class="stack control"><Control open_board part /></div> })
        } else {
            None
        };
        view! {
            <Frame kind="panel" is_done>
                <Show when=move || !is_done.get()><Ask step verdict /></Show>
                {control}
                <div role="status" aria-label=t!("learn.explanation")>
                    <Show when=move || is_done.get()>
                        <div class="stack after" tabindex="-1"><span class="strong">{verdict.get_untracked()}</span>{lesson.paragraphs("after")}</div>
                        <Show when=has_other_layout><p class="warning">{t!("learn.other-layout")}</p></Show>
                    </Show>
                </div>
            </Frame>
        }
    };
    // In the first step, the board would give the answer away.
    let shows_board = move || !matches!(step.task, Task::Choose) || is_done.get();
    view! {
        <Show when=shows_board fallback=move || view! { <div class="narrow">{card()}</div> }>
            <BoardView open_board>{card()}</BoardView>
            <Show when=move || step.id == FORMS_STEP && is_done.get()><Forms /></Show>
        </Show>
    }
}

#[component]
fn Ask(step: &'static LessonStep, verdict: RwSignal<Option<String>>) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let LessonBoard(open_board) = expect_context();
    let template = lesson.material.read_value().template.clone();
    let question = lesson.question(step.id);
    let own_facts = matches!(step.task, Task::Choose).then(|| {
        let board_result = open_board.board_result.get_untracked();
        let held = board_result.draws.speech[0].iter().filter(|&&fact| board_result.holders[fact].contains(0));
        let items = held.map(|&fact| view! { <li>{template.facts[fact].text.clone()}</li> }).collect_view();
        view! { <p class="big">{template.task.clone()}</p><ul class="own-facts">{items}</ul> }
    });
    let right = question.as_ref().map(|question| question.right);
    let button = move |(answer, label): (usize, String)| {
        let said = match (&step.task, Some(answer) == right) {
            (Task::Choose, true) => t!("learn.lucky", option = label),
            (Task::Choose, false) => t!("learn.misled", option = label),
            (_, true) => t!("learn.right"),
            (_, false) => t!("learn.wrong"),
        };
        let give = move || {
            if let Task::Predict { then, .. } = step.task {
                open_board.act(Action::Replace(then.on(&lesson.material.read_value().template)));
            }
            lesson.note(|progress| progress.give(step.id, answer));
            let is_changed = lesson.progress.read().answer(step.id) != Some(answer);
            verdict.set(Some(if is_changed { format!("{said} {}", t!("learn.first-stands")) } else { said.clone() }));
            page::focus_soon(".after".to_owned());
        };
        view! { <Button on_press=give>{label}</Button> }
    };
    view! {
        <div class="stack">
            <p>{lesson.text("before")}</p>
            {own_facts}
            <p class="strong">{lesson.text("ask")}</p>
            <div class="row">{question.into_iter().flat_map(|question| question.answers).enumerate().map(button).collect_view()}</div>
        </div>
    }
}
