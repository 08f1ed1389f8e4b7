//! Builds a link, or an iframe, with chosen parts of the Play view hidden.

use hidden_profile_core::{
    formats::fragment::{Fragment, Part},
    t,
    text::Choice,
};
use leptos::prelude::*;

use crate::ui::{
    components::{Button, Checkbox},
    state::{
        navigation::{Navigation, public_address},
        notices::Notices,
    },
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

#[component]
pub fn FocusLink(link: Signal<Result<Fragment, String>>) -> impl IntoView {
    let (navigation, notices) = (expect_context::<Navigation>(), expect_context::<Notices>());
    let hidden = RwSignal::new(HIDDEN_AT_FIRST.to_vec());
    let address = Memo::new(move |_| {
        link.get().map(|link| public_address() + &navigation.in_language(link.hiding(&hidden.get())).to_string())
    });
    let copy = move |wrap: fn(String) -> String| {
        move || notices.report(address.get().map(|address| notices.copy(wrap(address))))
    };
    let tick = move |&part: &Part| {
        let toggle = move |is_on: bool| {
            let is_hidden = |other: &Part| if *other == part { is_on } else { hidden.read().contains(other) };
            hidden.set(Part::ALL.iter().copied().filter(is_hidden).collect());
        };
        view! { <Checkbox value=Signal::derive(move || hidden.read().contains(&part)) on_toggle=toggle>{part.name()}</Checkbox> }
    };
    view! {
        <fieldset>
            <legend>{t!("focus.hide")}</legend>
            <div class="row">{Part::ALL.iter().map(tick).collect_view()}</div>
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
