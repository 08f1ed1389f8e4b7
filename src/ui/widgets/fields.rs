//! Labelled inputs.

use leptos::prelude::{Signal, event_target, event_target_value};
use web_sys::Event;

pub use crate::ui::components::{named, numbered};
use crate::ui::{
    components::{Checkbox, Select, fresh_id},
    prelude::*,
};

fn labelled(class: &'static str, label: String, id: String, control: AnyView) -> AnyView {
    group(class, vec![html! { <label for=id>{words(label)}</label> }, control])
}

/// Puts the real value back in a control, in case what the user entered was refused or tidied.
fn show_value(event: &Event, value: Option<String>) {
    _ = value
        .map(|value| js_sys::Reflect::set(&event_target::<web_sys::Element>(event), &"value".into(), &value.into()));
}

pub struct Field {
    label: String,
    value: Binding<String>,
    class: &'static str,
    /// An input type, or "textarea".
    kind: &'static str,
    /// Whether each keystroke counts, or only leaving the field.
    is_eager: bool,
    placeholder: Option<String>,
}

/// Classes: "field" has its label above, "field inline" beside, and "field bare" only for screen readers.
pub fn field(class: &'static str, label: String, value: Binding<String>) -> Field {
    Field { label, value, class, kind: "text", is_eager: true, placeholder: None }
}

impl Field {
    pub fn kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    /// For a value that is parsed: half of "120" is not a value of its own.
    pub fn on_leaving(self) -> Self {
        Self { is_eager: false, ..self }
    }

    pub fn placeholder(self, text: String) -> Self {
        Self { placeholder: Some(text), ..self }
    }

    pub fn view(self) -> AnyView {
        let Self { label, value: Binding { get, set }, class, kind, is_eager, placeholder } = self;
        // Only a real change is written to the node, so that a draft which was refused stays while it is typed.
        let shown = Memo::new(move |_| get());
        let (id, typed) = (fresh_id(), set.clone());
        let on_input = move |event: Event| {
            if is_eager {
                typed(event_target_value(&event))
            }
        };
        let on_change = move |event: Event| {
            // Removing a focused field fires this too, after its signals are gone.
            if !is_eager && shown.try_get_untracked().is_some() {
                set(event_target_value(&event));
            }
            show_value(&event, shown.try_get_untracked());
        };
        let control = match kind {
            "textarea" => html! {
                <textarea id=id.clone() placeholder=placeholder
                    prop:value=move || shown.get() on:input=on_input on:change=on_change />
            },
            _ => html! {
                <input id=id.clone() type=kind placeholder=placeholder autocomplete="off"
                    prop:value=move || shown.get() on:input=on_input on:change=on_change />
            },
        };
        labelled(class, label, id, control)
    }
}

/// A whole number within limits. Anything else is refused with a message.
pub fn number_field(class: &'static str, label: String, [least, most]: [usize; 2], value: Binding<usize>) -> AnyView {
    let (Binding { get, set }, name) = (value, label.clone());
    let parse = move |text: String| match text.trim().parse().ok().filter(|number| (least..=most).contains(number)) {
        Some(number) => set(number),
        None => app().notices.refuse(t!("common.bad-number", field = name, least = least, most = most)),
    };
    field(class, label, bind(move || get().to_string(), parse)).kind("number").on_leaving().view()
}

/// Each option is an id and a name.
pub fn select(
    class: &'static str,
    label: String,
    options: Getter<Vec<(String, String)>>,
    value: Binding<String>,
) -> AnyView {
    let (Binding { get, set }, kind) = (value, class);
    let (options, value) = (Signal::derive(move || options()), Signal::derive(move || get()));
    html! { <Select kind label options value on_choose=move |id: String| set(id) /> }
}

pub fn by_id<C: Choice>(
    get: impl Fn() -> C + Send + Sync + 'static,
    set: impl Fn(C) + Send + Sync + 'static,
) -> Binding<String> {
    bind(move || get().id().to_owned(), move |id| C::from_id(&id).into_iter().for_each(&set))
}

pub fn by_position(Binding { get, set }: Binding<Option<usize>>) -> Binding<String> {
    bind(move || get().map(|position| position.to_string()).unwrap_or_default(), move |id| set(id.parse().ok()))
}

pub fn checkbox(label: AnyView, Binding { get, set }: Binding<bool>) -> AnyView {
    html! { <Checkbox value=Signal::derive(move || get()) on_toggle=move |is_on: bool| set(is_on)>{label}</Checkbox> }
}

pub fn fieldset(legend: String, children: Vec<AnyView>) -> AnyView {
    html! { <fieldset><legend>{words(legend)}</legend>{row(children)}</fieldset> }
}
