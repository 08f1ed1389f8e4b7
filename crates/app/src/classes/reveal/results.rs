//! The slides of the class's own results. Each bar says what it is a share of.

use engine::Role;

use crate::{
    classes::{
        class::Class,
        groups::{GroupCondition, Remedy, Round},
        published::published as published_figures,
        results::{
            Ballot,
            summary::{GroupResult, sum},
        },
    },
    shared::{
        report::{
            Bar, Slide,
            figures::{Count, rate},
        },
        text::Named,
    },
    t,
};

fn total(results: &[GroupResult], conditions: &[GroupCondition], count: impl Fn(&GroupResult) -> Count) -> Count {
    sum(results.iter().filter(|group| conditions.contains(&group.condition)).map(count))
}

fn right(round: &Round, results: &[GroupResult], condition: GroupCondition) -> Count {
    total(results, &[condition], |group| group.chose(Ballot::Decision, round.exercise.template.correct))
}

pub(crate) fn choices(round: &Round, results: &[GroupResult]) -> Option<Slide> {
    let template = &round.exercise.template;
    let tone = |option: usize| match option {
        option if option == template.correct => Role::Support,
        option if option == template.rival() => Role::Decoy,
        _ => Role::Irrelevant,
    };
    let panel = |(title, ballot): (String, Ballot)| {
        let chose = |option| {
            total(results, &[GroupCondition::Split, GroupCondition::Remedy], |group| group.chose(ballot, option))
        };
        let bar = |(option, name): (usize, &String)| Bar::counted(name.clone(), chose(option), tone(option));
        (title, template.options.iter().enumerate().map(bar).collect())
    };
    let ballots = [
        (t!("debrief.before"), Ballot::FirstVote),
        (t!("debrief.groups"), Ballot::Decision),
        (t!("debrief.after"), Ballot::SecondVote),
    ];
    let has_controls = results.iter().any(|group| group.condition == GroupCondition::Control);
    let note = if has_controls { t!("reveal.from-split") } else { t!("reveal.from-class") };
    Slide::of_bars(t!("debrief.choices"), ballots.map(panel).into(), note).if_any()
}

pub(crate) fn mentions(results: &[GroupResult]) -> Option<Slide> {
    let bar = |label: String, of_shared: bool| {
        Bar::as_percentage(
            label,
            rate(total(results, &[GroupCondition::Split], |group| group.mentioned(of_shared))),
            Role::Irrelevant,
        )
    };
    let bars = vec![bar(t!("reveal.shared"), true), bar(t!("reveal.private"), false)];
    Slide::of_bars(t!("debrief.mentions"), vec![(t!("debrief.mentions-note"), bars)], t!("reveal.mentions-note"))
        .if_any()
}

pub(crate) fn published(round: &Round, results: &[GroupResult]) -> Slide {
    let conditions = [(GroupCondition::Split, t!("debrief.split")), (GroupCondition::Control, t!("debrief.control"))];
    let own = conditions
        .clone()
        .map(|(condition, label)| Bar::counted(label, right(round, results, condition), Role::Support));
    let mut panels = vec![(t!("debrief.this-class"), own.into())];
    for study in published_figures() {
        let bars = conditions
            .iter()
            .zip([study.split, study.control])
            .map(|((_, label), share)| Bar::as_percentage(label.clone(), share, Role::Support));
        panels.push((study.name, bars.collect()));
    }
    Slide::of_bars(t!("reveal.found"), panels, t!("reveal.credits"))
}

pub(crate) fn side_by_side(class: &Class, remedy: Remedy, second: &[GroupResult]) -> Slide {
    let rounds = &class.header.seating.rounds;
    let first = class.results(0);
    let panel = |title: String, round: &Round, results: &[GroupResult], condition: GroupCondition| {
        let private = rate(total(results, &[condition], |group| group.mentioned(false)));
        let bars = vec![
            Bar::counted(t!("reveal.groups-right"), right(round, results, condition), Role::Support),
            Bar::as_percentage(t!("reveal.private-mentioned"), private, Role::Irrelevant),
        ];
        (title, bars)
    };
    let panels = vec![
        panel(t!("class.round", number = 1), &rounds[0], &first, GroupCondition::Split),
        panel(t!("reveal.no-remedy"), &rounds[1], second, GroupCondition::Split),
        panel(t!("reveal.with-remedy", remedy = remedy.name()), &rounds[1], second, GroupCondition::Remedy),
    ];
    Slide::of_bars(t!("reveal.did-it-help"), panels, t!("reveal.remedy-note"))
}
