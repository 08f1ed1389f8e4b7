//! One of several, or yes and no. An option is an id and a name.

use app::{shared::text::Named, t};
use engine::Choice;
use leptos::prelude::*;
use llm::shorten::excerpt;
use web_sys::{Event, HtmlInputElement, HtmlSelectElement};

use super::id::fresh_id;

pub fn named<C: Choice>(choices: &[C]) -> Vec<(String, String)> {
    choices.iter().map(|choice| (choice.id().to_owned(), choice.name())).collect()
}

/// Names under their positions as ids, after a first option for none of them if there is one.
pub fn numbered(none: Option<String>, names: &[String]) -> Vec<(String, String)> {
    let numbered = names.iter().enumerate().map(|(position, name)| (position.to_string(), excerpt(name, 80)));
    none.map(|name| (String::new(), name)).into_iter().chain(numbered).collect()
}

#[component]
pub fn Select(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    /// Rarer options, which come last under a heading.
    #[prop(optional, into)]
    more: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_choose: Callback<String>,
    /// `inline` puts the label beside it, and `bare` keeps the label for screen readers.
    #[prop(optional)]
    kind: &'static str,
) -> impl IntoView {
    let id = fresh_id();
    let state = Memo::new(move |_| (options.get(), more.get(), value.get()));
    let choose = move |event: Event| {
        let menu = event_target::<HtmlSelectElement>(&event);
        on_choose.run(menu.value());
        // A choice that was refused, or is still loading, must not look made.
        if let Some(value) = value.try_get_untracked() {
            menu.set_value(&value);
        }
    };
    let items = move || {
        let (options, more, chosen) = state.get();
        let item = |(id, name): (String, String)| view! { <option prop:selected={id == chosen} value=id.clone()>{name}</option> };
        let more = (!more.is_empty()).then(|| {
            view! { <optgroup label=t!("common.rarer")>{more.into_iter().map(item).collect_view()}</optgroup> }
        });
        (options.into_iter().map(item).collect_view(), more)
    };
    view! {
        <div class=["field ", kind].concat()>
            <label for=id.clone()>{label}</label>
            <select id=id on:change=choose>{items}</select>
        </div>
    }
}

/// No button is down if the value is none of the options.
#[component]
pub fn Segments(
    label: String,
    options: Vec<(String, String)>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_choose: Callback<String>,
    #[prop(optional)] kind: &'static str,
) -> impl IntoView {
    let segment = move |(id, name): (String, String)| {
        let own = id.clone();
        view! {
            <button type="button" data-once aria-pressed=move || (value.get() == own).to_string() on:click=move |_| on_choose.run(id.clone())>
                {name}
            </button>
        }
    };
    view! {
        <div class=["switch ", kind].concat() role="group" aria-label=label.clone()>
            <span class="label">{label.clone()}</span>
            <div class="segments">{options.into_iter().map(segment).collect_view()}</div>
        </div>
    }
}

#[component]
pub fn Checkbox(
    #[prop(into)] value: Signal<bool>,
    #[prop(into)] on_toggle: Callback<bool>,
    children: Children,
) -> impl IntoView {
    let toggle = move |event: Event| {
        let tick = event_target::<HtmlInputElement>(&event);
        on_toggle.run(tick.checked());
        if let Some(is_on) = value.try_get_untracked() {
            tick.set_checked(is_on);
        }
    };
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=value on:change=toggle />
            {children()}
        </label>
    }
}
