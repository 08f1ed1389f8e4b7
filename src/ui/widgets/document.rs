//! Draws the documents that `report` makes.

pub use crate::ui::components::Opener;
use crate::{
    report::Section,
    ui::{components::ReportBlocks, prelude::*},
};

pub fn section(section: &Section, opener: Option<&Opener>) -> AnyView {
    let blocks = html! { <ReportBlocks blocks=section.blocks.clone() opener=opener.cloned() /> };
    group("panel report", vec![heading(section.title.clone()), blocks])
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
