//! The question, which is the tab's title too, with the ways to another one.

use std::sync::Arc;

use app::{shared::links::fragment::PagePart, t};
use engine::Template;
use leptos::prelude::*;

use super::{editor::EditToggle, open_board::OpenBoard};
use crate::{browser::page, templates::TemplatePicker};

#[component]
pub fn Heading() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let question = Memo::new(move |_| {
        let title = open_board.template().title.clone();
        if title.trim().is_empty() { t!("intro.title") } else { title }
    });
    Effect::new(move || page::document().set_title(&[question.get(), t!("app.name")].join(" · ")));
    let open = move |template: Arc<Template>| open_board.open_template(template);
    view! {
        <Show when=move || open_board.shows(PagePart::Intro)><p class="kicker">{t!("intro.title")}</p></Show>
        <div class="heading">
            <h1 tabindex="-1">{question}</h1>
            <Show when=move || open_board.shows(PagePart::Picker)>
                <div class="button icon picker">
                    <span aria-hidden="true">{t!("picker.other")}</span>
                    <TemplatePicker kind="bare" current=Signal::derive(move || open_board.template()) on_choose=open />
                </div>
            </Show>
            <Show when=move || open_board.shows(PagePart::Editor)><EditToggle /></Show>
        </div>
    }
}
