//! What was read as speech, and a way to leave out a speaker or a message, or to bring back what the reader left out.

use app::{
    shared::text::Named,
    t,
    transcripts::{Omission, check::CheckEvent, log::Aside},
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open::OpenCheck;
use crate::components::{Button, Checkbox, Drawer, Pager, Paging};

const MESSAGES_AT_A_TIME: usize = 20;
/// The speakers past these can be left out message by message.
const SPEAKERS_LISTED: usize = 40;

#[component]
pub fn Speech(is_changing: RwSignal<bool>) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let has_choices = move || open.findings.get().is_some_and(|findings| findings.matched.log.has_choices);
    view! {
        <div class="row">
            <p role="status" aria-label=t!("check.reading")>{move || open.findings.get().map(|findings| findings.what_was_read())}</p>
            <Show when=move || has_choices() && !is_changing.get()>
                <Button kind="quiet" on_press=move || is_changing.set(true)>{t!("log.change")}</Button>
            </Show>
        </div>
        <Drawer summary=t!("check.choose-speech")><Choices /></Drawer>
    }
}

struct ListedMessage {
    position: usize,
    omission: Omission,
    aside: Option<Aside>,
    speaker: String,
    text: String,
}

#[component]
fn Choices() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let matched = move || open.findings.get().map(|findings| findings.matched.clone());
    let paging = Paging::new(MESSAGES_AT_A_TIME, move || matched().map_or(0, |matched| matched.log.entries.len()));
    let speakers = move || {
        matched()
            .iter()
            .flat_map(|matched| matched.speakers())
            .take(SPEAKERS_LISTED)
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let messages = move || {
        let Some(matched) = matched() else { return Vec::new() };
        let row = |position: usize| {
            let entry = matched.log.entries.get(position)?;
            let message = &entry.message;
            Some(ListedMessage {
                position,
                omission: Omission::of(message),
                aside: entry.aside,
                speaker: message.speaker.clone(),
                text: excerpt(&message.text, 200),
            })
        };
        paging.range().filter_map(row).collect()
    };
    let speaker = |name: String| view! { <Tick omission=Omission::Speaker(name.clone())>{name}</Tick> };
    let message = move |ListedMessage { omission, aside, speaker, text, .. }| {
        let own = Omission::Speaker(speaker.clone());
        view! {
            <li class:left-out=move || open.check.read().omissions.contains(&own)>
                <Tick omission is_aside=aside.is_some()>
                    <span>{aside.map(|aside| view! { <i class="note">{aside.name()}" · "</i> })}<b>{speaker}</b>": "{text}</span>
                </Tick>
            </li>
        }
    };
    view! {
        <p class="note">{t!("check.speech-hint")}</p>
        <fieldset>
            <legend>{t!("check.speakers")}</legend>
            <div class="row"><For each=speakers key=String::clone children=speaker /></div>
        </fieldset>
        <ul class="ruled speech" aria-label=t!("check.messages")>
            <For each=messages key=|listed| (listed.position, listed.omission.clone(), listed.aside.is_some()) children=message />
        </ul>
        <Pager paging />
    }
}

#[component]
fn Tick(omission: Omission, #[prop(optional)] is_aside: bool, children: Children) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let omission = StoredValue::new(omission);
    let counts = move || {
        let check = open.check.read();
        let omission = omission.read_value();
        !check.omissions.contains(&omission) && (!is_aside || check.brought_back.contains(&omission))
    };
    let toggle = move |counts: bool| {
        if is_aside {
            open.send(CheckEvent::BringBack(omission.get_value(), counts));
        }
        if counts || !is_aside {
            open.send(CheckEvent::Omit(omission.get_value(), !counts));
        }
    };
    view! { <Checkbox value=Signal::derive(counts) on_toggle=toggle>{children()}</Checkbox> }
}
