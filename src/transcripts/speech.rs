//! What was read as speech, and a way to leave out a speaker or a message.

use app::{
    t,
    transcripts::{Omission, check::CheckEvent},
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open::OpenCheck;
use crate::components::{Checkbox, Drawer, Pager, Paging};

const MESSAGES_AT_A_TIME: usize = 20;
/// The speakers past these can be left out message by message.
const SPEAKERS_LISTED: usize = 40;

#[component]
pub fn Speech() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    view! {
        <p role="status" aria-label=t!("check.reading")>{move || open.findings.get().map(|findings| findings.what_was_read())}</p>
        <Drawer summary=t!("check.choose-speech")><Choices /></Drawer>
    }
}

struct ListedMessage {
    position: usize,
    omission: Omission,
    speaker: String,
    text: String,
}

#[component]
fn Choices() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let matched = move || open.findings.get().map(|findings| findings.matched.clone());
    let paging = Paging::new(MESSAGES_AT_A_TIME, move || matched().map_or(0, |matched| matched.log.messages.len()));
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
            let message = matched.log.messages.get(position)?;
            Some(ListedMessage {
                position,
                omission: Omission::of(message),
                speaker: message.speaker.clone(),
                text: excerpt(&message.text, 200),
            })
        };
        paging.range().filter_map(row).collect()
    };
    let speaker = |name: String| view! { <Tick omission=Omission::Speaker(name.clone())>{name}</Tick> };
    let message = move |ListedMessage { omission, speaker, text, .. }| {
        let own = Omission::Speaker(speaker.clone());
        view! {
            <li class:left-out=move || open.check.read().omissions.contains(&own)>
                <Tick omission><span><b>{speaker}</b>": "{text}</span></Tick>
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
            <For each=messages key=|listed| (listed.position, listed.omission.clone()) children=message />
        </ul>
        <Pager paging />
    }
}

#[component]
fn Tick(omission: Omission, children: Children) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let omission = StoredValue::new(omission);
    view! {
        <Checkbox
            value=Signal::derive(move || !open.check.read().omissions.contains(&omission.read_value()))
            on_toggle=move |counts: bool| open.send(CheckEvent::Omit(omission.get_value(), !counts))
        >
            {children()}
        </Checkbox>
    }
}
