//! The first step: our tasks, or the user's own.

use app::{t, templates::builtin};
use engine::Choice;
use leptos::prelude::*;
use study::{Collection, Design};

use crate::{
    components::{Button, Segments, named},
    shared::spawn,
    templates::{AllTemplates, Importer},
};

pub fn quick_built_in() -> Design {
    Design::quick_over(Collection::Builtin, &builtin::ids(), false)
}

#[component]
pub fn TasksStep(design: RwSignal<Design>, #[prop(into)] on_next: Callback<()>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    spawn(all_templates.reload());
    let take_own = move || design.set(Design::quick(Collection::Mine, &untrack(|| all_templates.own_templates())));
    let choose = move |id: String| match Collection::from_id(&id) {
        Some(set) if set == design.read_untracked().set => {}
        Some(Collection::Mine) => take_own(),
        Some(Collection::Builtin) | None => design.set(quick_built_in()),
    };
    view! {
        <section class="panel launch">
            <p>{t!("agents.tasks")}</p>
            <Segments
                label=t!("agents.whose-tasks")
                options=named(Collection::ALL)
                value=Signal::derive(move || design.read().set.id().to_owned())
                on_choose=choose
            />
            <Importer on_import=take_own.into() />
            <div class="row"><Button kind="primary" on_press=on_next>{t!("agents.to-code")}</Button></div>
        </section>
    }
}
