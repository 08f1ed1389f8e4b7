//! The one question, "How will answers reach you?", and whatever the chosen way needs.

use app::{
    classes::{FORM_WORD, FormLink, Way},
    shared::text::Named,
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::{
    live::{LiveClass, LiveSetup},
    open_class::OpenClass,
};
use crate::components::TextField;

#[component]
pub fn WayChooser() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let live_class = expect_context::<LiveClass>();
    let tile = move |&way: &Way| {
        let choose = move |_| {
            if way != Way::Live {
                live_class.stop(open_class);
            }
            open_class.change_settings(|settings| settings.way = way);
        };
        view! {
            <button type="button" aria-pressed=move || (open_class.way.get() == way).to_string() on:click=choose>
                <span class="strong">{way.name()}</span><span class="detail">{way.hint()}</span>
            </button>
        }
    };
    view! {
        <section class="panel" aria-label=t!("way.question")>
            <h2>{t!("way.question")}</h2>
            <div class="answers ways">{Way::ALL.iter().map(tile).collect_view()}</div>
            {move || match open_class.way.get() {
                Way::Hands | Way::Chat => ().into_any(),
                Way::Form => view! { <FormSetup /> }.into_any(),
                Way::Live => view! { <LiveSetup /> }.into_any(),
            }}
        </section>
    }
}

#[component]
fn FormSetup() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let link = Signal::derive(move || open_class.header.read().settings.form.clone());
    let commit = move |typed: String| {
        if !typed.trim().is_empty() {
            FormLink::read(&typed)?;
        }
        open_class.change_settings(|settings| settings.form = typed.trim().to_owned());
        Ok(())
    };
    let host = move || Some(t!("form.ready", host = open_class.header.read().settings.form_link()?.host));
    view! {
        <p>{t!("form.how", word = FORM_WORD)}</p>
        <TextField label=t!("form.link") placeholder=["https://…?entry.123=", FORM_WORD].concat() value=link commit />
        <p class="note good" role="status">{host}</p>
    }
}
