//! Draws the tables and charts that `report` makes.

use std::sync::Arc;

use app::{
    shared::report::{Block, Cell, Chart, Table, TrialSet, caption, figures::layout_name},
    t,
    templates::template_file::slug,
};
use engine::{Choice, GROUPS, Pattern, Role, Spread, fixed};
use leptos::{either::Either, prelude::*};

use super::{button::Button, drawer::Drawer};
use crate::browser::{files, page};

const FILE_WIDTH: i32 = 640;
/// A column with a longer text than this is set as prose.
const FIGURE_CHARACTERS: usize = 24;

/// What pressing a cell does, and which cell is the current one.
#[derive(Clone)]
pub struct CellOpener {
    pub open: Arc<dyn Fn(TrialSet) + Send + Sync>,
    pub current: Option<TrialSet>,
}

pub fn css_share(share: f64) -> String {
    fixed(share * 100.0, 1) + "%"
}

#[component]
pub fn ReportBlocks(blocks: Vec<Block>, #[prop(optional_no_strip)] opener: Option<CellOpener>) -> impl IntoView {
    let draw = |block: Block| match block {
        Block::Text(text) => view! { <p>{text}</p> }.into_any(),
        Block::Note(text) => view! { <p class="note">{text}</p> }.into_any(),
        Block::Warning(text) => view! { <p class="warning">{text}</p> }.into_any(),
        Block::Table(table) => view! { <ReportTable table opener=opener.clone() /> }.into_any(),
        Block::Chart(chart) => view! { <ReportChart chart /> }.into_any(),
    };
    blocks.into_iter().map(draw).collect_view()
}

/// On a phone each row's heading gets a line of its own, which leaves the whole width to the figures. A table with too
/// many columns even so scrolls sideways, by keyboard too.
#[component]
pub fn ReportTable(table: Table, #[prop(optional_no_strip)] opener: Option<CellOpener>) -> impl IntoView {
    let is_long = |row: &Vec<Cell>, column: usize| {
        row.get(column).is_some_and(|cell| cell.text.chars().count() > FIGURE_CHARACTERS)
    };
    let class_of = |column: usize| if table.rows.iter().any(|row| is_long(row, column)) { "prose" } else { "" };
    let classes: Vec<&'static str> = (0..table.header.len()).map(class_of).collect();
    let heading = |(cell, &class): (Cell, &&'static str)| view! { <th scope="col" class=class><Content cell /></th> };
    let row = |mut cells: Vec<Cell>| {
        let heading = cells.remove(0);
        let data = |(cell, &class): (Cell, &&'static str)| view! { <DataCell cell class opener=opener.clone() /> };
        view! {
            <tr>
                <th scope="row"><Content cell=heading /></th>
                {cells.into_iter().zip(&classes[1..]).map(data).collect_view()}
            </tr>
        }
    };
    let (title, basis) = caption(&table.name);
    let title = title.to_owned();
    let basis = basis.map(str::to_owned);
    let stop = if title.ends_with('?') { " " } else { ". " };
    view! {
        {basis.map(|basis| view! { <p class="note basis"><b>{title.clone()}</b>{[stop, &basis].concat()}</p> })}
        <div class="scroller" tabindex="0">
            <table class="folding" class:bars=table.has_bars aria-label=title style=("--columns", (classes.len() - 1).to_string())>
                <thead><tr>{table.header.into_iter().zip(&classes).map(heading).collect_view()}</tr></thead>
                <tbody>{table.rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

#[component]
fn DataCell(cell: Cell, class: &'static str, opener: Option<CellOpener>) -> impl IntoView {
    let class = cell.heat.map_or(class, |heat| if heat < 0.5 { "heat low" } else { "heat high" });
    let strength = css_share(cell.heat.map_or(0.0, |heat| (heat - 0.5).abs() * 2.0));
    let share = cell.heat.map(css_share);
    let content = match cell.opens.zip(opener) {
        Some((own, CellOpener { open, current })) => Either::Left(view! {
            <button type="button" class="cell" aria-pressed=(current == Some(own)).then_some("true") on:click=move |_| open(own)>
                <Content cell />
            </button>
        }),
        None => Either::Right(view! { <Content cell /> }),
    };
    view! { <td class=class style=("--heat", strength) style=("--share", share)>{content}</td> }
}

#[component]
fn Content(cell: Cell) -> impl IntoView {
    view! {
        {cell.layout.map(|layout| view! { <LayoutPicture layout /> })}
        {cell.text}
        {(!cell.detail.is_empty()).then(|| view! { <span class="detail">{[" ", &cell.detail].concat()}</span> })}
    }
}

/// Three rows of dots: one filled where a group of facts is private, and all where it is shared.
#[component]
fn LayoutPicture(layout: Pattern) -> impl IntoView {
    let dots = |(role, spread): (&Role, Spread)| {
        view! { <span class=role.id()>{if spread == Spread::Shared { "●●●●" } else { "●○○○" }}</span> }
    };
    view! {
        <span class="layout-picture" role="img" aria-label=layout_name(layout) title=layout_name(layout)>
            {GROUPS.iter().zip(layout.spreads().into_iter().flatten()).map(dots).collect_view()}
        </span>
    }
}

#[component]
pub fn ReportChart(chart: Chart) -> impl IntoView {
    // Drawn at about the width it will have, so that its text is not scaled down on a phone.
    let width = page::document().body().map_or(FILE_WIDTH, |body| body.client_width() - 56).clamp(280, 600);
    let (title, basis) = caption(&chart.title);
    let drawing = chart.svg(width);
    let table = chart.table();
    let name = slug(title) + ".svg";
    let title = title.to_owned();
    let basis = basis.map(str::to_owned);
    let save = move || files::download(&name, &chart.file(FILE_WIDTH));
    view! {
        <figure class="chart">
            <figcaption>{title}{basis.map(|basis| view! { <span class="detail">{basis}</span> })}</figcaption>
            <div inner_html=drawing></div>
            <div class="chart-tools">
                <Drawer summary=t!("chart.table")><ReportTable table=table.clone() /></Drawer>
                <Button kind="quiet" on_press=save>{t!("chart.download")}</Button>
            </div>
        </figure>
    }
}
