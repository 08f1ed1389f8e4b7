//! Buttons, and choices made by pressing one.

use crate::{browser::files, ui::prelude::*};

pub struct Button {
    content: AnyView,
    class: &'static str,
    /// The accessible name, where the visible content is not enough.
    name: Option<String>,
    press: Getter<()>,
    is_disabled: Option<Getter<bool>>,
    is_pressed: Option<Getter<bool>>,
}

impl Button {
    pub fn new(class: &'static str, content: AnyView, press: impl Fn() + Send + Sync + 'static) -> Self {
        Self { content, class, name: None, press: Arc::new(press), is_disabled: None, is_pressed: None }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn disabled(self, is_disabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_disabled: Some(Arc::new(is_disabled)), ..self }
    }

    pub fn pressed(self, is_pressed: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_pressed: Some(Arc::new(is_pressed)), ..self }
    }

    pub fn view(self) -> AnyView {
        let Self { content, class, name, press, is_disabled, is_pressed } = self;
        // Most buttons follow no signal, and a table can have hundreds.
        if is_disabled.is_none() && is_pressed.is_none() {
            return html! { <button type="button" class=class aria-label=name on:click=move |_| press()>{content}</button> };
        }
        html! {
            <button type="button" class=class aria-label=name on:click=move |_| press()
                disabled=move || is_disabled.as_ref().is_some_and(|is_disabled| is_disabled())
                aria-pressed=move || is_pressed.as_ref().map(|is_pressed| is_pressed().to_string())
            >{content}</button>
        }
    }
}

fn plain_button(class: &'static str, label: String, press: Getter<()>) -> AnyView {
    Button { content: words(label), class, name: None, press, is_disabled: None, is_pressed: None }.view()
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

pub fn remove_button(name: String, press: impl Fn() + Send + Sync + 'static) -> AnyView {
    Button::new("button quiet cross", words("×".to_owned()), press).named(name).view()
}

/// Where the browser refuses, the text is shown for copying by hand.
pub fn copy(text: String) {
    spawn(async move {
        if files::copy(&text).await {
            app().notices.inform(t!("common.copied"));
        } else {
            app().notices.to_copy.set(Some(text));
        }
    });
}

/// One of a few. Each option is an id and a name; no button is down if the value is none of them.
pub fn segments(class: &'static str, label: String, options: Vec<(String, String)>, value: Binding<String>) -> AnyView {
    let segment = |(id, name): (String, String)| {
        let (Binding { get, set }, own) = (value.clone(), id.clone());
        Button::new("", words(name), move || set(id.clone())).pressed(move || get() == own).view()
    };
    let buttons = group("segments", options.into_iter().map(segment).collect());
    html! {
        <div class=["switch ", class].concat() role="group" aria-label=label.clone()>
            {span("label", label.clone())}{buttons}
        </div>
    }
}

/// A button that opens the file chooser. The input itself covers it, so it works as any file input does.
pub fn file_button(label: String, accept: &'static str, open: Setter<Vec<web_sys::File>>) -> AnyView {
    let choose = move |event: web_sys::Event| {
        let input: web_sys::HtmlInputElement = leptos::prelude::event_target(&event);
        open(files::listed(input.files()));
        // Choosing the same file again must count as a change.
        input.set_value("");
    };
    html! { <label class="button file">{words(label)}<input type="file" multiple accept=accept on:change=choose /></label> }
}
