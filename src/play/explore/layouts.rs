//! The eight standard layouts as eight small seesaws, under the board's own policy, budget and seed.

use std::sync::Arc;

use app::{
    play::{BoardResult, Verdict, seesaw::Seesaw},
    shared::report::figures::layout_name,
    t,
};
use engine::{Action, Layout, Pattern, Scenario};
use leptos::prelude::*;

use super::{following::FitNote, matrix::Matrix};
use crate::{
    components::Drawer,
    models::connected::Models,
    play::{open_board::OpenBoard, seesaw::SeesawFigure},
};

#[component]
pub fn Layouts() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let is_in_lesson = open_board.lesson_parts.read_untracked().is_some();
    view! {
        <div class="stack">
            <h2>{t!("matrix.title")}</h2>
            <p class="note">{t!("layouts.note")}</p>
            <ul class="seesaws">{Pattern::standard().iter().map(|&pattern| view! { <li><Tile pattern /></li> }).collect_view()}</ul>
            <FitNote />
            // The lesson asks which policy has the best worst case.
            <Drawer summary=t!("layouts.table") starts_open=is_in_lesson><Matrix /></Drawer>
        </div>
    }
}

#[component]
fn Tile(pattern: Pattern) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let models = expect_context::<Models>();
    let layout = move || Layout::Pattern(pattern);
    let scenario = Memo::new(move |_| Scenario { layout: layout(), ..open_board.scenario.get() });
    let deal = move |_: Option<&_>| {
        Arc::new(BoardResult::of(scenario.get(), open_board.case.get(), &|meeting, settings| {
            models.decider_input(meeting, settings)
        }))
    };
    let dealt = Memo::new_with_compare(deal, |_, _| true);
    let verdict = move || match Verdict::of(&dealt.get()) {
        Some(verdict) => [verdict.who(&dealt.read().names), verdict.mark()].join(" "),
        None => t!("layouts.no-verdict"),
    };
    view! {
        <button
            type="button"
            aria-pressed=move || (open_board.scenario.read().layout == layout()).to_string()
            on:click=move |_| open_board.act(Action::SetLayout(layout()))
        >
            <span class="detail">{layout_name(pattern)}</span>" "
            <SeesawFigure seesaw=Memo::new(move |_| Seesaw::of(&dealt.get())) board_result=dealt />
            <b>{verdict}</b>
        </button>
    }
}
