//! A fact's text and label, edited on its card.

use hidden_profile_core::{
    app::board::FactId,
    engine::{
        scenario::{Action, Edit},
        template::{Label, Stance},
    },
    t,
    text::Choice,
};
use leptos::prelude::*;

use crate::ui::{
    components::{Button, Checkbox, Select, TextField, numbered},
    state::{notices::Notices, stage::Stage},
};

#[component]
pub fn FactFields(id: FactId) -> impl IntoView {
    let stage = expect_context::<Stage>();
    let fact = Memo::new(move |_| stage.fact_ids.read().iter().position(|other| *other == id));
    let number = move || fact.get().unwrap_or_else(|| stage.fact_ids.read().len()) + 1;
    let text = Signal::derive(move || {
        fact.get().and_then(|fact| Some(stage.template().facts.get(fact)?.text.clone())).unwrap_or_default()
    });
    // A new card whose text is refused is no fact, and yet must stay.
    let has_refused_text = StoredValue::new(false);
    let retype = move |text: String| {
        let is_blank = text.trim().is_empty();
        let outcome = match fact.get() {
            Some(fact) => stage.type_in(format!("fact {id}"), Edit::FactText(fact, text)),
            None if is_blank => Ok(()),
            None => stage.type_in(format!("fact {id}"), Edit::AddFact(text)),
        };
        has_refused_text.set_value(outcome.is_err() && !is_blank);
        outcome
    };
    let leave = move || {
        stage.end_gesture();
        stage.adding.maybe_update(|adding| adding.take_if(|own| *own == id && !has_refused_text.get_value()).is_some());
    };
    view! {
        <TextField
            kind="bare"
            multiline=true
            label=Signal::derive(move || t!("editor.fact-text", number = number()))
            placeholder=t!("editor.new-fact")
            value=text
            commit=retype
            on_leave=leave
        />
        {move || fact.get().map(|fact| view! { <LabelFields fact /> })}
    }
}

#[component]
fn LabelFields(fact: usize) -> impl IntoView {
    let (stage, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    let label = move || stage.case.read().labels.get(fact).copied().unwrap_or_default();
    let relabel = move |label: Label| stage.act(Action::Edit(Edit::FactLabel(fact, label)));
    // Each option has two positions in the menu: for it, then against it.
    let sides = Signal::derive(move || {
        let both = |name: &String| [t!("editor.for", option = name), t!("editor.against", option = name)];
        numbered(Some(t!("editor.no-side")), &stage.outlook.get().names.iter().flat_map(both).collect::<Vec<_>>())
    });
    let side = move || Some((2 * label().option? + usize::from(label().stance? == Stance::Against)).to_string());
    let take_side = move |side: String| match side.parse::<usize>() {
        Ok(side) => relabel(Label::relevant(side / 2, Stance::ALL[side % 2])),
        Err(_) => relabel(Label::irrelevant()),
    };
    let remove = move || {
        stage.act(Action::Edit(Edit::RemoveFact(fact)));
        notices.announce(t!("editor.removed", number = fact + 1));
    };
    view! {
        <Select
            kind="bare"
            label=t!("editor.fact-label", number = fact + 1)
            options=sides
            value=Signal::derive(move || side().unwrap_or_default())
            on_choose=take_side
        />
        <div class="row spread">
            <Checkbox
                value=Signal::derive(move || label().relevant != Some(false))
                on_toggle=move |is_on: bool| relabel(Label { relevant: Some(is_on), ..label() })
            >
                {t!("editor.relevant")}
            </Checkbox>
            <Button kind="quiet cross" name=t!("editor.remove-fact", number = fact + 1) on_press=remove>"×"</Button>
        </div>
    }
}
