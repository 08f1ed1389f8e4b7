//! Each of the eight layouts under every policy, with a column for a real model on request.

use std::sync::Arc;

use hidden_profile_core::{
    app::{
        matrix::{self, ModelColumn},
        outlook::Outlook,
    },
    engine::{
        policy::Policy,
        scenario::Action,
        sweep::{self, MATRIX_SEEDS, Row},
        trial::Settings,
    },
    formats::fragment::Part,
    llm::script::together,
    study::paper,
    t,
};
use leptos::{either::Either, prelude::*};

use super::following::{Following, follow};
use crate::ui::{
    asking::{ModelRequest, Waiting},
    components::{Button, Checkbox, Opener, ReportTable},
    state::{models::Models, stage::Stage},
};

#[component]
pub fn Matrix() -> impl IntoView {
    let (stage, models, request) = (expect_context::<Stage>(), expect_context::<Models>(), ModelRequest::new());
    let (rows, shows_paper) = (RwSignal::new(Some(Vec::<Row>::new())), RwSignal::new(false));
    // Neither the layout, the seed nor the policy changes the matrix, so a drag costs nothing here.
    let inputs = move || (stage.case.get(), Settings { policy: Policy::RAREST, seed: 0, ..stage.settings() });
    let job = follow(inputs, async move |(case, settings), pace| {
        rows.set(sweep::matrix(&case, settings, &matrix::policies(), pace).await);
    });
    let table = move || {
        let Some(rows) = rows.get() else {
            return Either::Right(view! { <p class="note">{t!("decision.needs-labels")}</p> });
        };
        let (outlook, replies) = (stage.outlook.get(), models.replies.read());
        let real = ModelColumn { name: models.name(), answers: matrix::answers(&outlook, &mut replies.script()) };
        let table = matrix::table(&outlook, &rows, shows_paper.get(), &real);
        Either::Left(view! { <ReportTable table opener=Some(opener(stage, &outlook, rows)) /> })
    };
    let ask = move || {
        let outlook = stage.outlook.get();
        request.start(Box::new(move |script| together(matrix::answers(&outlook, script)).map(drop)));
    };
    let has_paper = move || paper::applies(&Settings { policy: Policy::RAREST, ..stage.settings() });
    let beside_board = move || matrix::beside_board(&stage.outlook.get(), &rows.get().filter(|_| !job.is_running())?);
    view! {
        <Following kind="matrix" title=t!("matrix.title") job>
            <p class="note">{t!("matrix.note", seeds = MATRIX_SEEDS)}</p>
            {table}
            <p class="strong" role="status" aria-label=t!("matrix.on-board")>{beside_board}</p>
            <p class="note">{t!("matrix.key")}</p>
            <div class="row spread">
                <Show when=has_paper fallback=|| view! { <p class="note">{t!("matrix.paper-elsewhere", budget = paper::BUDGET)}</p> }>
                    <Checkbox value=shows_paper on_toggle=move |is_on: bool| shows_paper.set(is_on)>{t!("matrix.paper")}</Checkbox>
                </Show>
                <Show when=move || stage.shows(Part::Model)><Button on_press=ask>{t!("matrix.ask")}</Button></Show>
            </div>
            <Show when=move || shows_paper.get() && has_paper()><p class="note">{t!("matrix.paper-note")}</p></Show>
            <Waiting request />
        </Following>
    }
}

fn opener(stage: Stage, outlook: &Outlook, rows: Vec<Row>) -> Opener {
    let current = Some(matrix::cell_of(&outlook.scenario, &rows));
    let open = move |cell| stage.act(Action::Replace(matrix::scenario_at(cell, stage.scenario.get(), &rows)));
    Opener { open: Arc::new(open), current }
}
