//! A histogram of the margin over every layout.

use super::{follow, following_panel};
use crate::{
    engine::{
        decider::Weights,
        landscape::{Bar, Landscape},
        layout::{Holders, Layout},
        memory::TagMode,
        scenario::Action,
        trial::Settings,
    },
    text::number::{grouped, percent, signed},
    ui::{prelude::*, state::stage::Stage},
};

pub fn view(stage: &'static Stage) -> AnyView {
    let landscape = RwSignal::new(None::<Option<Landscape>>);
    // Tags and weights change no margin.
    let inputs = || (stage.case.get(), Settings { tags: TagMode::Shown, weights: Weights::FITTED, ..stage.settings() });
    let job = follow(inputs, async move |(case, settings), pace| {
        landscape.set(Some(Landscape::survey(&case, settings, pace).await))
    });
    let content = maybe(move || {
        Some(match landscape.get()? {
            Some(landscape) => histogram(stage, landscape),
            None if stage.settings().policy.needs_model() => note(t!("landscape.needs-rule")),
            None => note(t!("decision.needs-labels")),
        })
    });
    following_panel("panel landscape", t!("landscape.title"), job, vec![content])
}

fn load(stage: &Stage, holders: &[Holders]) {
    let now = stage.now.get_untracked();
    // The histogram may be a moment behind an edit.
    if holders.len() == now.holders.len()
        && holders.iter().all(|held| held.agents().all(|agent| agent < now.case.template.agents))
    {
        stage.act(Action::SetLayout(Layout::recognised(holders.to_vec(), &now.case.template, &now.draws)));
    }
}

fn histogram(stage: &'static Stage, Landscape { mut bars, layouts, is_sample, without_lead }: Landscape) -> AnyView {
    let now = stage.settled.get();
    let (current, worst) = (now.judgement.as_ref().map(|judgement| judgement.margin), bars[0].example.clone());
    // A fact with two holders, or none, can give a margin that no layout here does.
    if let Some(margin) = current.filter(|margin| bars.iter().all(|bar| bar.margin != *margin)) {
        bars.insert(bars.partition_point(|bar| bar.margin < margin), Bar::unseen(margin, now.holders.clone()));
    }
    let tallest = bars.iter().map(|bar| bar.layouts).max().unwrap_or(1);
    let bar = |Bar { margin, layouts, example, .. }: Bar| {
        let class = ["fill decoy", "fill irrelevant", "fill support"][(margin.signum() + 1) as usize];
        let fill =
            html! { <span class=class style=("height", css_share(layouts as f64 / tallest as f64 * 0.72))></span> };
        let marker = if current == Some(margin) { t!("landscape.you") } else { String::new() };
        let name = [t!("landscape.bar", margin = signed(margin), count = grouped(layouts)), marker.clone()].join(" ");
        let parts = all(vec![
            span("tick", signed(margin) + " "),
            fill,
            span("count", grouped(layouts) + " "),
            span("you", marker),
        ]);
        Button::new("bar", parts, move || load(stage, &example))
            .named(name)
            .pressed(move || current == Some(margin))
            .view()
    };
    let (count, policy) = (grouped(layouts), now.scenario.settings.policy.name());
    let share = t!(
        "landscape.share",
        correct = now.names[now.case.template.correct],
        share = percent(without_lead as f64 / layouts as f64)
    );
    all(vec![
        note(if is_sample {
            t!("landscape.sample", count = count, policy = policy)
        } else {
            t!("landscape.all", count = count, policy = policy)
        }),
        group("histogram", bars.into_iter().map(bar).collect()),
        paragraph("note axis", words(t!("landscape.axis"))),
        group("row spread", vec![sentence(share), button(t!("landscape.worst"), move || load(stage, &worst))]),
    ])
}
