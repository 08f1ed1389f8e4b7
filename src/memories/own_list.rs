//! The memories that the user has imported, and which of them are in the study.

use app::{
    memories::{memory_file::write_line, saved::SavedMemories},
    shared::{
        storage::Change,
        text::{self, Named, number::grouped},
    },
    t,
};
use engine::{Choice, Policy};
use leptos::prelude::*;
use study::Design;

use super::saved_sets::SavedSets;
use crate::{
    browser::{clock, files},
    components::{Button, Checkbox},
    shared::{Notices, spawn},
};

#[component]
pub fn OwnList(design: RwSignal<Design>, sets: SavedSets, on_results: Callback<()>) -> impl IntoView {
    let entries = move || sets.list.get().unwrap_or_default().entries;
    // A link from someone else may name memories that are not here.
    let absent = move || {
        let list = sets.list.get()?;
        Some(design.read().own_policies().filter(|&policy| list.find(policy).is_none()).collect::<Vec<_>>())
    };
    view! {
        <Show when=move || !entries().is_empty() || absent().is_some_and(|absent| !absent.is_empty())>
            <section class="panel launch" aria-label=t!("own.saved")>
                <div class="row spread">
                    <h2>{t!("own.saved")}</h2>
                    <Button on_press=on_results>{t!("own.see-results")}</Button>
                </div>
                <ul class="ruled">
                    <For each=entries key=|saved| (saved.key.clone(), saved.policy.id()) let:saved><Entry saved design sets /></For>
                    <For each=move || absent().unwrap_or_default() key=|policy| policy.id() let:policy>
                        <li class="row"><Included policy design /><span class="note">{t!("own.absent")}</span></li>
                    </For>
                </ul>
            </section>
        </Show>
    }
}

#[component]
fn Entry(saved: SavedMemories, design: RwSignal<Design>, sets: SavedSets) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let policy = saved.policy;
    let detail =
        t!("own.detail", count = grouped(saved.set.len()), date = clock::written(saved.added, text::language().code));
    let saved = StoredValue::new(saved);
    let use_design = move || {
        design.set(saved.get_value().design);
        design.write().include(policy);
    };
    let download = move || {
        let lines: String = saved.read_value().set.iter().map(|(id, given)| write_line(id, given)).collect();
        files::download(&[policy.id(), ".jsonl"].concat(), &lines);
    };
    let delete = move || {
        let saved = saved.get_value();
        design.write().policies.retain(|other| *other != policy);
        spawn(sets.change(Change::Delete(saved.key.clone())));
        notices.offer(t!("common.deleted", name = policy.id()), t!("common.undo"), move || {
            spawn(sets.change(saved.put()))
        });
    };
    let named = move |label: String| [&*label, policy.id()].join(": ");
    view! {
        <li class="row spread">
            <div class="row"><Included policy design /><span class="note">{detail}</span></div>
            <div class="row downloads">
                <Button kind="quiet" name=named(t!("own.use-design")) on_press=use_design>{t!("own.use-design")}</Button>
                <Button kind="quiet" name=named(t!("own.download")) on_press=download>{t!("own.download")}</Button>
                <Button kind="quiet" name=named(t!("common.delete")) on_press=delete>{t!("common.delete")}</Button>
            </div>
        </li>
    }
}

#[component]
fn Included(policy: Policy, design: RwSignal<Design>) -> impl IntoView {
    let toggle = move |is_on: bool| {
        if is_on { design.write().include(policy) } else { design.write().policies.retain(|other| *other != policy) }
    };
    view! { <Checkbox value=Signal::derive(move || design.read().policies.contains(&policy)) on_toggle=toggle>{policy.name()}</Checkbox> }
}
