//! A row for each fact of an imported exercise: its option, its stance and who knows it.

use app::{
    classes::drafts::{DraftFact, Lean, OpenQuestion},
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::drafting::{Drafting, listed};
use crate::components::{Button, Checkbox, Segments, Select, TextField, named};

#[component]
pub fn FactRows(own: Drafting) -> impl IntoView {
    let count = Memo::new(move |_| own.get(|draft| draft.facts.len()));
    view! { <ol class="ruled draft-facts"><For each=move || 0..count.get() key=|number| *number let:number><Row own number /></For></ol> }
}

#[component]
fn Row(own: Drafting, number: usize) -> impl IntoView {
    let fact = Memo::new(move |_| own.get(|draft| draft.facts.get(number).cloned().unwrap_or_default()));
    let change = move |change: &dyn Fn(&mut DraftFact)| own.change(|draft| _ = draft.facts.get_mut(number).map(change));
    let roles =
        Memo::new(move |_| own.get(|draft| draft.roles.iter().map(|part| part.name.clone()).collect::<Vec<_>>()));
    let holder = move |(role, name): (usize, String)| {
        let holds = Signal::derive(move || fact.read().holders.is_some_and(|holders| holders.contains(role)));
        let toggle = move |_| change(&|fact| fact.holders = Some(fact.holders.unwrap_or_default().toggled(role)));
        view! { <Checkbox value=holds on_toggle=toggle>{if name.is_empty() { t!("exercise.role", number = role + 1) } else { name }}</Checkbox> }
    };
    let remove = move || {
        own.take_away(
            |draft| _ = (number < draft.facts.len()).then(|| draft.facts.remove(number)),
            t!("exercise.removed"),
        )
    };
    view! {
        <li aria-label=t!("check.fact", number = number + 1)>
            <TextField
                kind="bare"
                label=t!("exercise.text")
                value=Signal::derive(move || fact.read().text.clone())
                commit=move |text: String| { change(&|fact| fact.text = text.clone()); Ok(()) }
            />
            <div class:asked=move || own.asks(OpenQuestion::Option(number))>
                <Select
                    kind="bare"
                    label=t!("exercise.about")
                    options=own.options
                    value=Signal::derive(move || own.get(|draft| listed(draft, &fact.read().option)))
                    on_choose=move |name: String| change(&|fact| fact.option = name.clone())
                />
            </div>
            <div>
                <Segments
                    kind="bare"
                    label=t!("exercise.lean")
                    options=named(Lean::ALL)
                    value=Signal::derive(move || fact.read().lean.map_or("", Lean::id).to_owned())
                    on_choose=move |id: String| change(&|fact| fact.lean = Lean::from_id(&id))
                />
            </div>
            <div class="row" role="group" aria-label=t!("exercise.holders") class:asked=move || own.asks(OpenQuestion::Holders(number))>
                <span class="note">{t!("exercise.holders")}</span>
                {move || roles.get().into_iter().enumerate().map(holder).collect_view()}
                <Button kind="quiet" on_press=remove>{t!("exercise.remove-fact")}</Button>
            </div>
        </li>
    }
}
