//! Fields that are typed in. A refusal shows at its field, and lasts only as long as the refused text.

use std::ops::RangeInclusive;

use app::shared::whole_number;
use leptos::{either::Either, prelude::*};
use web_sys::Event;

use super::id::fresh_id;

/// What is in the field, where that may differ from the value.
#[derive(Clone, PartialEq)]
struct Draft {
    text: String,
    problem: Option<String>,
    /// The value beside which it was typed. Another value, as after Undo, outdates it.
    beside: String,
}

#[component]
pub fn TextField(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] value: Signal<String>,
    /// Takes the text, or says why not.
    #[prop(into)]
    commit: Callback<String, Result<(), String>>,
    /// Commits on Enter or on leaving, and not on each keystroke: half of "120" is no value of its own.
    #[prop(optional)]
    waits: bool,
    #[prop(optional, into)] on_leave: Option<Callback<()>>,
    /// A refusal of the value itself, from a form that judges its fields together.
    #[prop(optional, into)]
    refusal: MaybeProp<String>,
    #[prop(optional)] multiline: bool,
    #[prop(optional)] secret: bool,
    /// The id of a `<datalist>`.
    #[prop(optional)]
    suggestions: Option<&'static str>,
    #[prop(optional)] placeholder: Option<String>,
    #[prop(optional)] input_mode: Option<&'static str>,
    /// `inline` puts the label beside it, and `bare` keeps the label for screen readers.
    #[prop(optional)]
    kind: &'static str,
) -> impl IntoView {
    let id = fresh_id();
    let problem_id = fresh_id();
    let typed = RwSignal::new(None::<Draft>);
    let draft = Memo::new(move |_| typed.get().filter(|draft| draft.beside == value.get()));
    let shown = Memo::new(move |_| draft.get().map_or_else(|| value.get(), |draft| draft.text));
    let problem = move || draft.get().and_then(|draft| draft.problem).or_else(|| refusal.get());
    let take = move |text: String, commits: bool| {
        let problem = if commits { commit.run(text.clone()).err() } else { None };
        typed.try_set(value.try_get_untracked().map(|beside| Draft { text, problem, beside }));
    };
    let on_input = move |event: Event| take(event_target_value(&event), !waits);
    // Removing a focused field fires the next two as well, after its signals are gone.
    let on_change = move |event: Event| {
        if waits && !typed.is_disposed() {
            take(event_target_value(&event), true);
        }
    };
    // An emptied field shows its value again. Other refused text stays, since it may be much work.
    let on_blur = move |_| {
        typed.try_update(|typed| typed.take_if(|draft| draft.problem.is_none() || draft.text.trim().is_empty()));
        if let Some(on_leave) = on_leave {
            on_leave.try_run(());
        }
    };
    let control = if multiline {
        Either::Left(view! { <textarea /> })
    } else {
        Either::Right(
            view! { <input type=if secret { "password" } else { "text" } autocomplete="off" inputmode=input_mode list=suggestions /> },
        )
    };
    let attributes = view! {
        <{..}
            id=id.clone()
            placeholder=placeholder
            aria-invalid=move || problem().is_some().to_string()
            aria-errormessage=problem_id.clone()
            prop:value=shown
            on:input=on_input
            on:change=on_change
            on:blur=on_blur
        />
    };
    view! {
        <div class=["field ", kind].concat()>
            <label for=id>{label}</label>
            {control.add_any_attr(attributes)}
            {move || problem().map(|text| view! { <p id=problem_id.clone() class="field-problem" role="alert">{text}</p> })}
        </div>
    }
}

#[component]
pub fn NumberField(
    label: String,
    range: RangeInclusive<u32>,
    #[prop(into)] value: Signal<u32>,
    #[prop(into)] on_commit: Callback<u32>,
    #[prop(optional)] kind: &'static str,
) -> impl IntoView {
    let commit = move |typed: String| {
        whole_number(&typed, range.clone()).map(|number| on_commit.run(number)).map_err(|problem| problem.to_string())
    };
    let text = Signal::derive(move || value.get().to_string());
    view! { <TextField label value=text commit waits=true input_mode="numeric" kind /> }
}
