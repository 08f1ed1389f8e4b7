//! "Make it yours". The form's code loads when it is first opened.

mod form;
mod option;

use app::t;
use leptos::prelude::*;

use crate::components::{Button, Dialog, OnDemand, Render};
use form::Form;

split_point!(tools: fn load_form() -> Render = || view! { <Form is_open={expect_context::<ShowsForm>().0} /> }.into_any());

#[derive(Clone, Copy)]
struct ShowsForm(RwSignal<bool>);

#[component]
pub fn OwnButton() -> impl IntoView {
    let is_open = RwSignal::new(false);
    provide_context(ShowsForm(is_open));
    view! {
        <Button kind="yours" submits=true on_press=move || is_open.set(true)>{t!("yours.title")}</Button>
        <Dialog title=t!("yours.title") is_open on_close=move || is_open.set(false)><OnDemand load=load_form /></Dialog>
    }
}
