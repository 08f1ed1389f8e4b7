//! The margin against the budget, for each policy, in the present layout.

use super::{follow, following_panel};
use crate::{
    engine::{
        sweep::{self, CURVE_BUDGETS, CURVE_SEEDS, Row},
        trial::Settings,
    },
    report::chart::{Chart, Series, Style, scale_for},
    ui::{prelude::*, state::stage::Stage, widgets::document},
};

pub fn view(stage: &'static Stage) -> AnyView {
    let rows = RwSignal::new(Some(Vec::<Row>::new()));
    let inputs = || {
        let Settings { basis, disclosure, .. } = stage.settings();
        (stage.case.get(), stage.scenario.get().layout, Settings { basis, disclosure, ..Settings::default() })
    };
    let job = follow(inputs, async move |(case, layout, settings), pace| {
        rows.set(sweep::budget_curves(&case, &layout, settings, pace).await)
    });
    let chart = live(move || {
        let Some(rows) = rows.get() else { return note(t!("decision.needs-labels")) };
        let series: Vec<Series> = rows
            .into_iter()
            .map(|row| Series { name: row.policy.name(), values: row.means.into_iter().map(Some).collect() })
            .collect();
        document::chart(&Chart {
            title: t!("curves.chart", seeds = CURVE_SEEDS),
            style: Style::Lines,
            axes: [t!("memory.budget"), t!("decision.margin")],
            categories: CURVE_BUDGETS.iter().map(|budget| format!("{budget}%")).collect(),
            scale: scale_for(&series),
            series,
        })
    });
    following_panel("panel curves", t!("curves.title"), job, vec![chart])
}
