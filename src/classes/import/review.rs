//! An imported exercise as it was read. Whatever is still open is marked.

use app::{
    classes::drafts::{Draft, ImportStep, OpenQuestion},
    t,
};
use leptos::prelude::*;

use super::{
    drafting::{Drafting, listed},
    facts::FactRows,
    frame::{Footer, Notes},
    roles::Roles,
};
use crate::{
    browser::page,
    components::{Button, Select, TextField},
};

#[component]
pub fn Review(own: Drafting) -> impl IntoView {
    let text = move |label: String, multiline: bool, get: fn(&Draft) -> String, set: fn(&mut Draft, String)| {
        view! { <TextField label multiline value=Signal::derive(move || own.get(get)) commit=move |text| { own.change(|draft| set(draft, text)); Ok(()) } /> }
    };
    let set_options = move |typed: String| {
        let names = typed.lines().map(str::trim).filter(|name| !name.is_empty());
        own.change(|draft| draft.set_options(names.map(str::to_owned).collect()));
        Ok(())
    };
    let status = move || {
        Some(own.questions.read().len())
            .filter(|&count| count > 0)
            .map(|count| t!("exercise.open-questions", count = count))
    };
    let go_on = move || match status() {
        None => own.go_to(ImportStep::Sheets),
        Some(_) => page::focus_soon("dialog .asked :is(input, select, textarea, button)".to_owned()),
    };
    let deal = move || {
        let mut dealt = own.get(Draft::clone);
        match dealt.deal_classically() {
            Ok(()) => own.take_away(|draft| *draft = dealt, t!("exercise.dealt")),
            Err(problem) => own.problem.set(Some(problem)),
        }
    };
    let has_places = own.import.read_untracked().as_ref().is_some_and(|import| import.has_places());
    view! {
            <div class="stack draft-rows">
                <Notes notes=Signal::derive(move || own.import.read().as_ref().filter(|_| !has_places).map(|import| import.notes.clone()).unwrap_or_default()) />
    <div class="pair">
                    <div class="stack">
                        <div class:asked=move || own.asks(OpenQuestion::Task)>
                            {text(t!("exercise.task"), false, |draft| draft.task.clone(), |draft, text| draft.task = text)}
                        </div>
                        {text(t!("editor.title"), false, |draft| draft.title.clone(), |draft, text| draft.title = text)}
                        {text(t!("exercise.story"), true, |draft| draft.story.clone(), |draft, text| draft.story = text)}
                    </div>
                    <div class="stack">
                        <div class:asked=move || own.asks(OpenQuestion::Options)>
                            <TextField multiline=true waits=true label=t!("exercise.options") value=Signal::derive(move || own.get(|draft| draft.options.join("\n"))) commit=set_options />
                        </div>
                        <div class:asked=move || own.asks(OpenQuestion::Answer)>
                            <Select
                                label=t!("exercise.answer")
                                options=own.options
                                value=Signal::derive(move || own.get(|draft| listed(draft, &draft.correct)))
                                on_choose=move |name| own.change(|draft| draft.correct = name)
                            />
                        </div>
                    </div>
                </div>
                <Roles own />
                                <p class="note">{t!("exercise.leans-optional")}</p>
                <FactRows own />
            </div>
            <Footer own back=has_places.then_some(ImportStep::Places) status=Signal::derive(status)>
                <Button kind="quiet" on_press=deal>{t!("exercise.deal")}</Button>
                <Button kind="primary" on_press=go_on>{t!("exercise.show-sheets")}</Button>
            </Footer>
        }
}
