//! Takes students' codes out of any pasted text.

use hidden_profile_core::{app::classes::codes::PastedCodes, t};
use leptos::prelude::*;

use crate::ui::{
    class::room::Room,
    components::{Button, Dialog, TextField},
    not_counted::NotCounted,
    state::drafts::Drafts,
};

#[component]
pub fn Codes() -> impl IntoView {
    let (room, pasted) = (expect_context::<Room>(), RwSignal::from(expect_context::<Drafts>().text("class/codes")));
    let (is_open, outcome) = (RwSignal::new(false), RwSignal::new(None::<PastedCodes>));
    let type_in = move |text: String| {
        outcome.set(None);
        pasted.set(text);
        Ok(())
    };
    // The text stays, so that a mistyped code can be mended in place. Counting it again adds nothing twice.
    let count = move || {
        let pasted = PastedCodes::of(&pasted.read(), &room.class.read(), &room.register.read());
        room.send(pasted.event());
        outcome.set(Some(pasted));
    };
    let refusals = Signal::derive(move || outcome.get().map(|pasted| pasted.refusals).unwrap_or_default());
    view! {
        <Button on_press=move || is_open.set(true)>{t!("codes.open")}</Button>
        <Dialog title=t!("codes.open") is_open on_close=move || is_open.set(false)>
            <TextField kind="tall" multiline=true label=t!("codes.text") placeholder=t!("codes.hint") value=pasted commit=type_in />
            <div class="row">
                <Button kind="primary" on_press=count>{t!("codes.count")}</Button>
                <p role="status" aria-label=t!("codes.open")>
                    {move || outcome.get().map(|pasted| format!("{} {}.", pasted.summary(room.round.get()), room.turnout.read().returned()))}
                </p>
            </div>
            <NotCounted refusals />
        </Dialog>
    }
}
