//! The slides of the class's own results. Each bar says what it is a share of.

use engine::Role;

use crate::{
    classes::{
        class::Class,
        groups::{GroupCondition, Remedy, Round},
        published::published as published_figures,
        results::{Ballot, HandQuestion, RoundTally, summary::sum},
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

fn mentioned(tally: &RoundTally, condition: GroupCondition, of_shared: bool) -> Option<f64> {
    rate(sum(tally.given(condition).map(|group| group.mentioned(of_shared))))
}

fn right(round: &Round, tally: &RoundTally, condition: GroupCondition) -> Count {
    tally.chose(HandQuestion { ballot: Ballot::Decision, condition }, round.exercise.template.correct)
}

/// It comes before the answer, so every option has the same colour.
pub(crate) fn choices(round: &Round, tally: &RoundTally) -> Option<Slide> {
    let panel = |(title, ballot): (String, Ballot)| {
        let conditions = [GroupCondition::Split, GroupCondition::Remedy];
        let chose = |option| {
            sum(conditions.into_iter().map(|condition| tally.chose(HandQuestion { ballot, condition }, option)))
        };
        let bar = |(option, name): (usize, &String)| Bar::counted(name.clone(), chose(option), Role::Irrelevant);
        (title, round.exercise.template.options.iter().enumerate().map(bar).collect())
    };
    let ballots = [
        (t!("debrief.before"), Ballot::FirstVote),
        (t!("debrief.groups"), Ballot::Decision),
        (t!("debrief.after"), Ballot::SecondVote),
    ];
    let has_controls = tally.given(GroupCondition::Control).next().is_some();
    let note = if has_controls { t!("reveal.from-split") } else { t!("reveal.from-class") };
    Slide::of_bars(t!("debrief.choices"), ballots.map(panel).into(), note).if_any()
}

pub(crate) fn mentions(tally: &RoundTally) -> Option<Slide> {
    let bar = |label: String, of_shared: bool| {
        Bar::as_percentage(label, mentioned(tally, GroupCondition::Split, of_shared), Role::Irrelevant)
    };
    let bars = vec![bar(t!("reveal.shared"), true), bar(t!("reveal.private"), false)];
    Slide::of_bars(t!("debrief.mentions"), vec![(t!("debrief.mentions-note"), bars)], t!("reveal.mentions-note"))
        .if_any()
}

pub(crate) fn published(round: &Round, tally: &RoundTally) -> Slide {
    let conditions = [(GroupCondition::Split, t!("debrief.split")), (GroupCondition::Control, t!("debrief.control"))];
    let own =
        conditions.clone().map(|(condition, label)| Bar::counted(label, right(round, tally, condition), Role::Support));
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

pub(crate) fn side_by_side(class: &Class, remedy: Remedy, second: &RoundTally) -> Slide {
    let rounds = &class.header.seating.rounds;
    let first = class.tally(0);
    let panel = |title: String, round: &Round, tally: &RoundTally, condition: GroupCondition| {
        let private = mentioned(tally, condition, false);
        let bars = vec![
            Bar::counted(t!("reveal.groups-right"), right(round, tally, condition), Role::Support),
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
