//! Builds a link, or an iframe, with chosen parts of the Play view hidden.

use crate::{
    formats::fragment::{Fragment, Part},
    ui::{prelude::*, state::records},
};

const HIDDEN_AT_FIRST: [Part; 10] = [
    Part::Navigation,
    Part::Intro,
    Part::Picker,
    Part::Editor,
    Part::Model,
    Part::Matrix,
    Part::Landscape,
    Part::Discussion,
    Part::Curves,
    Part::Pin,
];

pub fn view(link: Getter<Result<Fragment, String>>) -> AnyView {
    let hidden = RwSignal::new(HIDDEN_AT_FIRST.to_vec());
    let address = Memo::new(move |_| {
        let base = records::public_address();
        link().map_or_else(
            |problem| problem,
            |link| base + &app().navigation.in_language(link.hiding(&hidden.get())).to_string(),
        )
    });
    let snippet = move || {
        let source = address.get().replace('&', "&amp;").replace('"', "%22");
        format!("<iframe src=\"{source}\" title=\"{}\" width=\"100%\" height=\"680\"></iframe>", t!("app.name"))
    };
    let tick = |&part: &Part| checkbox(words(part.name()), member_of(bound(hidden), part, Part::ALL));
    stack(vec![
        fieldset(t!("focus.hide"), Part::ALL.iter().map(tick).collect()),
        live(move || verbatim(address.get())),
        row(vec![
            button(t!("focus.copy-link"), move || copy(address.get())),
            button(t!("focus.copy-iframe"), move || copy(snippet())),
        ]),
    ])
}
