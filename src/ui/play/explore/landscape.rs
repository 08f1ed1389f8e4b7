//! A histogram of the margin over every layout.

use hidden_profile_core::{
    engine::{
        decider::Weights,
        landscape::{Bar, Landscape},
        layout::{Holders, Layout},
        memory::TagMode,
        scenario::Action,
        trial::Settings,
    },
    t,
    text::{
        Choice,
        number::{grouped, percent, signed},
    },
};
use leptos::{either::Either, prelude::*};

use super::following::{Following, follow};
use crate::ui::{
    components::{Button, css_share},
    state::stage::Stage,
};

/// The tallest bar leaves the rest of the height to its labels.
const TALLEST_SHARE: f64 = 0.72;

#[component]
pub fn Histogram() -> impl IntoView {
    let (stage, surveyed) = (expect_context::<Stage>(), RwSignal::new(None::<Option<Landscape>>));
    // Tags and weights change no margin.
    let inputs =
        move || (stage.case.get(), Settings { tags: TagMode::Shown, weights: Weights::FITTED, ..stage.settings() });
    let job = follow(inputs, async move |(case, settings), pace| {
        surveyed.set(Some(Landscape::survey(&case, settings, pace).await))
    });
    let content = move || {
        let why_not = if stage.settings().policy.needs_model() {
            t!("landscape.needs-rule")
        } else {
            t!("decision.needs-labels")
        };
        let current = stage.outlook.read().judgement.as_ref().map(|judgement| judgement.margin);
        Some(match surveyed.get()? {
            Some(landscape) => Either::Left(view! { <Bars landscape current /> }),
            None => Either::Right(view! { <p class="note">{why_not}</p> }),
        })
    };
    view! { <Following kind="landscape" title=t!("landscape.title") job>{content}</Following> }
}

/// `current` is the margin on the board.
#[component]
fn Bars(landscape: Landscape, current: Option<i32>) -> impl IntoView {
    let (stage, Landscape { mut bars, layouts, is_sample, without_lead }) = (expect_context::<Stage>(), landscape);
    let (outlook, worst) = (stage.outlook.get(), bars[0].example.clone());
    // A fact with two holders, or none, can give a margin that no layout here does.
    if let Some(margin) = current.filter(|margin| bars.iter().all(|bar| bar.margin != *margin)) {
        bars.insert(bars.partition_point(|bar| bar.margin < margin), Bar::unseen(margin, outlook.holders.clone()));
    }
    let tallest = bars.iter().map(|bar| bar.layouts).max().unwrap_or(1);
    let bar = |Bar { margin, layouts, example, .. }: Bar| {
        let marker = if current == Some(margin) { t!("landscape.you") } else { String::new() };
        view! {
            <button
                type="button"
                class="bar"
                aria-label=[t!("landscape.bar", margin = signed(margin), count = grouped(layouts)), marker.clone()].join(" ")
                aria-pressed=(current == Some(margin)).to_string()
                on:click=move |_| load(stage, &example)
            >
                <span>{signed(margin)}" "</span>
                <span
                    class=["fill decoy", "fill irrelevant", "fill support"][(margin.signum() + 1) as usize]
                    style:height=css_share(layouts as f64 / tallest as f64 * TALLEST_SHARE)
                ></span>
                <span class="count">{grouped(layouts)}" "</span>
                <span class="you">{marker.clone()}</span>
            </button>
        }
    };
    let (count, policy) = (grouped(layouts), outlook.scenario.settings.policy.name());
    let share = percent(without_lead as f64 / layouts as f64);
    view! {
        <p class="note">
            {if is_sample { t!("landscape.sample", count = count, policy = policy) } else { t!("landscape.all", count = count, policy = policy) }}
        </p>
        <div class="histogram">{bars.into_iter().map(bar).collect_view()}</div>
        <p class="note axis">{t!("landscape.axis")}</p>
        <div class="row spread">
            <p>{t!("landscape.share", correct = outlook.names[outlook.case.template.correct], share = share)}</p>
            <Button on_press=move || load(stage, &worst)>{t!("landscape.worst")}</Button>
        </div>
    }
}

fn load(stage: Stage, holders: &[Holders]) {
    let outlook = stage.outlook.get();
    // The histogram may be a moment behind an edit.
    let is_at_table = |held: &Holders| held.agents().all(|agent| agent < outlook.case.template.agents);
    if holders.len() == outlook.holders.len() && holders.iter().all(is_at_table) {
        stage.act(Action::SetLayout(Layout::recognised(holders.to_vec(), &outlook.case.template, &outlook.draws)));
    }
}
