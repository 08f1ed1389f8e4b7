//! A row for each role of an imported exercise: its name, and what its sheet tells it.

use app::{
    classes::{RoleBriefing, drafts::OpenQuestion},
    t,
};
use engine::AGENTS;
use leptos::prelude::*;

use super::drafting::Drafting;
use crate::components::{Button, TextField};

#[component]
pub fn Roles(own: Drafting) -> impl IntoView {
    let count = Memo::new(move |_| own.get(|draft| draft.roles.len()));
    view! {
        <div class="stack" class:asked=move || own.asks(OpenQuestion::Roles)>
            <For each=move || 0..count.get() key=|role| *role let:role><Row own role /></For>
            <Show when=move || { count.get() < *AGENTS.end() }>
                <div class="row">
                    <Button kind="quiet" on_press=move || own.change(|draft| draft.roles.push(RoleBriefing::default()))>{t!("exercise.add-role")}</Button>
                </div>
            </Show>
        </div>
    }
}

#[component]
fn Row(own: Drafting, role: usize) -> impl IntoView {
    let part = Memo::new(move |_| own.get(|draft| draft.roles.get(role).cloned().unwrap_or_default()));
    let commit = move |field: fn(&mut RoleBriefing) -> &mut String| {
        move |typed: String| {
            own.change(|draft| _ = draft.roles.get_mut(role).map(|part| *field(part) = typed));
            Ok(())
        }
    };
    let remove = move || own.take_away(|draft| draft.remove_role(role), t!("exercise.role-removed"));
    view! {
        <div class="draft-role">
            <TextField label=t!("exercise.role", number = role + 1) value=Signal::derive(move || part.get().name) commit=commit(|part| &mut part.name) />
            <TextField
                multiline=true
                label=t!("exercise.briefing", number = role + 1)
                value=Signal::derive(move || part.get().briefing)
                commit=commit(|part| &mut part.briefing)
            />
            <Button kind="quiet cross" name=t!("exercise.remove-role", number = role + 1) on_press=remove>"×"</Button>
        </div>
    }
}
