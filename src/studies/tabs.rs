//! The parts of the Study view, and the address that says which is open.

use app::{shared::links::fragment::Fragment, t};
use engine::{Choice, choices};
use leptos::prelude::*;

use crate::{
    browser::address::HistoryWrite,
    components::{Segments, named},
    shared::Navigation,
};

choices! {
    StudyTab in "study-tab" {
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
pub fn StudyTabs(
    offered: &'static [StudyTab],
    tab: RwSignal<StudyTab>,
    #[prop(into)] link: Signal<Fragment>,
) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    Effect::new(move |earlier: Option<()>| {
        let link = link.get().with_unless("show", tab.get().id(), StudyTab::Results.id());
        navigation.publish(Ok(link), if earlier.is_none() { HistoryWrite::Replace } else { HistoryWrite::Push });
    });
    view! {
        <Segments
            kind="tabs"
            label=t!("study.show")
            options=named(offered)
            value=Signal::derive(move || tab.get().id().to_owned())
            on_choose=move |id: String| tab.set(StudyTab::from_id(&id).unwrap_or(StudyTab::Results))
        />
    }
}
