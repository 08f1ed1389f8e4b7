//! Keeps one scenario, to set beside the next.

use crate::{
    engine::{layout::Layout, memory::Fate, scenario::Action},
    report::{Table, points},
    text::number::{percent, signed},
    ui::{
        prelude::*,
        state::stage::{Now, Stage},
        widgets::document,
    },
};

pub fn view(stage: &'static Stage) -> AnyView {
    let restore = || _ = stage.pinned.get_untracked().map(|pinned| stage.act(Action::Replace(pinned.scenario.clone())));
    let when_pinned =
        move || all(vec![button(t!("pin.restore"), restore), quiet(t!("pin.unpin"), || stage.pinned.set(None))]);
    let comparison = live(|| {
        stage.pinned.get().map_or_else(|| note(t!("pin.hint")), |pinned| comparison(&pinned, &stage.settled.get()))
    });
    let buttons = vec![
        button(t!("pin.pin"), || stage.pinned.set(Some(stage.now.get_untracked()))),
        when(|| stage.pinned.read().is_some(), when_pinned),
    ];
    group(
        "panel pin",
        vec![
            heading(t!("pin.title")),
            comparison,
            row(buttons),
            details(words(t!("focus.title")), || super::focus_link(Arc::new(|| stage.link()))),
        ],
    )
}

fn comparison(pinned: &Now, now: &Now) -> AnyView {
    let mut table = Table::new(t!("pin.title"), vec![t!("live.measure"), t!("pin.pinned"), t!("pin.now")]);
    let mut add = |name: String, read: &dyn Fn(&Now) -> Option<String>| {
        table.add(
            [name].into_iter().chain([pinned, now].map(|side| read(side).unwrap_or_else(|| points(None)))).collect(),
        );
    };
    add(t!("picker.label"), &|side| Some(side.case.template.title.clone()));
    add(t!("pin.layout"), &|side| {
        Some(if let Layout::Pattern(layout) = side.scenario.layout { layout_name(layout) } else { t!("layout.own") })
    });
    add(t!("memory.policy"), &|side| {
        let settings = side.scenario.settings;
        Some(
            [settings.policy.name(), t!("report.focus", budget = settings.budget, tags = settings.tags.name())]
                .join(", "),
        )
    });
    add(t!("decision.margin"), &|side| Some(signed(side.judgement.as_ref()?.margin)));
    add(t!("pin.chance"), &|side| Some(percent(side.judgement.as_ref()?.probabilities[side.case.template.correct])));
    add(t!("pin.only-here"), &|side| {
        let other = if std::ptr::eq(side, pinned) { now } else { pinned };
        let theirs = kept(other);
        Some(kept(side).into_iter().filter(|text| !theirs.contains(text)).collect::<Vec<_>>().join("\n"))
            .filter(|text| !text.is_empty())
    });
    document::table(&table, None)
}

fn kept(now: &Now) -> Vec<&str> {
    now.fates
        .iter()
        .zip(&now.case.template.facts)
        .filter(|(fate, _)| **fate == Fate::Kept)
        .map(|(_, fact)| fact.text.as_str())
        .collect()
}
