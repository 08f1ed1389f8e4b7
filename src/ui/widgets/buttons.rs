//! Buttons, and choices made by pressing one.

use leptos::prelude::Signal;

use crate::ui::{components::Segments, prelude::*};

pub struct Button {
    content: AnyView,
    class: &'static str,
    /// The accessible name, where the visible content is not enough.
    name: Option<String>,
    press: Getter<()>,
    is_disabled: Option<Getter<bool>>,
    is_once: bool,
}

impl Button {
    pub fn new(class: &'static str, content: AnyView, press: impl Fn() + Send + Sync + 'static) -> Self {
        Self { content, class, name: None, press: Arc::new(press), is_disabled: None, is_once: false }
    }

    pub fn disabled(self, is_disabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_disabled: Some(Arc::new(is_disabled)), ..self }
    }

    pub fn view(self) -> AnyView {
        let Self { content, class, name, press, is_disabled, is_once } = self;
        // Most buttons follow no signal, and a table can have hundreds.
        if is_disabled.is_none() {
            return html! { <button type="button" class=class aria-label=name data-once=is_once on:click=move |_| press()>{content}</button> };
        }
        html! {
            <button type="button" class=class aria-label=name data-once=is_once on:click=move |_| press()
                disabled=move || is_disabled.as_ref().is_some_and(|is_disabled| is_disabled())
            >{content}</button>
        }
    }
}

fn plain_button(class: &'static str, label: String, press: Getter<()>) -> AnyView {
    Button { content: words(label), class, name: None, press, is_disabled: None, is_once: false }.view()
}

pub fn button(label: String, press: impl Fn() + Send + Sync + 'static) -> AnyView {
    plain_button("button", label, Arc::new(press))
}

pub fn primary(label: String, press: impl Fn() + Send + Sync + 'static) -> AnyView {
    plain_button("button primary", label, Arc::new(press))
}

pub fn quiet(label: String, press: impl Fn() + Send + Sync + 'static) -> AnyView {
    plain_button("button quiet", label, Arc::new(press))
}

/// One of a few. Each option is an id and a name; no button is down if the value is none of them.
pub fn segments(class: &'static str, label: String, options: Vec<(String, String)>, value: Binding<String>) -> AnyView {
    let Binding { get, set } = value;
    html! { <Segments kind=class label options value=Signal::derive(move || get()) on_choose=move |id: String| set(id) /> }
}
