//! Shows what was found in a file, and lets the user say what is what. Nothing counts until they confirm.

use app::{
    shared::{
        choosing::{Answer, Question},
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
    /// Without it, each choice counts at once.
    #[prop(optional, into)]
    on_confirm: Option<Callback<Answer>>,
    /// `parts` gives each menu a row, beside the part of the file that it is about. `names` keeps a long preview short.
    #[prop(optional)]
    kind: &'static str,
) -> impl IntoView {
    let prompt_id = fresh_id();
    let prompt = Memo::new(move |_| question.read().prompt.clone());
    let menu_ids = move || question.read().menus.iter().map(|menu| menu.id.clone()).collect::<Vec<_>>();
    let has_ticks = move || question.read().ticks.as_ref().is_some_and(|ticks| !ticks.items.is_empty());
    let confirm = move |on_confirm: Callback<Answer>| {
        view! {
            <div class="row">
                <Button kind="primary" on_press=move || on_confirm.run(question.get_untracked().confirmed())>{t!("chooser.confirm")}</Button>
            </div>
        }
    };
    view! {
        <div class=["stack chooser ", kind].concat() role="group" aria-labelledby=prompt_id.clone()>
            <p id=prompt_id.clone() role="status">{prompt}</p>
            <div class="row chooser-menus">
                <For each=menu_ids key=Clone::clone children=move |id| view! { <MenuField id question draft /> } />
            </div>
            <Show when=has_ticks><TickList question draft /></Show>
            <p class="note">{move || question.read().preview.name.clone()}</p>
            {move || view! { <ReportTable table=question.read().preview.clone() /> }}
            {on_confirm.map(confirm)}
        </div>
    }
}

#[component]
fn MenuField(id: String, question: Signal<Question>, draft: RwSignal<Answer>) -> impl IntoView {
    let own = id.clone();
    let menu =
        Memo::new(move |_| question.read().menus.iter().find(|menu| menu.id == own).cloned().unwrap_or_default());
    view! {
        <div class="chooser-menu" data-chosen=move || menu.read().chosen.clone()>
            <Select
                label=Signal::derive(move || menu.read().label.clone())
                options=Signal::derive(move || menu.read().options.clone())
                value=Signal::derive(move || menu.read().chosen.clone())
                on_choose=move |option: String| draft.write().choose(&id, &option)
            />
            {move || menu.get().about.into_iter().map(|line| view! { <p>{line}</p> }).collect_view()}
        </div>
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
