//! Takes students' codes out of any pasted text.

use app::{classes::PastedCodes, t};
use leptos::prelude::*;

use crate::{
    classes::open_class::OpenClass,
    components::{Button, Dialog, NotCounted, TextField},
    shared::Drafts,
};

#[component]
pub fn Codes() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let pasted = RwSignal::from(expect_context::<Drafts>().text("class/codes"));
    let is_open = RwSignal::new(false);
    let outcome = RwSignal::new(None::<PastedCodes>);
    let type_in = move |text: String| {
        outcome.set(None);
        pasted.set(text);
        Ok(())
    };
    // The text stays, so that a mistyped code can be mended in place. Counting it again adds nothing twice.
    let count = move || {
        let pasted = PastedCodes::of(&pasted.read(), &open_class.class.read(), &open_class.class_list.read());
        open_class.send(pasted.event());
        outcome.set(Some(pasted));
    };
    let status = move || {
        let summary = outcome.get()?.summary(open_class.round.get());
        Some(format!("{summary} {}.", open_class.turnout.read().returned()))
    };
    let refusals = Signal::derive(move || outcome.get().map(|pasted| pasted.refusals).unwrap_or_default());
    view! {
        <Button on_press=move || is_open.set(true)>{t!("codes.open")}</Button>
        <Dialog title=t!("codes.open") is_open on_close=move || is_open.set(false)>
            <TextField kind="tall" multiline=true label=t!("codes.text") placeholder=t!("codes.hint") value=pasted commit=type_in />
            <div class="row">
                <Button kind="primary" on_press=count>{t!("codes.count")}</Button>
                <p role="status" aria-label=t!("codes.open")>{status}</p>
            </div>
            <NotCounted refusals />
        </Dialog>
    }
}
