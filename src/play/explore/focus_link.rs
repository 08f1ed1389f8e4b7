//! Builds a link, or an iframe, with chosen parts of the Play view hidden.

use app::{
    shared::{
        links::fragment::{Fragment, PagePart},
        text::Named,
    },
    t,
};
use engine::Choice;
use leptos::prelude::*;

use crate::{
    components::{Button, Checkbox},
    shared::{Navigation, Notices, public_address},
};

const HIDDEN_AT_FIRST: [PagePart; 10] = [
    PagePart::Navigation,
    PagePart::Intro,
    PagePart::Picker,
    PagePart::Editor,
    PagePart::Model,
    PagePart::Matrix,
    PagePart::Landscape,
    PagePart::Discussion,
    PagePart::Curves,
    PagePart::Pin,
];

#[component]
pub fn FocusLink(link: Signal<Result<Fragment, String>>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let notices = expect_context::<Notices>();
    let hidden = RwSignal::new(HIDDEN_AT_FIRST.to_vec());
    let address = Memo::new(move |_| {
        link.get().map(|link| public_address() + &navigation.in_language(link.hiding(&hidden.get())).to_string())
    });
    let copy = move |wrap: fn(String) -> String| {
        move || notices.report(address.get().map(|address| notices.copy(wrap(address))))
    };
    let tick = move |&part: &PagePart| {
        let toggle = move |is_on: bool| {
            let is_hidden = |other: &PagePart| if *other == part { is_on } else { hidden.read().contains(other) };
            hidden.set(PagePart::ALL.iter().copied().filter(is_hidden).collect());
        };
        view! { <Checkbox value=Signal::derive(move || hidden.read().contains(&part)) on_toggle=toggle>{part.name()}</Checkbox> }
    };
    view! {
        <fieldset>
            <legend>{t!("focus.hide")}</legend>
            <div class="row">{PagePart::ALL.iter().map(tick).collect_view()}</div>
        </fieldset>
        <pre tabindex="0">{move || address.get().unwrap_or_else(|problem| problem)}</pre>
        <div class="row">
            <Button on_press=copy(|address| address)>{t!("focus.copy-link")}</Button>
            <Button on_press=copy(iframe)>{t!("focus.copy-iframe")}</Button>
        </div>
    }
}

fn iframe(address: String) -> String {
    let source = address.replace('&', "&amp;").replace('"', "%22");
    format!("<iframe src=\"{source}\" title=\"{}\" width=\"100%\" height=\"680\"></iframe>", t!("app.name"))
}
