//! The fields for a run's prices, its cap and its calls at once.

use app::{
    runs::{Limits, LimitsForm, ListedRun, Spending, Unit},
    shared::FieldProblem,
    t,
};
use engine::Choice;
use leptos::prelude::*;

use super::tab_runs::TabRuns;
use crate::{
    components::{NumberField, Select, TextField, named},
    shared::{Notices, spawn},
};

/// A run that has yet to start has an `expected` spending, which gives it a cap until one is typed.
#[component]
pub fn LimitFields(
    #[prop(into)] form: Signal<LimitsForm>,
    #[prop(into)] on_change: Callback<LimitsForm>,
    #[prop(optional)] expected: Option<Signal<Option<Spending>>>,
) -> impl IntoView {
    let tab_runs = expect_context::<TabRuns>();
    let is_new = expected.is_some();
    let expected = expected.unwrap_or_default();
    let problems = Memo::new(move |_| form.get().parse(expected.get()).err().unwrap_or_default());
    let change = move |edit: &dyn Fn(&mut LimitsForm)| {
        let mut new = form.get_untracked();
        edit(&mut new);
        on_change.run(new);
        Ok(())
    };
    let choose_unit = move |id: String| {
        let unit = Unit::from_id(&id).unwrap_or_default();
        _ = change(&|form| if is_new { form.unit = unit } else { form.count_in(unit) });
    };
    let price_in = Signal::derive(move || form.read().prices.input.clone());
    let price_out = Signal::derive(move || form.read().prices.output.clone());
    let price_in_problem = Signal::derive(move || problems.read().prices.input.as_ref().map(ToString::to_string));
    let price_out_problem = Signal::derive(move || problems.read().prices.output.as_ref().map(ToString::to_string));
    let cap_problem = move || problems.get().cap.filter(|problem| *problem != FieldProblem::NoCap || !is_new);
    view! {
        <div class="row limits">
            <TextField
                label=t!("launch.cap")
                waits=true
                input_mode="decimal"
                value=Signal::derive(move || form.read().cap_text(expected.get()).unwrap_or_default())
                commit=move |typed: String| change(&|form| form.cap = Some(typed.clone()))
                refusal=Signal::derive(move || cap_problem().map(|problem| problem.to_string()))
            />
            <Select
                label=t!("launch.unit")
                options=named(Unit::ALL)
                value=Signal::derive(move || form.read().unit.id().to_owned())
                on_choose=choose_unit
            />
            <TextField
                label=t!("launch.price-in")
                waits=true
                input_mode="decimal"
                placeholder=t!("launch.optional")
                value=price_in
                commit=move |typed: String| change(&|form| form.prices.input = typed.clone())
                refusal=price_in_problem
            />
            <TextField
                label=t!("launch.price-out")
                waits=true
                input_mode="decimal"
                placeholder=t!("launch.optional")
                value=price_out
                commit=move |typed: String| change(&|form| form.prices.output = typed.clone())
                refusal=price_out_problem
            />
            <NumberField
                label=t!("launch.concurrency")
                range=1..=64
                value=Signal::derive(move || tab_runs.calls_at_once() as u32)
                on_commit=move |calls: u32| tab_runs.set_concurrency(calls as usize)
            />
        </div>
        <Show
            when=move || form.read().cap.as_ref().is_some_and(|cap| cap.trim().is_empty())
            fallback=|| view! { <p class="note cap-note">{t!("launch.cap-note")}</p> }
        >
            <p class="note cap-note bad">{t!("launch.uncapped")}</p>
        </Show>
    }
}

/// A change applies as soon as the fields make sense together.
#[component]
pub fn RunLimits(listed: Signal<ListedRun>) -> impl IntoView {
    let tab_runs = expect_context::<TabRuns>();
    let notices = expect_context::<Notices>();
    let stored = Memo::new(move |_| listed.read().run.limits);
    // What was typed, beside the stored limits that it was typed over.
    let typed = RwSignal::new(None::<(Limits, LimitsForm)>);
    let form = move || match typed.get() {
        Some((over, form)) if over == stored.get() => form,
        _ => LimitsForm::of(stored.get()),
    };
    let change = move |new: LimitsForm| {
        let id = listed.read().run.id.clone();
        let limits = new.parse(None);
        typed.set(Some((stored.get(), new)));
        let Ok(limits) = limits else { return };
        spawn(async move {
            if let Err(problem) = tab_runs.runs().set_limits(&id, limits).await {
                typed.try_set(None);
                notices.refuse(problem.to_string());
            }
        });
    };
    view! { <LimitFields form=Signal::derive(form) on_change=change /> }
}
