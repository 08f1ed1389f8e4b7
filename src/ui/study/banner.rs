//! Shows on every view that a run is spending.

use hidden_profile_core::{
    app::runs::{limits::cap_in_words, phase::Phase},
    report::study::answered,
    t,
};
use leptos::prelude::*;

use super::progress::ticker;
use crate::ui::{
    components::Button,
    state::{
        navigation::Navigation,
        runs::{self, RunDesk},
    },
};

#[component]
pub fn RunBanner() -> impl IntoView {
    let (desk, navigation, tick) = (expect_context::<RunDesk>(), expect_context::<Navigation>(), ticker());
    let id = move || desk.current.get().map(|(id, _)| id);
    let state = move || match desk.current.get()?.1 {
        Phase::Pausing => Some(t!("run.pausing")),
        Phase::Offline(_) => Some(t!("run.offline")),
        _ if desk.runs().current()?.is_local => Some(t!("run.going-here")),
        _ => Some(t!("run.spending-now")),
    };
    let figures = move || {
        tick.track();
        let session = desk.runs().current()?.session?;
        let (ledger, model) = (session.ledger.borrow(), session.client.endpoint.model.clone());
        let cap = (!session.client.is_local()).then(|| cap_in_words(ledger.committed(), &session.limits.get()));
        Some([model, answered(ledger.results().tally())].into_iter().chain(cap).collect::<Vec<_>>().join(" · "))
    };
    view! {
        <Show when=move || desk.elsewhere.get().is_some_and(|id| Some(id) != desk.in_view.get())>
            <section class="run-banner" aria-label=t!("run.running-elsewhere")>
                <p><strong class="spinner">{t!("run.spending-elsewhere")}</strong></p>
            </section>
        </Show>
        <Show when=move || desk.may_spend() && id() != desk.in_view.get()>
            <section class="run-banner" aria-label=t!("run.spending-now")>
                <p><strong class="spinner">{state}</strong>" "<span class="note">{figures}</span></p>
                <a href=move || id().map(|id| navigation.in_language(runs::link(&id)).to_string())>{t!("run.show")}</a>
                <Button on_press=move || desk.runs().pause()>{t!("run.pause")}</Button>
            </section>
        </Show>
    }
}
