//! Each of the eight layouts under every policy, with a column for a real model on request.

use std::sync::Arc;

use app::{
    play::{
        BoardResult,
        matrix::{self, ModelColumn},
    },
    shared::links::fragment::PagePart,
    t,
};
use engine::{
    Action, Policy, Settings,
    sweep::{self, MATRIX_SEEDS, PolicyMeans},
};
use leptos::{either::Either, prelude::*};
use llm::together;
use study::paper;

use super::following::{Following, follow};
use crate::{
    components::{Button, CellOpener, Checkbox, ReportTable},
    models::{ModelRequest, Waiting, connected::Models},
    play::open_board::OpenBoard,
};

#[component]
pub fn Matrix() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let models = expect_context::<Models>();
    let request = ModelRequest::new();
    let rows = RwSignal::new(Some(Vec::<PolicyMeans>::new()));
    let shows_paper = RwSignal::new(false);
    // Neither the layout, the seed nor the policy changes the matrix, so a drag costs nothing here.
    let inputs = move || (open_board.case.get(), Settings { policy: Policy::RAREST, seed: 0, ..open_board.settings() });
    let job = follow(inputs, async move |(case, settings), pace| {
        rows.set(sweep::matrix(&case, settings, &matrix::policies(), pace).await);
    });
    let table = move || {
        let Some(rows) = rows.get() else {
            return Either::Right(view! { <p class="note">{t!("decision.needs-labels")}</p> });
        };
        let board_result = open_board.board_result.get();
        let replies = models.replies.read();
        let real = ModelColumn { name: models.name(), answers: matrix::answers(&board_result, &mut replies.lookup()) };
        let table = matrix::table(&board_result, &rows, shows_paper.get(), &real);
        Either::Left(view! { <ReportTable table opener=Some(opener(open_board, &board_result, rows)) /> })
    };
    let ask = move || {
        let board_result = open_board.board_result.get();
        request.start(Box::new(move |lookup| together(matrix::answers(&board_result, lookup)).map(drop)));
    };
    let has_paper = move || paper::applies(&Settings { policy: Policy::RAREST, ..open_board.settings() });
    let beside_board =
        move || matrix::beside_board(&open_board.board_result.get(), &rows.get().filter(|_| !job.is_running())?);
    view! {
        <Following kind="matrix" job>
            <p class="note">{t!("matrix.note", seeds = MATRIX_SEEDS)}</p>
            {table}
            <p class="strong" role="status" aria-label=t!("matrix.on-board")>{beside_board}</p>
            <p class="note">{t!("matrix.key")}</p>
            <div class="row spread">
                <Show when=has_paper fallback=|| view! { <p class="note">{t!("matrix.paper-elsewhere", budget = paper::BUDGET)}</p> }>
                    <Checkbox value=shows_paper on_toggle=move |is_on: bool| shows_paper.set(is_on)>{t!("matrix.paper")}</Checkbox>
                </Show>
                <Show when=move || open_board.shows(PagePart::Model)><Button on_press=ask>{t!("matrix.ask")}</Button></Show>
            </div>
            <Show when=move || shows_paper.get() && has_paper()><p class="note">{t!("matrix.paper-note")}</p></Show>
            <Waiting request />
        </Following>
    }
}

fn opener(open_board: OpenBoard, board_result: &BoardResult, rows: Vec<PolicyMeans>) -> CellOpener {
    let current = Some(matrix::cell_of(&board_result.scenario, &rows));
    let open = move |cell| open_board.act(Action::Replace(matrix::scenario_at(cell, open_board.scenario.get(), &rows)));
    CellOpener { open: Arc::new(open), current }
}
