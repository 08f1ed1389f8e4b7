//! What has come back, the ways for more to come, and the way on to the reveal.

mod claims;
mod codes;
mod details;
mod grid;

use app::{
    classes::{Way, round_csv},
    t,
    templates::template_file::slug,
};
use leptos::prelude::*;

use super::{hands::HandCounters, live::LiveStatus, open_class::OpenClass};
use crate::{browser::files, components::Button};
use claims::Claims;
use codes::Codes;
use grid::Grid;

#[component]
pub fn Results() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let download = move || {
        let round = open_class.round.get();
        let name = slug(&open_class.header.read().name);
        files::download(
            &format!("{name}-round-{}.csv", round + 1),
            &round_csv::write(&open_class.shown.get().exercise.template, round, &open_class.class.read().tally(round)),
        );
    };
    let has_hands = Memo::new(move |_| !open_class.class.read().round_results[open_class.round.get()].hands.is_empty());
    let shows_hands = Memo::new(move |_| has_hands.get() || open_class.way.get() == Way::Hands);
    let counts_hands =
        move || has_hands.get() && !open_class.class.read().tally(open_class.round.get()).hands.is_empty();
    let progress = move || if counts_hands() { t!("way.hands") } else { open_class.turnout.read().returned() };
    view! {
        <section class="panel" aria-label=t!("results.title")>
            <h2 class="unseen">{t!("results.title")}</h2>
            <div class="row spread">
                <div>
                    <p class="big strong" role="status" aria-label=t!("progress.title")>{progress}</p>
                    <LiveStatus />
                </div>
                <div class="row">
                    <Codes />
                    <Button submits=true on_press=download>{t!("common.download-csv")}</Button>
                    <Button kind="primary" submits=true on_press=move || open_class.reveal(open_class.round.get())>{t!("debrief.start")}</Button>
                </div>
            </div>
            <Claims />
            {move || shows_hands.get().then(|| view! { <div class="scroller"><HandCounters round=open_class.round.get() /></div> })}
            <p class="note">{move || if shows_hands.get() { t!("results.hands-hint") } else { t!("results.hint") }}</p>
            <Grid />
        </section>
    }
}
