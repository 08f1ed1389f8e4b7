//! The step from which the class is run, or rehearsed.

use app::{classes::Moment, shared::text::Named, t};
use engine::Choice;
use leptos::{context::Provider, prelude::*};

use super::{
    class_file::SaveClass,
    live::{LiveClass, LiveStatus},
    open_class::OpenClass,
    projector::Projector,
    reveal::Reveal,
};
use crate::components::Button;

#[component]
pub fn Run() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let is_rehearsing = RwSignal::new(false);
    let line = |&moment: &Moment| {
        let name = match moment.phase() {
            Some(phase) => t!("projector.phase", name = moment.name(), minutes = phase.minutes()),
            None => moment.name() + ".",
        };
        view! { <li><span class="strong">{name}</span>{move || open_class.header.read().instruction(moment)}</li> }
    };
    let label = move || match open_class.round.get() {
        round if round == open_class.clock.get().round => t!("projector.open"),
        round => t!("projector.move", number = round + 1),
    };
    view! {
        <section class="panel" aria-label=t!("projector.title")>
            <h2>{t!("projector.title")}</h2>
            <p>{t!("projector.intro")}</p>
            <ol class="messages">{Moment::ALL.iter().map(line).collect_view()}</ol>
            <div class="row">
                <Button kind="primary" on_press=move || open_class.project()>{label}</Button>
                <Button on_press=move || is_rehearsing.set(true)>{t!("rehearsal.start")}</Button>
                <SaveClass />
                <LiveStatus />
            </div>
            <p class="note">{t!("rehearsal.hint")}</p>
        </section>
        <Show when=move || is_rehearsing.get()><Rehearsal on_end=move || is_rehearsing.set(false) /></Show>
    }
}

/// The projector and the reveal, for a throwaway copy of the class.
#[component]
fn Rehearsal(#[prop(into)] on_end: Callback<()>) -> impl IntoView {
    let rehearsal = expect_context::<OpenClass>().rehearsal();
    Effect::new(move || {
        if rehearsal.screen.read().is_none() {
            on_end.run(());
        }
    });
    view! {
        <Provider value=rehearsal>
            <Provider value=LiveClass::start(rehearsal)><Projector /><Reveal /></Provider>
        </Provider>
    }
}
