//! The small model's probabilities beside the simulated ones, its prompt, and the way to run it here.

use hidden_profile_core::{
    app::recorded::{self, opinion::Opinion},
    engine::memory::TagMode,
    formats::fragment::{Fragment, View},
    llm::scoring::{Unscored, is_english},
    report::points,
    t,
    text::{excerpt, number::percent},
};
use leptos::prelude::*;

use super::asked::Asked;
use crate::{
    browser::page,
    ui::{
        asking::LocalOffer,
        components::{Button, Checkbox, Drawer, Refusal, css_share},
        play::wording::tone_of,
        state::{navigation::Navigation, notices::Notices, reader::Reader, stage::Stage},
    },
};

#[component]
pub fn Details() -> impl IntoView {
    let (reader, navigation) = (expect_context::<Reader>(), expect_context::<Navigation>());
    let Asked { question, opinion } = expect_context();
    // Once it runs, the board should stay in sight beside its answer.
    page::reveal_soon(if reader.is_ready.get_untracked() { ".small-model table" } else { ".small-model" }.to_owned());
    // Said before the download, and not only after it.
    let is_foreign = move || question.read().as_ref().is_some_and(|own| !is_english(&own.call.prompt));
    let refusal = move || match opinion.get() {
        Opinion::Refused(why) => Some(why.to_string()),
        _ => is_foreign().then(|| Unscored::NotEnglish.to_string()),
    };
    let note = move || match opinion.get() {
        Opinion::Live { unread, .. } if !unread.is_empty() => {
            Some(view! { <p class="warning">{t!("small.unread", pieces = excerpt(&unread.join(" "), 80))}</p> })
        }
        _ => None,
    };
    let has_column = move || opinion.read().answer().is_some() || *opinion.read() == Opinion::Reading;
    let study = move || navigation.in_language(Fragment::new(View::Study).with("show", "recorded")).to_string();
    view! {
        <Show when=has_column><Beside /></Show>
        <Refusal text=Signal::derive(refusal) />
        {note}
        <Show when=move || reader.is_ready.get()>
            <div class="row">
                <Checkbox value=reader.follows on_toggle=move |is_on: bool| reader.follows.set(is_on)>{t!("small.follow")}</Checkbox>
                <Show when=move || !reader.follows.get()>
                    <Button on_press=move || reader.asks_once.set(true)>{t!("small.ask")}</Button>
                </Show>
            </div>
        </Show>
        <Show when=move || question.read().is_some()><Drawer summary=t!("small.prompt")><Prompt /></Drawer></Show>
        <p class="note">{t!("small.one-board")}" "<a href=study>{t!("small.see-study")}</a></p>
        <LocalOffer />
    }
}

#[component]
fn Beside() -> impl IntoView {
    let (stage, Asked { opinion, .. }) = (expect_context::<Stage>(), expect_context());
    let rows = move || {
        let (outlook, opinion) = (stage.outlook.get(), opinion.read());
        let row = |(option, name): (usize, &String)| {
            let tone = tone_of(option, &outlook.case);
            let cell = |chances: Option<&Vec<f64>>| {
                let chance = chances.map(|chances| chances[option]);
                view! {
                    <td>
                        <div class="chance">
                            <span class="meter"><span class=tone style:width=css_share(chance.unwrap_or(0.0))></span></span>
                            <b>{chance.map_or_else(|| points(None), percent)}</b>
                        </div>
                    </td>
                }
            };
            let mark = (option == outlook.case.template.correct).then_some("✓");
            view! {
                <tr>
                    <th scope="row">{name.clone()}" "<b class=tone>{mark}</b></th>
                    {cell(outlook.judgement.as_ref().map(|judgement| &judgement.probabilities))}
                    {cell(opinion.answer().map(|answer| &answer.probabilities))}
                </tr>
            }
        };
        outlook.names.iter().enumerate().map(row).collect_view()
    };
    let reader = expect_context::<Reader>();
    let source = move || match *opinion.read() {
        Opinion::Recorded { .. } => t!("small.recorded-column", model = recorded::MODEL),
        _ => t!("small.live-column", model = reader.status.read().manifest.as_ref().map_or("", |own| &own.name)),
    };
    view! {
        <table aria-label=t!("small.table") aria-busy=move || (*opinion.read() == Opinion::Reading).to_string()>
            <thead>
                <tr>
                    <th scope="col">{t!("editor.option")}</th>
                    <th scope="col">{t!("decision.simulated")}</th>
                    <th scope="col">{source}</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
}

#[component]
fn Prompt() -> impl IntoView {
    let (stage, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    let Asked { question, opinion } = expect_context();
    let text = move || {
        let question = match *opinion.read() {
            Opinion::Recorded { without_tags: true, .. } => recorded::question(&stage.outlook.read(), TagMode::Hidden),
            _ => question.get(),
        };
        question.map(|question| question.call.prompt).unwrap_or_default()
    };
    view! {
        <pre tabindex="0">{text}</pre>
        <div class="row"><Button on_press=move || notices.copy(text())>{t!("ask.copy-prompt")}</Button></div>
    }
}
