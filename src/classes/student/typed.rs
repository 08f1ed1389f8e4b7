//! Where a student who cannot scan the link types the class's code.

use app::{
    classes::{class_code, invitation},
    t,
};
use leptos::prelude::*;

use crate::{
    browser::address,
    components::{Button, TextField},
};

#[component]
pub fn TypedEntrance() -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let refusal = RwSignal::new(None);
    let type_in = move |text: String| {
        refusal.set(None);
        typed.set(text);
        Ok(())
    };
    let join = move || match class_code::read(&typed.read())
        .and_then(|typed| invitation::write(&typed.invitation, typed.language))
    {
        Ok(link) => address::go(&link.to_string()),
        Err(problem) => refusal.set(Some(problem)),
    };
    view! {
        <form class="sheet student">
            <h1 tabindex="-1">{t!("view.role")}</h1>
            <TextField label=t!("join.code") placeholder="HC-…".to_owned() value=typed commit=type_in refusal />
            <p class="note">{t!("join.no-code")}</p>
            <div class="row end"><Button kind="primary" is_default=true on_press=join>{t!("join.go")}</Button></div>
        </form>
    }
}
