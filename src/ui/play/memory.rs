//! What the memory keeps, and why each other fact was left out.

use super::{settings, step_title};
use crate::{
    engine::{
        memory::{Fate, Line},
        policy::Needs,
        template::Role,
        tokens::Basis,
    },
    formats::fragment::Part,
    llm::{
        call::Blocked,
        recall::{Agreement, Recall},
    },
    report::findings,
    text::number::signed,
    ui::{
        prelude::*,
        state::{
            models::Errand,
            stage::{Now, Stage},
        },
    },
};

pub fn view(stage: &'static Stage) -> AnyView {
    let left_out = || stage.now.get().fates.iter().filter(|fate| **fate != Fate::Kept).count();
    let reasons = move || {
        details(live_text(move || t!("memory.left-out", count = left_out())), move || {
            live(|| reasons(&stage.now.get()))
        })
    };
    let items = live(|| all(lines(&stage.now.get())));
    group(
        "panel memory",
        vec![
            group("row spread", vec![step_title("2", t!("memory.title")), live_note(|| spending(&stage.now.get()))]),
            settings::main(stage),
            live(|| gauge(&stage.now.get())),
            html! { <ol class="lines" aria-label=t!("memory.list") tabindex="0">{items}</ol> },
            maybe(|| remark(&stage.now.get())),
            when(|| matches!(stage.now.get().recall, Err(Blocked::Calls(_))), move || make_with_model(stage)),
            group("drawers", vec![when(move || left_out() > 0, reasons), stage.part(Part::Settings, settings::more)]),
        ],
    )
}

fn spending(now: &Now) -> String {
    match now.recall.as_ref().map(Recall::spending) {
        Err(_) => String::new(),
        Ok((used, budget)) if now.scenario.settings.basis == Basis::Facts && now.memory().is_some() => {
            t!("memory.facts-used", used = used, budget = budget.unwrap_or(used))
        }
        Ok((used, Some(budget))) => t!("memory.tokens-used", used = used, budget = budget),
        Ok((used, None)) => t!("memory.tokens-unlimited", used = used),
    }
}

fn kept_lines(now: &Now) -> &[Line] {
    if let Ok(Recall::Lines { lines, .. }) = &now.recall { lines } else { &[] }
}

fn gauge(now: &Now) -> AnyView {
    let room = now.recall.as_ref().map_or(1, |recall| recall.spending().1.unwrap_or(recall.spending().0).max(1));
    let piece = |line: &Line| {
        let width = css_share(f64::from(line.cost) / f64::from(room));
        html! { <span class=now.case.roles[line.fact].id() style=("width", width)></span> }
    };
    group("gauge", kept_lines(now).iter().map(piece).collect())
}

fn lines(now: &Now) -> Vec<AnyView> {
    if let Ok(Recall::Summary { text, .. }) = &now.recall {
        return vec![html! { <li class="">{words(text.clone())}</li> }];
    }
    let lines = kept_lines(now);
    let line = |(position, line): (usize, &Line)| {
        let role = now.case.roles[line.fact];
        // A transcript repeats facts, and each counts once.
        let is_repeat = lines[..position].iter().any(|earlier| earlier.fact == line.fact);
        let effect = if role == Role::Unlabelled || is_repeat { String::new() } else { signed(role.weight()) };
        let parts = vec![
            span("tags", line.tags.tag_text()),
            span("text", [" ", &now.case.template.facts[line.fact].text].concat()),
        ];
        html! { <li class=role.id() data-effect=effect>{parts}</li> }
    };
    lines.iter().enumerate().map(line).collect()
}

/// Why the memory is empty, or whose labels made it.
fn remark(now: &Now) -> Option<AnyView> {
    let needs = now.scenario.settings.policy.needs;
    Some(match &now.recall {
        Err(Blocked::Labels) => warning(t!("memory.needs-labels")),
        Err(Blocked::Calls(_)) => return None,
        Ok(Recall::Summary { .. }) => note(t!("memory.by-model", model = app().models.name())),
        Ok(Recall::Lines { sorting: Some(sorting), .. }) if sorting.fell_back => warning(t!("memory.fell-back")),
        Ok(Recall::Lines { sorting: Some(sorting), .. }) => {
            let mut agreement = Agreement::default();
            agreement.add(&sorting.labels, &now.case.labels);
            note([t!("memory.by-model", model = app().models.name()), findings::agreement(needs, agreement)].join(" "))
        }
        Ok(Recall::Lines { lines, .. }) if lines.is_empty() => note(t!("memory.empty")),
        Ok(_) if needs == Needs::AuthorLabels && now.case.template.model_labelled => note(t!("editor.model-labelled")),
        Ok(_) => return None,
    })
}

fn make_with_model(stage: &'static Stage) -> AnyView {
    let errand = Errand::new();
    let make = move || {
        let now = stage.now.get_untracked();
        errand.start(Box::new(move |script| Recall::of(script, &now.meeting(), &now.scenario.settings).map(drop)));
    };
    stack(vec![note(t!("memory.needs-model")), row(vec![button(t!("memory.make"), make)]), errand.view()])
}

fn reasons(now: &Now) -> AnyView {
    let reason = |(fact, fate): (usize, &Fate)| {
        let why = match *fate {
            Fate::Kept => return None,
            Fate::NotHeld => t!("fate.not-held"),
            Fate::NotSaid => t!("fate.not-said"),
            Fate::Excluded => t!("fate.excluded"),
            Fate::NoRoom { cost, room, paired: true } => t!("fate.pair", cost = cost, room = room),
            Fate::NoRoom { cost, room, paired: false } => t!("fate.no-room", cost = cost, room = room),
        };
        Some(all(vec![words(now.case.template.facts[fact].text.clone()), span("detail", why)]))
    };
    list("reasons", now.fates.iter().enumerate().filter_map(reason).collect())
}
