//! The margin, each option's score, and what the simulated decider makes of them.

use super::{ask, step_title};
use crate::{
    engine::{decider::Weights, layout::Layout, template::Role, trial::Judgement},
    formats::fragment::Part,
    llm::{call::Blocked, recall::Recall},
    report::{funnel::pick, published},
    study::paper,
    text::number::{percent, signed},
    ui::{
        prelude::*,
        state::stage::{Now, Stage},
        widgets::document::{column_headings, custom_row, custom_table},
    },
};

pub fn view(stage: &'static Stage) -> AnyView {
    let below = maybe(|| {
        let now = stage.now.get();
        let judgement = now.judgement.as_ref()?;
        Some(all(vec![
            scores(&now, judgement),
            paragraph("explanation", words(explanation(&now, judgement))),
            note(in_paper(&now).unwrap_or_default()),
        ]))
    });
    group(
        "panel decision",
        vec![
            step_title("3", t!("decision.title")),
            status(t!("decision.margin"), "margin", live(|| margin(&stage.now.get()))),
            below,
            stage.part(Part::Model, ask::view),
        ],
    )
}

fn margin(now: &Now) -> AnyView {
    let (Some(judgement), Some(memory)) = (&now.judgement, now.memory()) else {
        return note(match &now.recall {
            Ok(Recall::Summary { .. }) => t!("decision.summary"),
            Err(Blocked::Calls(_)) => t!("decision.no-memory"),
            _ => t!("decision.needs-labels"),
        });
    };
    let kept = |role: Role| memory.kept.iter().filter(|claim| now.case.roles[claim.fact] == role).count();
    let class = ["number decoy", "number", "number support"][(judgement.margin.signum() + 1) as usize];
    let of =
        t!("decision.margin-of", correct = now.names[now.case.template.correct], decoy = now.names[now.case.rival]);
    let sum = t!("decision.sum", support = kept(Role::Support), decoys = kept(Role::Decoy));
    let whole = if now.case.unlabelled == 0 {
        t!("decision.whole", count = now.holders.len(), margin = signed(now.case.full_margin()))
    } else {
        String::new()
    };
    all(vec![
        span(class, signed(judgement.margin)),
        group("", vec![span("strong", [" ", &of].concat()), span("detail", [" ", &sum, " ", &whole].concat())]),
    ])
}

fn scores(now: &Now, judgement: &Judgement) -> AnyView {
    let template = &now.case.template;
    let option = |(option, name): (usize, &String)| {
        let (class, mark) = match option {
            _ if option == template.correct => ("support", t!("decision.correct")),
            _ if option == now.case.rival => ("decoy", t!("decision.decoy")),
            _ => ("irrelevant", String::new()),
        };
        let chance = judgement.probabilities[option];
        let bar = group("chance", vec![meter(class, chance), span("strong", percent(chance))]);
        custom_row(
            all(vec![words([name, " "].concat()), span(class, mark)]),
            vec![words(signed(judgement.scores.each()[option])), bar],
        )
    };
    let decider = if now.scenario.settings.weights == Weights::FITTED {
        t!("decision.simulated-column")
    } else {
        t!("decision.adjusted-column")
    };
    let header = column_headings(vec![t!("editor.option"), t!("decision.score"), decider]);
    custom_table(t!("decision.scores"), header, template.options.iter().enumerate().map(option).collect())
}

fn explanation(now: &Now, judgement: &Judgement) -> String {
    let (correct, best, full) = (now.case.template.correct, judgement.scores.best(), now.case.full_margin());
    let name = &now.names[correct];
    let likeliest = (0..now.names.len())
        .find(|&option| judgement.probabilities.iter().all(|&other| other <= judgement.probabilities[option]));
    let outcome = match judgement.scores.leader() {
        Some(leader) if leader == correct && judgement.margin > full => t!("explain.tilted", correct = name),
        Some(leader) if leader == correct && judgement.margin == full => t!("explain.faithful", correct = name),
        Some(leader) if leader == correct => t!("explain.narrow", correct = name),
        Some(leader) if leader == now.case.rival => t!("explain.decoy", decoy = now.names[leader]),
        Some(leader) => t!("explain.third", leader = now.names[leader]),
        None => t!("explain.tie", tie = pick(&best, &now.names)),
    };
    let swayed = likeliest
        .filter(|option| !best.contains(option) && judgement.probabilities[*option] > judgement.probabilities[best[0]]);
    swayed.map_or(outcome.clone(), |option| [outcome, t!("explain.swayed", option = now.names[option])].join(" "))
}

fn in_paper(now: &Now) -> Option<String> {
    let (Layout::Pattern(layout), settings) = (&now.scenario.layout, &now.scenario.settings) else { return None };
    let figure = paper::accuracy(settings.policy, layout.id()).filter(|_| paper::applies(settings))?;
    Some(t!("decision.in-paper", figures = published(Some(figure))))
}
