//! A view's tabs, and the address that says which is open.

use app::{shared::links::fragment::Fragment, t};
use engine::Choice;
use leptos::prelude::*;

use crate::{
    browser::address::HistoryWrite,
    components::{Segments, named},
    shared::Navigation,
};

/// `link` is the page's address without its tab. The first tab needs none.
#[component]
pub fn LinkedTabs<Tab: Choice>(tab: RwSignal<Tab>, #[prop(into)] link: Signal<Fragment>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    Effect::new(move |earlier: Option<()>| {
        let link = link.get().with_unless("show", tab.get().id(), Tab::ALL[0].id());
        navigation.publish(Ok(link), if earlier.is_none() { HistoryWrite::Replace } else { HistoryWrite::Push });
    });
    view! {
        <Segments
            kind="tabs"
            label=t!("study.show")
            options=named(Tab::ALL)
            value=Signal::derive(move || tab.get().id().to_owned())
            on_choose=move |id: String| tab.set(Tab::from_id(&id).unwrap_or(Tab::ALL[0]))
        />
    }
}
