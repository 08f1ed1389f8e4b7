//! The door for engineers: the ways to test their own tasks, code and transcripts.

use app::{
    shared::{
        links::fragment::{Fragment, View},
        text::Named,
    },
    t,
};
use leptos::prelude::*;

use crate::shared::Navigation;

#[component]
pub fn AgentsView() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let study =
        |tab: &str| navigation.in_language(Fragment::new(View::Study).with("tags", "shown,hidden").with("show", tab));
    view! {
        <div class="page-head">
            <h1 tabindex="-1">{View::Agents.name()}</h1>
            <p>{t!("agents.intro")}</p>
        </div>
        <ul class="tiles doors">
            <Door link=navigation.link_to(View::Templates) name=View::Templates.name() hint=t!("agents.templates") />
            <Door link=study("audit") name=t!("tools.audit") hint=t!("agents.audit") />
            <Door link=study("memory") name=t!("tools.memory") hint=t!("agents.memory") />
            <Door link=navigation.link_to(View::Transcript) name=View::Transcript.name() hint=t!("agents.transcript") />
        </ul>
    }
}

#[component]
fn Door(link: Fragment, name: String, hint: String) -> impl IntoView {
    view! { <li><h2><a href=link.to_string()>{name}</a></h2><p>{hint}</p></li> }
}
