//! The scripted discussion, and the funnel that shows where evidence is lost.

use super::{board::place_name, settings};
use crate::{
    engine::{funnel::Funnel, layout::Place, trial::Case},
    formats::fragment::{Fragment, Part, View},
    report::{Table, funnel},
    ui::{
        later::on_demand,
        prelude::*,
        state::stage::{Now, Stage},
        widgets::document,
    },
};

pub fn view(stage: &'static Stage) -> AnyView {
    let table = move |make: fn(&Funnel, &Case) -> Table| {
        live(move || {
            let now = stage.settled.get();
            document::table(&make(&Funnel::scripted(&now.meeting(), now.memory()), &now.case), None)
        })
    };
    let with_model = |stage: &'static Stage| {
        let own = link(
            "",
            t!("transcript.invitation"),
            app().navigation.in_language(Fragment::new(View::Transcript)).to_string(),
        );
        all(vec![
            details(words(t!("live.open")), move || on_demand(move |later| (later.live_discussion)(stage))),
            paragraph("note", own),
        ])
    };
    group(
        "panel discussion",
        vec![
            heading(t!("funnel.title")),
            note(t!("funnel.note")),
            when(|| settings::has_disclosure_by_funnel(stage), || stage.part(Part::Disclosure, settings::disclosure)),
            table(funnel::stages),
            details(words(t!("funnel.each")), move || table(funnel::facts)),
            details(words(t!("discussion.scripted")), move || live(|| script(&stage.settled.get()))),
            stage.part(Part::Model, with_model),
        ],
    )
}

pub(super) fn speech(agent: usize, text: String) -> AnyView {
    all(vec![span("strong", place_name(Place::Agent(agent)) + ": "), words(text)])
}

fn script(now: &Now) -> AnyView {
    let discussion = now.meeting().discussion;
    let turn = |&agent: &usize| {
        let said: Vec<&str> =
            discussion.said_by(agent).into_iter().map(|fact| now.case.template.facts[fact].text.as_str()).collect();
        speech(agent, if said.is_empty() { t!("discussion.silent") } else { said.join(" ") })
    };
    list("messages", now.draws.speakers.iter().map(turn).collect())
}
