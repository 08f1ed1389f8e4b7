//! Keeps one scenario, to set beside the next. It is kept as its link, so it outlasts a reload.

use std::sync::Arc;

use app::{
    play::{BoardResult, comparison, play_link},
    shared::links::fragment::Fragment,
    t,
};
use engine::{Action, Case, Scenario};
use leptos::prelude::*;

use super::following::follow;
use crate::{
    components::{Button, ReportTable},
    models::connected::Models,
    play::open_board::OpenBoard,
    shared::{Drafts, Notices},
    templates::AllTemplates,
};

#[component]
pub fn Pin() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let all_templates = expect_context::<AllTemplates>();
    let notices = expect_context::<Notices>();
    let models = expect_context::<Models>();
    let pinned_link = RwSignal::from(expect_context::<Drafts>().text("pin"));
    let pinned = RwSignal::new(None::<Scenario>);
    follow(
        move || pinned_link.get(),
        async move |link, _| {
            pinned.set(None);
            if !link.is_empty() {
                notices.report(open(all_templates, &link).await.map(|scenario| pinned.set(Some(scenario))));
            }
        },
    );
    let link = Signal::derive(move || all_templates.play_link(&open_board.scenario.get()));
    let pin = move || notices.report(link.get().map(|link| pinned_link.set(link.to_string())));
    let table = move || {
        let scenario = pinned.get()?;
        let case = Arc::new(Case::new(scenario.template.clone()));
        let then = BoardResult::of(scenario, case, &|meeting, settings| models.decider_input(meeting, settings));
        Some(view! { <ReportTable table=comparison::table(&then, &open_board.board_result.get()) /> })
    };
    view! {
        <div class="stack pin">
            <h2>{t!("pin.title")}</h2>
            <p class="note">{t!("pin.hint")}</p>
            <div class="row" data-focus="pin">
                <Button on_press=pin>{t!("pin.pin")}</Button>
                <Show when=move || !pinned_link.read().is_empty()>
                    <Button on_press=move || _ = pinned.get().map(|scenario| open_board.act(Action::Replace(scenario)))>{t!("pin.restore")}</Button>
                    <Button kind="quiet" on_press=move || pinned_link.set(String::new())>{t!("pin.unpin")}</Button>
                </Show>
            </div>
            {table}
        </div>
    }
}

async fn open(all_templates: AllTemplates, link: &str) -> Result<Scenario, String> {
    let fragment = Fragment::parse(link)?;
    Ok(play_link::read(&fragment, all_templates.linked(&fragment).await?).0)
}
