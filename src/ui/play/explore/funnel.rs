//! Where evidence is lost, and the discussion in words.

use hidden_profile_core::{
    engine::{funnel::Funnel, layout::Place, trial::Case},
    formats::fragment::{Fragment, Part, View},
    report::{Table, funnel},
    t,
};
use leptos::prelude::*;

use crate::ui::{
    components::{Drawer, OnDemand, ReportTable},
    play::{model::load_live_discussion, wording::place_name},
    state::{navigation::Navigation, stage::Stage},
};

#[component]
pub fn Losses() -> impl IntoView {
    let (stage, navigation) = (expect_context::<Stage>(), expect_context::<Navigation>());
    let table = move |make: fn(&Funnel, &Case) -> Table| {
        move || {
            let outlook = stage.outlook.get();
            view! { <ReportTable table=make(&Funnel::scripted(&outlook.meeting(), outlook.memory()), &outlook.case) /> }
        }
    };
    let script = move || {
        let outlook = stage.outlook.get();
        let turn = |&agent: &usize| {
            let said: Vec<&str> = outlook
                .discussion
                .said_by(agent)
                .into_iter()
                .map(|fact| outlook.case.template.facts[fact].text.as_str())
                .collect();
            let words = if said.is_empty() { t!("discussion.silent") } else { said.join(" ") };
            view! { <li><span class="strong">{place_name(Place::Agent(agent))}": "</span>{words}</li> }
        };
        outlook.draws.speakers.iter().map(turn).collect_view()
    };
    view! {
        <div class="stack discussion">
            <h2>{t!("funnel.title")}</h2>
            <p class="note">{t!("funnel.note")}</p>
            {table(funnel::stages)}
            <Drawer summary=t!("funnel.each")>{table(|funnel, case| funnel::facts(funnel, case, &[]))}</Drawer>
            <Drawer summary=t!("discussion.scripted")><ul class="messages">{script}</ul></Drawer>
            <Show when=move || stage.shows(Part::Model)>
                <Drawer summary=t!("live.open")><OnDemand load=load_live_discussion /></Drawer>
                <p class="note">
                    <a href=navigation.in_language(Fragment::new(View::Transcript)).to_string()>{t!("transcript.invitation")}</a>
                </p>
            </Show>
        </div>
    }
}
