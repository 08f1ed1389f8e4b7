//! A fact's text and label, edited on its card.

use app::{play::FactId, t};
use engine::{Action, Choice, Label, Stance, TemplateEdit};
use leptos::prelude::*;

use super::weight::WeightMenu;
use crate::{
    components::{Button, Checkbox, Select, TextField, numbered},
    play::open_board::OpenBoard,
    shared::Notices,
};

#[component]
pub fn FactFields(id: FactId) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let fact = Memo::new(move |_| open_board.fact_ids.read().iter().position(|other| *other == id));
    let number = move || fact.get().unwrap_or_else(|| open_board.fact_ids.read().len()) + 1;
    let text = Signal::derive(move || {
        fact.get().and_then(|fact| Some(open_board.template().facts.get(fact)?.text.clone())).unwrap_or_default()
    });
    // A new card whose text is refused is no fact, and yet must stay.
    let has_refused_text = StoredValue::new(false);
    let retype = move |text: String| {
        let is_blank = text.trim().is_empty();
        let outcome = match fact.get() {
            Some(fact) => open_board.type_in(format!("fact {id}"), TemplateEdit::FactText(fact, text)),
            None if is_blank => Ok(()),
            None => open_board.type_in(format!("fact {id}"), TemplateEdit::AddFact(text)),
        };
        has_refused_text.set_value(outcome.is_err() && !is_blank);
        outcome
    };
    let leave = move || {
        open_board.end_gesture();
        open_board
            .adding
            .maybe_update(|adding| adding.take_if(|own| *own == id && !has_refused_text.get_value()).is_some());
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
    let open_board = expect_context::<OpenBoard>();
    let notices = expect_context::<Notices>();
    let label = move || open_board.case.read().labels.get(fact).copied().unwrap_or_default();
    let relabel = move |label: Label| open_board.act(Action::Edit(TemplateEdit::FactLabel(fact, label)));
    // Each option has two positions in the menu: for it, then against it.
    let sides = Signal::derive(move || {
        let both = |name: &String| [t!("editor.for", option = name), t!("editor.against", option = name)];
        numbered(
            Some(t!("editor.no-side")),
            &open_board.board_result.get().names.iter().flat_map(both).collect::<Vec<_>>(),
        )
    });
    let side = move || Some((2 * label().option? + usize::from(label().stance? == Stance::Against)).to_string());
    let take_side = move |side: String| match side.parse::<usize>() {
        Ok(side) => relabel(Label::relevant(side / 2, Stance::ALL[side % 2])),
        Err(_) => relabel(Label::irrelevant()),
    };
    let remove = move || {
        open_board.act(Action::Edit(TemplateEdit::RemoveFact(fact)));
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
        <Show when=move || label().evidence().is_some()>
            <WeightMenu
                label=t!("editor.fact-weight", number = fact + 1)
                weight=Signal::derive(move || label().weight)
                on_choose=move |weight: u8| open_board.act(Action::Edit(TemplateEdit::FactWeight(fact, weight)))
            />
        </Show>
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
