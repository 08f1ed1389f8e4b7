//! The parts of the Study view, and the address that says which is open.

use hidden_profile_core::{choices, formats::fragment::Fragment, t, text::Choice};
use leptos::prelude::*;

use crate::{
    browser::address::HistoryWrite,
    ui::{
        components::{Segments, named},
        state::navigation::Navigation,
    },
};

choices! {
    Tab in "study-tab" {
        Results = "results",
        Recorded = "recorded",
        Compare = "compare",
        Audit = "audit",
        Memory = "memory",
        Model = "model",
        Runs = "runs",
    }
}

/// `link` is the page's address without its tab.
#[component]
pub fn StudyTabs(offered: &'static [Tab], tab: RwSignal<Tab>, #[prop(into)] link: Signal<Fragment>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    Effect::new(move |earlier: Option<()>| {
        let link = link.get().with_unless("show", tab.get().id(), Tab::Results.id());
        navigation.publish(Ok(link), if earlier.is_none() { HistoryWrite::Replace } else { HistoryWrite::Push });
    });
    view! {
        <Segments
            kind="tabs"
            label=t!("study.show")
            options=named(offered)
            value=Signal::derive(move || tab.get().id().to_owned())
            on_choose=move |id: String| tab.set(Tab::from_id(&id).unwrap_or(Tab::Results))
        />
    }
}
