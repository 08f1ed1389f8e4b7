//! Where evidence is lost, and the discussion in words.

use app::{
    shared::{
        links::fragment::{Fragment, PagePart, View},
        report::{Table, funnel},
    },
    t,
};
use engine::{Case, Funnel, Place};
use leptos::prelude::*;

use crate::{
    components::{Drawer, OnDemand, ReportTable},
    play::{model::load_live_discussion, open_board::OpenBoard},
    shared::Navigation,
};

#[component]
pub fn Losses() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let navigation = expect_context::<Navigation>();
    let table = move |make: fn(&Funnel, &Case) -> Table| {
        move || {
            let board_result = open_board.board_result.get();
            view! { <ReportTable table=make(&Funnel::scripted(&board_result.meeting(), board_result.memory()), &board_result.case) /> }
        }
    };
    let lookup = move || {
        let board_result = open_board.board_result.get();
        let turn = |&agent: &usize| {
            let said: Vec<&str> = board_result
                .discussion
                .said_by(agent)
                .into_iter()
                .map(|fact| board_result.case.template.facts[fact].text.as_str())
                .collect();
            let words = if said.is_empty() { t!("discussion.silent") } else { said.join(" ") };
            view! { <li><span class="strong">{open_board.name_of(Place::Agent(agent))}": "</span>{words}</li> }
        };
        board_result.draws.speakers.iter().map(turn).collect_view()
    };
    view! {
        <div class="stack discussion">
            <h2>{t!("funnel.title")}</h2>
            <p class="note">{t!("funnel.note")}</p>
            {table(funnel::stages)}
            <Drawer summary=t!("funnel.each")>{table(|funnel, case| funnel::facts(funnel, case, &[]))}</Drawer>
            <Drawer summary=t!("discussion.scripted")><ul class="messages">{lookup}</ul></Drawer>
            <Show when=move || open_board.shows(PagePart::Model)>
                <Drawer summary=t!("live.open")><OnDemand load=load_live_discussion /></Drawer>
                <p class="note">
                    <a href=navigation.in_language(Fragment::new(View::Transcript)).to_string()>{t!("transcript.invitation")}</a>
                </p>
            </Show>
        </div>
    }
}
