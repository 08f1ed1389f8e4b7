//! The slides of a case's plot: each twist, with its holders standing up.

use crate::{
    classes::{
        exercises::{Exercise, ToldTwist},
        results::summary::{GroupResult, mention_rate},
    },
    shared::{
        report::{Body, HeldFact, ShownTwist, Slide},
        text::list,
    },
    t,
};

pub(super) fn slide(exercise: &Exercise, twist: &ToldTwist, results: &[GroupResult]) -> Slide {
    let holders = exercise.holders();
    let template = &exercise.template;
    let role = |fact: usize| holders[fact].agents().next().filter(|_| holders[fact].count() < exercise.roles.len());
    let subject = |fact: usize| template.facts[fact].label.option.map(|option| &template.options[option]);
    let held = |&fact: &usize| HeldFact {
        role: role(fact),
        holders: role(fact).map_or_else(|| t!("reveal.all-knew"), |_| exercise.holder_names(holders[fact])),
        subject: subject(fact).filter(|name| !template.facts[fact].text.starts_with(name.as_str())).cloned(),
        text: template.facts[fact].text.clone(),
        mentioned: mention_rate(results, fact),
    };
    let mut names = Vec::new();
    for name in twist.facts.iter().filter_map(|&fact| role(fact)).map(|role| exercise.role_name(role)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let turn = ShownTwist {
        clues: twist.facts.iter().map(held).collect(),
        meaning: twist.means.to_owned(),
        beliefs: twist.undoes.iter().map(held).collect(),
    };
    let has_bars = turn.clues.iter().chain(&turn.beliefs).any(|fact| fact.mentioned.is_some());
    let title = if names.is_empty() { t!("reveal.put-together") } else { t!("reveal.stand-up", roles = list(&names)) };
    Slide::new(title, Body::Twist(turn), if has_bars { t!("reveal.bar-note") } else { String::new() })
}
