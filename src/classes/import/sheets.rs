//! The last step of an import: what is held back, and each role's sheet as it will print.

use std::sync::Arc;

use app::{
    classes::{
        Exercise, Round,
        drafts::{Draft, HeldText, ImportStep},
    },
    shared::text::Named,
    t,
};
use leptos::prelude::*;

use super::{drafting::Drafting, frame::Footer};
use crate::{
    classes::sheet::{briefing, facts},
    components::{Button, Checkbox, Refusal},
};

#[component]
pub fn Sheets(own: Drafting, on_finish: Callback<Arc<Exercise>>) -> impl IntoView {
    let finished = Memo::new(move |_| own.get(|draft| Some(draft.finish().map(Arc::new))));
    let exercise = move || finished.get().and_then(Result::ok);
    let problem = move || finished.get().and_then(Result::err).map(|problems| problems.join(" "));
    view! {
        <div class="stack draft-rows">
            <HeldBack own />
            <Refusal text=Signal::derive(problem) />
            <p>{t!("exercise.sheets")}</p>
            <div class="sheets">{move || exercise().map(sheets)}</div>
        </div>
        <Footer own back=Some(ImportStep::Details)>
            <Button kind="primary" disabled=Signal::derive(move || exercise().is_none()) on_press=move || _ = exercise().map(|own| on_finish.run(own))>
                {t!("exercise.use")}
            </Button>
        </Footer>
    }
}

fn sheets(exercise: Arc<Exercise>) -> impl IntoView {
    let seats: Vec<usize> = (0..exercise.roles.len()).collect();
    let round = Round::new(exercise, std::slice::from_ref(&seats), 0, None);
    let handout = round.handout();
    let sheet = |seat: usize| {
        let sheet = handout.for_seat(round.setups[0], seat);
        view! { <div class="sheet">{briefing(&sheet)}{facts(&sheet, &|_, text| text.into_any())}</div> }
    };
    seats.into_iter().map(sheet).collect_view()
}

#[component]
fn HeldBack(own: Drafting) -> impl IntoView {
    let held = Memo::new(move |_| own.get(Draft::held_back));
    let row = move |HeldText { text, suspicion, .. }: HeldText| {
        let shown = text.clone();
        let text = StoredValue::new(text);
        let is_released = Signal::derive(move || own.get(|draft| draft.released.contains(&*text.read_value())));
        let release = move |is_on: bool| {
            own.change(|draft| {
                _ = if is_on {
                    draft.released.insert(text.get_value())
                } else {
                    draft.released.remove(&text.get_value())
                }
            });
        };
        view! { <Checkbox value=is_released on_toggle=release><span>{shown}" "<span class="note">{suspicion.name()}</span></span></Checkbox> }
    };
    view! {
        <Show when=move || !held.read().is_empty()>
            <fieldset class="held-back">
                <legend>{t!("held.title")}</legend>
                <For each=move || held.get() key=|held| held.text.clone() children=row />
            </fieldset>
        </Show>
    }
}
