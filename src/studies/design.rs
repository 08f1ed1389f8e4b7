//! The form that chooses what a study varies.

use std::{ops::RangeInclusive, sync::Arc};

use app::{
    shared::{
        links::{
            fragment::{Fragment, View},
            study_link,
        },
        number_list,
        report::figures::layout_name,
        text::{Named, number::grouped},
    },
    t,
    templates::builtin,
};
use engine::{Choice, Pattern, Policy, memory::TagMode, tokens::Basis};
use leptos::prelude::*;
use study::{Collection, Design, Plan};

use crate::{
    components::{Button, Checkbox, Drawer, NumberField, Segments, Select, TextField, named},
    shared::Notices,
    templates::AllTemplates,
};

/// A longer list is a job for the link's `templates` key.
const MAX_LISTED: usize = 300;

#[component]
pub fn DesignForm(design: RwSignal<Design>, plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let summary = move || {
        let size = plan.get().map(|plan| {
            let Design { layouts, policies, budgets, seeds, .. } = &plan.design;
            t!(
                "design.summary",
                templates = grouped(plan.cases.len()),
                layouts = layouts.len(),
                policies = policies.len(),
                budgets = budgets.len(),
                seeds = seeds.len(),
                decisions = grouped(plan.trials()),
            )
        });
        [t!("design.change"), size.unwrap_or_default()].join(" ")
    };
    let choose_set = move |id: String| {
        design.set(Design {
            set: Collection::from_id(&id).unwrap_or(Collection::Builtin),
            only: Vec::new(),
            ..design.get()
        })
    };
    view! {
        <Drawer kind="design" summary=Signal::derive(summary)>
            <div class="panel">
                <Segments
                    label=t!("view.templates")
                    options=named(Collection::ALL)
                    value=Signal::derive(move || design.read().set.id().to_owned())
                    on_choose=choose_set
                />
                <Drawer summary=t!("design.pick-templates")><Templates design /></Drawer>
                <Ticks legend=t!("design.layouts") design list={|design| &mut design.layouts} name={layout_name as fn(Pattern) -> String} />
                <Ticks legend=t!("design.policies") design list={|design| &mut design.policies} name=Policy::name />
                <Ticks legend=t!("memory.tags") design list={|design| &mut design.tags} name=TagMode::name />
                <div class="row">
                    <Numbers label=t!("design.budgets") design list={|design| &mut design.budgets} range=0..=100 />
                    <Numbers label=t!("design.seeds") design list={|design| &mut design.seeds} range=0..=u32::MAX />
                    <Select
                        label=t!("memory.basis")
                        options=named(Basis::ALL)
                        value=Signal::derive(move || design.read().shared.basis.id().to_owned())
                        on_choose=move |id: String| design.write().shared.basis = Basis::from_id(&id).unwrap_or(Basis::Full)
                    />
                    <NumberField
                        kind="count"
                        label=t!("design.disclosure")
                        range=0..=100
                        value=Signal::derive(move || u32::from(design.read().shared.disclosure))
                        on_commit=move |percent: u32| design.write().shared.disclosure = percent as u8
                    />
                </div>
                <div class="row">
                    <Button on_press=move || design.set(study_link::read(&Fragment::new(View::Study)).0)>{t!("design.reset")}</Button>
                </div>
            </div>
        </Drawer>
    }
}

/// The last tick cannot be taken away, since a link has no way to say "none".
#[component]
fn Ticks<C: Choice>(
    legend: String,
    design: RwSignal<Design>,
    list: fn(&mut Design) -> &mut Vec<C>,
    name: fn(C) -> String,
) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let is_on = move |choice: C| list(&mut design.get()).contains(&choice);
    let tick = move |&choice: &C| {
        let toggle = move |is_wanted: bool| {
            let chosen: Vec<C> = C::ALL
                .iter()
                .copied()
                .filter(|&other| if other == choice { is_wanted } else { is_on(other) })
                .collect();
            // The user's own memories have no tick here.
            let unlisted = list(&mut design.get()).clone().into_iter().filter(|other| !C::ALL.contains(other));
            if chosen.is_empty() {
                notices.inform(t!("study.nothing-chosen"))
            } else {
                *list(&mut design.write()) = chosen.into_iter().chain(unlisted).collect()
            }
        };
        view! { <Checkbox value=Signal::derive(move || is_on(choice)) on_toggle=toggle>{name(choice)}</Checkbox> }
    };
    view! { <fieldset><legend>{legend}</legend><div class="row">{C::ALL.iter().map(tick).collect_view()}</div></fieldset> }
}

#[component]
fn Numbers(
    label: String,
    design: RwSignal<Design>,
    list: fn(&mut Design) -> &mut Vec<u32>,
    range: RangeInclusive<u32>,
) -> impl IntoView {
    let commit = move |typed: String| {
        number_list(&typed, range.clone())
            .map(|numbers| *list(&mut design.write()) = numbers)
            .map_err(|problem| problem.to_string())
    };
    view! { <TextField label value=Signal::derive(move || study_link::numbers(list(&mut design.get()), ", ")) commit waits=true /> }
}

#[component]
fn Templates(design: RwSignal<Design>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    all_templates.fetch_listings();
    let is_builtin = Memo::new(move |_| design.read().set == Collection::Builtin);
    let listed = move || -> Vec<(String, String)> {
        if is_builtin.get() {
            return all_templates.listings.get().iter().map(|entry| (entry.id.clone(), entry.title.clone())).collect();
        }
        let saved_templates = all_templates.saved_templates.read();
        saved_templates
            .entries()
            .iter()
            .take(MAX_LISTED)
            .map(|saved| (saved.template.id.clone(), saved.template.title.clone()))
            .collect()
    };
    let tick = move |(id, title): (String, String)| {
        let own = id.clone();
        let toggle = move |is_on: bool| {
            let only = &mut design.write().only;
            only.retain(|other| *other != own);
            if is_on {
                only.push(own.clone());
            }
        };
        view! { <Checkbox value=Signal::derive(move || design.read().only.contains(&id)) on_toggle=toggle>{title}</Checkbox> }
    };
    let one_each =
        move || design.write().only = builtin::DOMAINS.iter().map(|domain| [domain, "-1"].concat()).collect();
    view! {
        <div class="row">
            <p class="note">{t!("design.none-is-all")}</p>
            <Button kind="quiet" on_press=move || design.write().only.clear()>{t!("design.clear")}</Button>
            <Show when=move || is_builtin.get()><Button kind="quiet" on_press=one_each>{t!("design.one-each")}</Button></Show>
        </div>
        <div class="tick-grid"><For each=listed key=Clone::clone children=tick /></div>
    }
}
