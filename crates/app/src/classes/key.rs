//! The teacher's own pages: the key, the twists, the seating and the plan.

use engine::{Holders, Label, Role, Scores, Template, signed};

use super::{
    exercises::Exercise,
    groups::{GroupCondition, Round, Seating},
    header::ClassHeader,
    published::plan,
};
use crate::{
    shared::{
        report::{Block, Section, Table, funnel::pick},
        text::{Named, list},
    },
    t,
};

pub fn pages(header: &ClassHeader, round: usize) -> Vec<Section> {
    let seating = &header.seating;
    let own = &seating.rounds[round];
    let mut pages = vec![key(own)];
    pages.extend(
        twists(&own.exercise).map(|table| Section { title: table.name.clone(), blocks: vec![Block::Table(table)] }),
    );
    if !seating.names().is_empty() {
        pages.push(seating_section(seating, own));
    }
    if round == 0 {
        pages.push(plan(Some(header.settings.way)));
    }
    pages
}

fn key(round: &Round) -> Section {
    let exercise = &round.exercise;
    let holders = round.exercise.holders();
    let template = &exercise.template;
    let mut blocks = vec![Block::Text(t!("key.answer", option = template.options[template.correct]))];
    if let Some(scores) = Scores::held(template, &holders, &|held| held != Holders::NOBODY) {
        let each: Vec<String> = template
            .options
            .iter()
            .zip(scores.each())
            .map(|(name, &score)| format!("{name} {}", signed(score)))
            .collect();
        let best = pick(&scores.best(), &template.options);
        blocks.push(Block::Text(t!("debrief.totals", scores = list(&each), best = best)));
    }
    if template.has_weights() {
        blocks.push(Block::Note(t!("key.weights")));
    }
    if template.unchecked() > 0 {
        blocks.push(Block::Warning(t!("verifier.unchecked", count = template.unchecked())));
    }
    let mut table =
        Table::new(t!("debrief.facts"), vec![t!("funnel.fact"), t!("editor.label"), t!("exercise.holders")]);
    for (position, (fact, held)) in template.facts.iter().zip(holders).enumerate() {
        table.add(vec![
            format!("{}. {}", position + 1, fact.text),
            label_text(fact.label, template),
            exercise.holder_names(held),
        ]);
    }
    blocks.push(Block::Table(table));
    for condition in [GroupCondition::Control, GroupCondition::Remedy] {
        let groups = (0..round.setups.len()).filter(|&group| round.setups[group].condition == condition);
        let groups: Vec<String> = groups.map(|group| (group + 1).to_string()).collect();
        if !groups.is_empty() {
            blocks.push(Block::Text(t!("key.groups", condition = condition.name(), groups = list(&groups))));
        }
    }
    if round.redeal.is_some() {
        blocks.push(Block::Note(t!("key.redealt")));
    }
    blocks.push(Block::Note(t!("class.doubling")));
    Section { title: t!("class.key", title = template.title), blocks }
}

/// None if the exercise has none to tell.
pub(crate) fn twists(exercise: &Exercise) -> Option<Table> {
    let holders = exercise.holders();
    let template = &exercise.template;
    let about = |fact: usize| match template.facts[fact].label.option {
        Some(option) => format!("{}: {}", template.options[option], template.facts[fact].text),
        None => template.facts[fact].text.clone(),
    };
    let mut table = Table::new(t!("twists.title"), vec![t!("twists.means"), t!("twists.facts"), t!("twists.undoes")]);
    for twist in exercise.told_twists() {
        let clues =
            twist.facts.iter().map(|&fact| format!("• {} ({})", about(fact), exercise.holder_names(holders[fact])));
        let beliefs = twist.undoes.iter().map(|&fact| format!("• {}", about(fact)));
        table.add(vec![
            twist.means.to_owned(),
            clues.collect::<Vec<_>>().join("\n"),
            beliefs.collect::<Vec<_>>().join("\n"),
        ]);
    }
    (!table.rows.is_empty()).then_some(table)
}

fn label_text(label: Label, template: &Template) -> String {
    let Some((option, stance)) = label.evidence() else {
        return if label.is_background() { Role::Background.name() } else { String::new() };
    };
    let side = format!("{}: {}", stance.name(), template.options[option]);
    if label.weight > 1 { format!("{side} ×{}", label.weight) } else { side }
}

fn seating_section(seating: &Seating, round: &Round) -> Section {
    let mut table = Table::new(t!("key.seating"), vec![t!("class.groups"), t!("class.students")]);
    for (group, seats) in seating.groups.iter().enumerate() {
        let seat = |seat: usize| format!("{}. {}", seat + 1, seating.students[seats[seat]].name);
        table.add(vec![
            group_name(round, group),
            seating.taken(group).into_iter().map(seat).collect::<Vec<_>>().join("; "),
        ]);
    }
    Section { title: t!("key.seating"), blocks: vec![Block::Table(table)] }
}

/// For the teacher's eyes: it says if the group is special.
pub fn group_name(round: &Round, group: usize) -> String {
    let name = t!("class.group", number = group + 1);
    match round.setups[group].condition {
        GroupCondition::Split => name,
        condition => format!("{name} ({})", condition.name().to_lowercase()),
    }
}
