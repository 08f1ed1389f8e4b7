//! Keeps one scenario, to set beside the next. It is kept as its link, so it outlasts a reload.

use std::sync::Arc;

use hidden_profile_core::{
    app::{comparison, outlook::Outlook},
    engine::{
        scenario::{Action, Scenario},
        trial::Case,
    },
    formats::{fragment::Fragment, play_link},
    t,
};
use leptos::prelude::*;

use super::{focus_link::FocusLink, following::follow};
use crate::ui::{
    components::{Button, Drawer, ReportTable},
    state::{drafts::Drafts, library::Library, models::Models, notices::Notices, stage::Stage},
};

#[component]
pub fn Pin() -> impl IntoView {
    let (stage, library, notices) =
        (expect_context::<Stage>(), expect_context::<Library>(), expect_context::<Notices>());
    let (models, pinned_link) = (expect_context::<Models>(), RwSignal::from(expect_context::<Drafts>().text("pin")));
    let pinned = RwSignal::new(None::<Scenario>);
    follow(
        move || pinned_link.get(),
        async move |link, _| {
            pinned.set(None);
            if !link.is_empty() {
                notices.report(open(library, &link).await.map(|scenario| pinned.set(Some(scenario))));
            }
        },
    );
    let link = Signal::derive(move || library.play_link(&stage.scenario.get()));
    let pin = move || notices.report(link.get().map(|link| pinned_link.set(link.to_string())));
    let table = move || {
        let scenario = pinned.get()?;
        let case = Arc::new(Case::new(scenario.template.clone()));
        let then = Outlook::of(scenario, case, &|meeting, settings| models.recall(meeting, settings));
        Some(view! { <ReportTable table=comparison::table(&then, &stage.outlook.get()) /> })
    };
    view! {
        <div class="stack pin">
            <h2>{t!("pin.title")}</h2>
            <p class="note">{t!("pin.hint")}</p>
            <div class="row" data-focus="pin">
                <Button on_press=pin>{t!("pin.pin")}</Button>
                <Show when=move || !pinned_link.read().is_empty()>
                    <Button on_press=move || _ = pinned.get().map(|scenario| stage.act(Action::Replace(scenario)))>{t!("pin.restore")}</Button>
                    <Button kind="quiet" on_press=move || pinned_link.set(String::new())>{t!("pin.unpin")}</Button>
                </Show>
            </div>
            {table}
            <Drawer summary=t!("focus.title")><FocusLink link /></Drawer>
        </div>
    }
}

async fn open(library: Library, link: &str) -> Result<Scenario, String> {
    let fragment = Fragment::parse(link)?;
    Ok(play_link::read(&fragment, library.linked(&fragment).await?).0)
}
