//! The margin against the budget, for each policy, in the present layout.

use app::{
    shared::{
        report::{Chart, Series, Style, scale_for},
        text::Named,
    },
    t,
};
use engine::{
    Settings,
    sweep::{self, CURVE_BUDGETS, CURVE_SEEDS, PolicyMeans},
};
use leptos::{either::Either, prelude::*};

use super::following::{Following, follow};
use crate::{components::ReportChart, play::open_board::OpenBoard};

#[component]
pub fn Curves() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let rows = RwSignal::new(Some(Vec::<PolicyMeans>::new()));
    let inputs = move || {
        let Settings { basis, disclosure, .. } = open_board.settings();
        (open_board.case.get(), open_board.scenario.get().layout, Settings { basis, disclosure, ..Settings::default() })
    };
    let job = follow(inputs, async move |(case, layout, settings), pace| {
        rows.set(sweep::budget_curves(&case, &layout, settings, pace).await);
    });
    let content = move || match rows.get() {
        Some(rows) => Either::Left(view! { <ReportChart chart=chart(rows) /> }),
        None => Either::Right(view! { <p class="note">{t!("decision.needs-labels")}</p> }),
    };
    view! { <Following kind="curves" title=t!("curves.title") job>{content}</Following> }
}

fn chart(rows: Vec<PolicyMeans>) -> Chart {
    let line = |row: PolicyMeans| Series { name: row.policy.name(), values: row.means.into_iter().map(Some).collect() };
    let series: Vec<Series> = rows.into_iter().map(line).collect();
    Chart {
        title: t!("curves.chart", seeds = CURVE_SEEDS),
        style: Style::Lines,
        horizontal_axis: t!("memory.budget"),
        vertical_axis: t!("decision.margin"),
        categories: CURVE_BUDGETS.iter().map(|budget| format!("{budget}%")).collect(),
        scale: scale_for(&series),
        series,
    }
}
