//! Shows what was found in a file, and lets the user say what is what. Nothing counts until they confirm.

use app::{
    shared::{
        choosing::{Answer, Menu, Question},
        text::number::grouped,
    },
    t,
};
use leptos::prelude::*;

use super::{
    button::Button,
    choice::{Checkbox, Select},
    id::fresh_id,
    pager::{Pager, Paging},
    report::ReportTable,
};

const TICKS_AT_A_TIME: usize = 24;

/// The owner makes the question from `draft`, so that the preview follows each choice.
#[component]
pub fn Chooser(
    question: Signal<Question>,
    draft: RwSignal<Answer>,
    #[prop(into)] on_confirm: Callback<Answer>,
) -> impl IntoView {
    let prompt_id = fresh_id();
    let prompt = Memo::new(move |_| question.read().prompt.clone());
    let menu_ids = move || question.read().menus.iter().map(|menu| menu.id).collect::<Vec<_>>();
    let has_ticks = move || question.read().ticks.as_ref().is_some_and(|ticks| !ticks.items.is_empty());
    view! {
        <div class="stack chooser" role="group" aria-labelledby=prompt_id.clone()>
            <p id=prompt_id.clone() role="status">{prompt}</p>
            <div class="row chooser-menus">
                <For each=menu_ids key=|id| *id children=move |id| view! { <MenuField id question draft /> } />
            </div>
            <Show when=has_ticks><TickList question draft /></Show>
            <p class="note">{move || question.read().preview.name.clone()}</p>
            {move || view! { <ReportTable table=question.read().preview.clone() /> }}
            <div class="row">
                <Button kind="primary" on_press=move || on_confirm.run(question.get_untracked().confirmed())>{t!("chooser.confirm")}</Button>
            </div>
        </div>
    }
}

#[component]
fn MenuField(id: &'static str, question: Signal<Question>, draft: RwSignal<Answer>) -> impl IntoView {
    let menu: Memo<Option<Menu>> = Memo::new(move |_| question.read().menus.iter().find(|menu| menu.id == id).cloned());
    view! {
        <Select
            label=Signal::derive(move || menu.get().map(|menu| menu.label).unwrap_or_default())
            options=Signal::derive(move || menu.get().map(|menu| menu.options).unwrap_or_default())
            value=Signal::derive(move || menu.get().map(|menu| menu.chosen).unwrap_or_default())
            on_choose=move |option: String| draft.write().choose(id, &option)
        />
    }
}

#[component]
fn TickList(question: Signal<Question>, draft: RwSignal<Answer>) -> impl IntoView {
    let items = Memo::new(move |_| question.read().ticks.as_ref().map(|ticks| ticks.items.clone()).unwrap_or_default());
    let paging = Paging::new(TICKS_AT_A_TIME, move || items.read().len());
    let shown = move || {
        let range = paging.range();
        items
            .read()
            .get(range)
            .unwrap_or_default()
            .iter()
            .map(|item| (item.name.clone(), item.count))
            .collect::<Vec<_>>()
    };
    let tick = move |(name, count): (String, usize)| {
        let own = StoredValue::new(name.clone());
        let is_on = move || items.read().iter().any(|item| item.is_on && item.name == *own.read_value());
        view! {
            <Checkbox value=Signal::derive(is_on) on_toggle=move |is_on: bool| draft.write().set_tick(&own.read_value(), is_on)>
                <span>{name}" "<span class="note">"("{grouped(count)}")"</span></span>
            </Checkbox>
        }
    };
    view! {
        <fieldset>
            <legend>{move || question.read().ticks.as_ref().map(|ticks| ticks.label.clone())}</legend>
            <div class="row"><For each=shown key=Clone::clone children=tick /></div>
        </fieldset>
        <Pager paging />
    }
}
