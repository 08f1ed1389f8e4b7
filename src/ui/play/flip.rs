//! The fewest moves that flip the result.

use super::board::place_name;
use crate::{
    browser::page,
    engine::{
        flip::{Flip, Goal, Search},
        layout::Drag,
        scenario::Action,
    },
    text::excerpt,
    ui::{prelude::*, state::stage::Stage},
};

pub fn view(stage: &'static Stage) -> AnyView {
    let (job, found) = (Job::new(), RwSignal::new(None::<(Goal, Flip)>));
    watch(move || {
        stage.scenario.track();
        job.cancel();
        found.set(None);
        stage.suggested.set(Vec::new());
    });
    let search = move |goal: Goal| {
        let now = stage.now.get_untracked();
        job.start(async move |pace| {
            let flip = Search { case: &now.case, draws: &now.draws, settings: now.scenario.settings, goal, pace }
                .run(&now.holders)
                .await;
            stage.suggested.set(if let Some(Flip::Found { drags, .. }) = &flip { drags.clone() } else { Vec::new() });
            found.set(flip.map(|flip| (goal, flip)));
            page::focus_soon(".flip-result button".to_owned());
        });
    };
    let leader = || stage.now.get().judgement.as_ref().and_then(|judgement| judgement.scores.leader());
    let flip = move || {
        search(if leader() == Some(stage.template().correct) { Goal::CorrectLosesLead } else { Goal::CorrectLeads })
    };
    let is_impossible = || stage.case.get().unlabelled > 0 || stage.settings().policy.needs_model();
    let close = move || {
        found.set(None);
        stage.suggested.set(Vec::new());
    };
    let result = maybe(move || {
        let (goal, flip) = found.get()?;
        let mut buttons = Vec::new();
        let moves = if let Flip::Found { drags, .. } = &flip { drags.clone() } else { Vec::new() };
        let listed = list("", moves.iter().map(|drag| words(describe(stage, drag))).collect());
        if !moves.is_empty() {
            buttons.push(primary(t!("flip.apply"), move || stage.act(Action::Drag(moves.clone()))));
        }
        if goal == Goal::CorrectLosesLead {
            buttons.push(button(t!("flip.decoy"), move || search(Goal::DecoyLeads)));
        }
        buttons.push(quiet(t!("common.close"), close));
        Some(group(
            "stack flip-result",
            vec![status(t!("flip.button"), "strong", words(summary(goal, &flip))), listed, row(buttons)],
        ))
    });
    all(vec![
        Button::new("button", words(t!("flip.button")), flip).disabled(is_impossible).view(),
        job.view(t!("flip.searching")),
        result,
    ])
}

fn summary(goal: Goal, flip: &Flip) -> String {
    let goal = goal.name();
    match flip {
        Flip::Found { drags, at_least } if drags.len() == *at_least => {
            t!("flip.shortest", count = drags.len(), goal = goal)
        }
        Flip::Found { drags, at_least } => t!("flip.unproved", count = drags.len(), goal = goal, least = at_least),
        Flip::Impossible => t!("flip.impossible", goal = goal),
        Flip::NotFound { at_least } => t!("flip.not-found", goal = goal, least = at_least),
    }
}

fn describe(stage: &Stage, drag: &Drag) -> String {
    let fact = stage.template().facts.get(drag.fact).map(|fact| excerpt(&fact.text, 90)).unwrap_or_default();
    t!("flip.move", fact = fact, from = place_name(drag.from), to = place_name(drag.to))
}
