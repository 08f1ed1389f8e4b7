//! Components as plain functions, for the views that are built from widgets.

use leptos::prelude::Signal;

use crate::{
    engine::{scenario::Scenario, template::Template},
    ui::{
        components::{Dialog, TemplatePicker},
        prelude::*,
    },
};

pub fn dialog(title: String, is_open: Binding<bool>, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let Binding { get, set } = is_open;
    html! { <Dialog title is_open=Signal::derive(move || get()) on_close=move || set(false)>{untrack(&content)}</Dialog> }
}

pub fn template_picker(kind: &'static str, Binding { get, set }: Binding<Arc<Template>>) -> AnyView {
    html! { <TemplatePicker kind current=Signal::derive(move || get()) on_choose={move |template: Arc<Template>| set(template)} /> }
}

pub fn copy(text: String) {
    app().notices.copy(text);
}

pub fn open_in_play(scenario: &Scenario) {
    app().notices.report(app().library.play_link(scenario).map(|link| app().navigation.go(link)));
}
