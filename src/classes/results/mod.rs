//! What has come back, the three ways for more to come, and the way on to the reveal.

mod claims;
mod codes;
mod details;
mod grid;

use app::{classes::round_csv, t, templates::template_file::slug};
use leptos::prelude::*;

use super::{
    live::LiveStatus,
    open_class::{OpenClass, Screen},
};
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
            &round_csv::write(&open_class.shown.get().exercise.template, round, &open_class.results.get()),
        );
    };
    view! {
        <section class="panel" aria-label=t!("results.title")>
            <h2 class="unseen">{t!("results.title")}</h2>
            <div class="row spread">
                <div>
                    <p class="big strong" role="status" aria-label=t!("progress.title")>{move || open_class.turnout.read().returned()}</p>
                    <LiveStatus />
                </div>
                <div class="row">
                    <Codes />
                    <Button on_press=download>{t!("common.download-csv")}</Button>
                    <Button kind="primary" on_press=move || open_class.screen.set(Some(Screen::Slide(0)))>{t!("debrief.start")}</Button>
                </div>
            </div>
            <Claims />
            <p class="note">{t!("results.hint")}</p>
            <Grid />
        </section>
    }
}
