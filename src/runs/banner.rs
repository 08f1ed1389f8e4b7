//! Shows on every view that a run is spending.

use app::{
    runs::{RunPhase, cap_in_words},
    studies::answered,
    t,
};
use leptos::prelude::*;

use super::{
    progress::ticker,
    tab_runs::{self, TabRuns},
};
use crate::{components::Button, shared::Navigation};

#[component]
pub fn RunBanner() -> impl IntoView {
    let tab_runs = expect_context::<TabRuns>();
    let navigation = expect_context::<Navigation>();
    let tick = ticker();
    let id = move || tab_runs.current.get().map(|current| current.id);
    let state = move || match tab_runs.current.get()?.phase {
        RunPhase::Pausing => Some(t!("run.pausing")),
        RunPhase::Offline(_) => Some(t!("run.offline")),
        _ if tab_runs.runs().current()?.is_local => Some(t!("run.going-here")),
        _ => Some(t!("run.spending-now")),
    };
    let figures = move || {
        tick.track();
        let session = tab_runs.runs().current()?.session?;
        let run_state = session.run_state.borrow();
        let model = session.client.endpoint.model.clone();
        let mut parts = vec![model, answered(run_state.results().tally())];
        if !session.client.is_local() {
            parts.push(cap_in_words(run_state.committed(), &session.limits.get()));
        }
        Some(parts.join(" · "))
    };
    view! {
        <Show when=move || tab_runs.elsewhere.get().is_some_and(|id| Some(id) != tab_runs.in_view.get())>
            <section class="run-banner" aria-label=t!("run.running-elsewhere")>
                <p><strong class="spinner">{t!("run.spending-elsewhere")}</strong></p>
            </section>
        </Show>
        <Show when=move || tab_runs.may_spend() && id() != tab_runs.in_view.get()>
            <section class="run-banner" aria-label=t!("run.spending-now")>
                <p><strong class="spinner">{state}</strong>" "<span class="note">{figures}</span></p>
                <a href=move || id().map(|id| navigation.in_language(tab_runs::link(&id)).to_string())>{t!("run.show")}</a>
                <Button on_press=move || tab_runs.runs().pause()>{t!("run.pause")}</Button>
            </section>
        </Show>
    }
}
