//! The small model's probabilities beside the simulated ones, its prompt, and the way to run it here.

use app::play::role_of;
use app::{
    recorded::{self, Opinion},
    shared::{
        links::fragment::{Fragment, View},
        report::figures::points,
        text::{Sentence, number::percent},
    },
    t,
};
use engine::Choice;
use engine::memory::TagMode;
use leptos::prelude::*;
use llm::{
    scoring::{Unscored, language::is_english},
    shorten::excerpt,
};

use super::asked::Asked;
use crate::{
    browser::page,
    components::{Button, Checkbox, Drawer, Refusal, css_share},
    local_model::{LocalOffer, TabModel},
    play::open_board::OpenBoard,
    shared::{Navigation, Notices},
};

#[component]
pub fn Details() -> impl IntoView {
    let tab_model = expect_context::<TabModel>();
    let navigation = expect_context::<Navigation>();
    let Asked { question, opinion } = expect_context();
    // Once it runs, the board should stay in sight beside its answer.
    page::reveal_soon(
        if tab_model.is_ready.get_untracked() { ".small-model table" } else { ".small-model" }.to_owned(),
    );
    // Said before the download, and not only after it.
    let is_foreign = move || question.read().as_ref().is_some_and(|own| !is_english(&own.call.prompt));
    let refusal = move || match opinion.get() {
        Opinion::Refused(why) => Some(why.sentence()),
        _ => is_foreign().then(|| Unscored::NotEnglish.sentence()),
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
        <Show when=move || tab_model.is_ready.get()>
            <div class="row">
                <Checkbox value=tab_model.follows on_toggle=move |is_on: bool| tab_model.follows.set(is_on)>{t!("small.follow")}</Checkbox>
                <Show when=move || !tab_model.follows.get()>
                    <Button on_press=move || tab_model.asks_once.set(true)>{t!("small.ask")}</Button>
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
    let open_board = expect_context::<OpenBoard>();
    let Asked { opinion, .. } = expect_context();
    let rows = move || {
        let board_result = open_board.board_result.get();
        let opinion = opinion.read();
        let row = |(option, name): (usize, &String)| {
            let tone = role_of(option, &board_result.case).id();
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
            let mark = (option == board_result.case.template.correct).then_some("✓");
            view! {
                <tr>
                    <th scope="row">{name.clone()}" "<b class=tone>{mark}</b></th>
                    {cell(board_result.judgement.as_ref().map(|judgement| &judgement.probabilities))}
                    {cell(opinion.answer().map(|answer| &answer.probabilities))}
                </tr>
            }
        };
        board_result.names.iter().enumerate().map(row).collect_view()
    };
    let tab_model = expect_context::<TabModel>();
    let source = move || match *opinion.read() {
        Opinion::Recorded { .. } => t!("small.recorded-column", model = recorded::MODEL),
        _ => t!("small.live-column", model = tab_model.status.read().manifest.as_ref().map_or("", |own| &own.name)),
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
    let open_board = expect_context::<OpenBoard>();
    let notices = expect_context::<Notices>();
    let Asked { question, opinion } = expect_context();
    let text = move || {
        let question = match *opinion.read() {
            Opinion::Recorded { without_tags: true, .. } => {
                recorded::question(&open_board.board_result.read(), TagMode::Hidden)
            }
            _ => question.get(),
        };
        question.map(|question| question.call.prompt).unwrap_or_default()
    };
    view! {
        <pre tabindex="0">{text}</pre>
        <div class="row"><Button on_press=move || notices.copy(text())>{t!("ask.copy-prompt")}</Button></div>
    }
}
