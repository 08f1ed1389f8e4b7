//! Draws the documents that `report` makes.

use crate::{
    browser::{files, page},
    formats::template_file::slug,
    report::{Block, Cell, Section, Selection, Table, chart::Chart},
    ui::prelude::*,
};

const FILE_WIDTH: i32 = 640;

/// What pressing a cell does, and which cell is the current one.
#[derive(Clone)]
pub struct Opener {
    pub open: Setter<Selection>,
    pub current: Option<Selection>,
}

pub fn section(section: &Section, opener: Option<&Opener>) -> AnyView {
    let block = |block: &Block| match block {
        Block::Text(text) => sentence(text.clone()),
        Block::Note(text) => note(text.clone()),
        Block::Warning(text) => warning(text.clone()),
        Block::Table(content) => table(content, opener),
        Block::Chart(content) => chart(content),
    };
    group("panel report", vec![heading(section.title.clone()), all(section.blocks.iter().map(block).collect())])
}

pub fn table(table: &Table, opener: Option<&Opener>) -> AnyView {
    let is_long = |row: &Vec<Cell>, column: usize| row.get(column).is_some_and(|cell| cell.text.chars().count() > 24);
    let classes: Vec<&'static str> = (0..table.header.len())
        .map(|column| if table.rows.iter().any(|row| is_long(row, column)) { "prose" } else { "" })
        .collect();
    let heading = |(cell, &class): (&Cell, &&'static str)| html! { <th scope="col" class=class>{content(cell)}</th> };
    let header = table.header.iter().zip(&classes).map(heading).collect();
    let body_row = |cells: &Vec<Cell>| {
        let data: Vec<AnyView> =
            cells.iter().zip(&classes).skip(1).map(|(cell, class)| data_cell(cell, class, opener)).collect();
        html! { <tr><th scope="row">{content(&cells[0])}</th>{data}</tr> }
    };
    custom_table(table.name.clone(), header, table.rows.iter().map(body_row).collect())
}

/// A table of any cells. It scrolls sideways on its own, by keyboard too, where the screen is narrow.
pub fn custom_table(name: String, header: Vec<AnyView>, rows: Vec<AnyView>) -> AnyView {
    html! {
        <div class="scroller" tabindex="0">
            <table aria-label=name><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    }
}

pub fn column_headings(names: Vec<String>) -> Vec<AnyView> {
    names.into_iter().map(|name| html! { <th scope="col">{words(name)}</th> }).collect()
}

pub fn custom_row(heading: AnyView, cells: Vec<AnyView>) -> AnyView {
    let cells: Vec<AnyView> = cells.into_iter().map(|cell| html! { <td>{cell}</td> }).collect();
    html! { <tr><th scope="row">{heading}</th>{cells}</tr> }
}

fn content(cell: &Cell) -> AnyView {
    let detail = (!cell.detail.is_empty()).then(|| span("detail", [" ", &cell.detail].concat()));
    all([cell.layout.map(layout_picture), Some(words(cell.text.clone())), detail].into_iter().flatten().collect())
}

fn data_cell(cell: &Cell, column_class: &'static str, opener: Option<&Opener>) -> AnyView {
    let class = match cell.heat {
        Some(heat) if heat < 0.5 => "heat low",
        Some(_) => "heat high",
        None => column_class,
    };
    let content = match cell.opens.zip(opener.cloned()) {
        Some((selection, Opener { open, current })) => {
            let button = Button::new("cell", content(cell), move || open(selection));
            if current == Some(selection) { button.pressed(|| true) } else { button }.view()
        }
        None => content(cell),
    };
    let strength = cell.heat.map_or(0.0, |heat| (heat - 0.5).abs() * 2.0);
    html! { <td class=class style=("--heat", css_share(strength))>{content}</td> }
}

pub fn chart(chart: &Chart) -> AnyView {
    // Drawn at about the width it will have, so that its text is not scaled down on a phone.
    let width = page::document().body().map_or(FILE_WIDTH, |body| body.client_width() - 56).clamp(280, 600);
    let (for_table, for_file) = (chart.table(), chart.clone());
    let save = move || files::download(&(slug(&for_file.title) + ".svg"), &for_file.svg(FILE_WIDTH));
    let tools =
        vec![details(words(t!("chart.table")), move || table(&for_table, None)), quiet(t!("chart.download"), save)];
    html! {
        <figure class="chart">
            <figcaption>{words(chart.title.clone())}</figcaption>
            <div inner_html=chart.svg(width)></div>
            {group("chart-tools", tools)}
        </figure>
    }
}
