//! The way to a phone's previous step.

use app::{
    classes::{StudentEvent, StudentStep},
    t,
};
use leptos::prelude::*;

use super::phone::Phone;
use crate::components::Button;

#[component]
pub fn Back(step: StudentStep) -> impl IntoView {
    let phone = expect_context::<Phone>();
    view! { <span>{step.previous().map(|_| view! { <Button kind="quiet" on_press=move || phone.send(StudentEvent::Back)>{t!("student.back")}</Button> })}</span> }
}
