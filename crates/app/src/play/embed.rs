//! A board for someone else's page.

use engine::choices;

use crate::{shared::links::fragment::PagePart, t};

/// What neither preset shows.
const TOOLS: [PagePart; 15] = [
    PagePart::Navigation,
    PagePart::Picker,
    PagePart::Editor,
    PagePart::Switches,
    PagePart::Holders,
    PagePart::Flip,
    PagePart::Tags,
    PagePart::Disclosure,
    PagePart::Settings,
    PagePart::Discussion,
    PagePart::Model,
    PagePart::Matrix,
    PagePart::Landscape,
    PagePart::Curves,
    PagePart::Pin,
];

choices! {
    Embed in "embed" {
        Story = "story",
        Board = "board",
    }
}

impl Embed {
    pub fn hidden(self) -> Vec<PagePart> {
        TOOLS.into_iter().chain((self == Self::Board).then_some(PagePart::Intro)).collect()
    }
}

pub fn iframe(address: &str) -> String {
    let source = address.replace('&', "&amp;").replace('"', "%22");
    format!("<iframe src=\"{source}\" title=\"{}\" width=\"100%\" height=\"700\"></iframe>", t!("app.name"))
}
