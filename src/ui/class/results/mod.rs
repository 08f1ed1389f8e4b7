//! What has come back, the three ways for more to come, and the way on to the reveal.

mod claims;
mod codes;
mod details;
mod grid;

use hidden_profile_core::{
    formats::{round_csv, template_file::slug},
    t,
};
use leptos::prelude::*;

use super::{
    live::LiveStatus,
    room::{Room, Screen},
};
use crate::{browser::files, ui::components::Button};

#[component]
pub fn Results() -> impl IntoView {
    let room = expect_context::<Room>();
    let download = move || {
        let (round, name) = (room.round.get(), slug(&room.header.read().name));
        files::download(
            &format!("{name}-round-{}.csv", round + 1),
            &round_csv::write(&room.shown.get().exercise.template, round, &room.results.get()),
        );
    };
    view! {
        <section class="panel" aria-label=t!("results.title")>
            <h2 class="unseen">{t!("results.title")}</h2>
            <div class="row spread">
                <div>
                    <p class="big strong" role="status" aria-label=t!("progress.title")>{move || room.turnout.read().returned()}</p>
                    <LiveStatus />
                </div>
                <div class="row">
                    <codes::Codes />
                    <Button on_press=download>{t!("common.download-csv")}</Button>
                    <Button kind="primary" on_press=move || room.screen.set(Some(Screen::Slide(0)))>{t!("debrief.start")}</Button>
                </div>
            </div>
            <claims::Claims />
            <p class="note">{t!("results.hint")}</p>
            <grid::Grid />
        </section>
    }
}
