//! The margin against the budget, for each policy, in the present layout.

use hidden_profile_core::{
    engine::{
        sweep::{self, CURVE_BUDGETS, CURVE_SEEDS, Row},
        trial::Settings,
    },
    report::chart::{Chart, Series, Style, scale_for},
    t,
    text::Choice,
};
use leptos::{either::Either, prelude::*};

use super::following::{Following, follow};
use crate::ui::{components::ReportChart, state::stage::Stage};

#[component]
pub fn Curves() -> impl IntoView {
    let (stage, rows) = (expect_context::<Stage>(), RwSignal::new(Some(Vec::<Row>::new())));
    let inputs = move || {
        let Settings { basis, disclosure, .. } = stage.settings();
        (stage.case.get(), stage.scenario.get().layout, Settings { basis, disclosure, ..Settings::default() })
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

fn chart(rows: Vec<Row>) -> Chart {
    let line = |row: Row| Series { name: row.policy.name(), values: row.means.into_iter().map(Some).collect() };
    let series: Vec<Series> = rows.into_iter().map(line).collect();
    Chart {
        title: t!("curves.chart", seeds = CURVE_SEEDS),
        style: Style::Lines,
        axes: [t!("memory.budget"), t!("decision.margin")],
        categories: CURVE_BUDGETS.iter().map(|budget| format!("{budget}%")).collect(),
        scale: scale_for(&series),
        series,
    }
}
