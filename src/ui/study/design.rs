//! The form that chooses what a study varies.

use std::ops::RangeInclusive;

use crate::{
    engine::{layout::Pattern, memory::TagMode, policy::Policy, tokens::Basis},
    formats::{
        builtin,
        fragment::{Fragment, View, number_list},
        study_link,
    },
    study::plan::{Collection, Design, Plan},
    text::number::grouped,
    ui::prelude::*,
};

/// A longer list is a job for the link's `templates` key.
const MAX_LISTED: usize = 300;

pub fn view(design: RwSignal<Design>, plan: RwSignal<Option<Arc<Plan>>>) -> AnyView {
    let summary = move || {
        let Some(plan) = plan.get() else { return String::new() };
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
    };
    let summary = all(vec![span("strong", t!("design.change") + " "), live_text(summary)]);
    group("panel design", vec![details(summary, move || form(design))])
}

fn form(design: RwSignal<Design>) -> AnyView {
    let set = by_id(
        move || design.get().set,
        move |set| design.set(Design { set, only: Vec::new(), ..design.get_untracked() }),
    );
    let basis = by_id(move || design.get().shared.basis, move |basis| design.write().shared.basis = basis);
    let disclosure = bind(
        move || design.get().shared.disclosure.into(),
        move |percent| design.write().shared.disclosure = percent as u8,
    );
    let layout = |layout: Pattern| match layout {
        Pattern::Given => words(layout_name(layout)),
        _ => all(vec![layout_picture(layout), words(layout.id().to_owned())]),
    };
    all(vec![
        segments("", t!("view.templates"), named(Collection::ALL), set),
        details(words(t!("design.pick-templates")), move || {
            remount(move || design.get().set as usize, move |_| templates(design))
        }),
        ticks(t!("design.layouts"), design, |design| &mut design.layouts, layout),
        ticks(t!("design.policies"), design, |design| &mut design.policies, |policy: Policy| words(policy.name())),
        ticks(t!("memory.tags"), design, |design| &mut design.tags, |tags: TagMode| words(tags.name())),
        row(vec![
            numbers(t!("design.budgets"), design, |design| &mut design.budgets, 0..=100),
            numbers(t!("design.seeds"), design, |design| &mut design.seeds, 0..=u32::MAX),
            select("field", t!("memory.basis"), Arc::new(|| named(Basis::ALL)), basis),
            number_field("field", t!("design.disclosure"), [0, 100], disclosure),
        ]),
        row(vec![button(t!("design.reset"), move || design.set(study_link::read(&Fragment::new(View::Study)).0))]),
    ])
}

/// The last tick cannot be taken away, since a link has no way to say "none".
fn ticks<C: Choice>(
    legend: String,
    design: RwSignal<Design>,
    list: fn(&mut Design) -> &mut Vec<C>,
    label: fn(C) -> AnyView,
) -> AnyView {
    let set = move |chosen: Vec<C>| {
        let mut design = design.write();
        if chosen.is_empty() {
            app().notices.refuse(t!("study.nothing-chosen"));
        } else {
            *list(&mut design) = chosen;
        }
    };
    let chosen = bind(move || list(&mut design.get()).clone(), set);
    fieldset(
        legend,
        C::ALL.iter().map(|&choice| checkbox(label(choice), member_of(chosen.clone(), choice, C::ALL))).collect(),
    )
}

fn numbers(
    label: String,
    design: RwSignal<Design>,
    list: fn(&mut Design) -> &mut Vec<u32>,
    range: RangeInclusive<u32>,
) -> AnyView {
    let refusal = t!("design.bad-list", field = label, least = range.start(), most = range.end());
    let parse = move |text: String| match number_list(&text, &range) {
        Some(numbers) => *list(&mut design.write()) = numbers,
        None => app().notices.refuse(refusal.clone()),
    };
    field("field", label, bind(move || study_link::numbers(list(&mut design.get()), ", "), parse)).on_leaving().view()
}

fn templates(design: RwSignal<Design>) -> AnyView {
    let library = &app().library;
    library.fetch_listings();
    let tick = move |(id, title): (String, String)| {
        let own = id.clone();
        let toggle = move |is_on: bool| {
            let only = &mut design.write().only;
            only.retain(|other| *other != own);
            only.extend(is_on.then(|| own.clone()));
        };
        checkbox(words(title), bind(move || design.read().only.contains(&id), toggle))
    };
    let is_builtin = design.get().set == Collection::Builtin;
    let listed = move || -> Vec<(String, String)> {
        match is_builtin {
            true => library.listings.get().iter().map(|entry| (entry.id.clone(), entry.title.clone())).collect(),
            false => library
                .shelf
                .read()
                .entries()
                .iter()
                .take(MAX_LISTED)
                .map(|saved| (saved.template.id.clone(), saved.template.title.clone()))
                .collect(),
        }
    };
    let one_each =
        move || design.write().only = builtin::DOMAINS.iter().map(|domain| [domain, "-1"].concat()).collect();
    all(vec![
        row(vec![
            note(t!("design.none-is-all")),
            quiet(t!("design.clear"), move || design.write().only.clear()),
            if is_builtin { quiet(t!("design.one-each"), one_each) } else { nothing() },
        ]),
        remount(move || listed().len(), move |_| group("tick-grid", listed().into_iter().map(tick).collect())),
    ])
}
