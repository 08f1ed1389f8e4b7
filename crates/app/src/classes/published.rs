//! The published results that a class is set beside, and the lesson plan.

use engine::Choice;
use study::{Mean, paper};

use super::{settings::Way, timer::TimedPhase};
use crate::{
    shared::{
        report::{Block, Cell, Section, Table},
        text::member,
    },
    t,
};

/// A study's share of right decisions, with the facts split and with every fact.
pub(crate) struct PublishedResult {
    pub(crate) name: String,
    pub(crate) split: Option<f64>,
    pub(crate) control: Option<f64>,
}

pub(crate) fn published() -> [PublishedResult; 2] {
    let models = |measure: &str, policy: &str| {
        let figure = paper::figure("hiddenbench", measure, policy, "given")?;
        Mean::of(&mut figure.into_iter().map(|points| Some(points? / 100.0)))
    };
    [
        // Stasser and Titus (1985).
        PublishedResult { name: t!("debrief.people"), split: Some(0.18), control: Some(0.83) },
        PublishedResult {
            name: t!("debrief.models"),
            split: models("live discussion: group vote", ""),
            control: models("live discussion: accuracy", "all"),
        },
    ]
}

/// With no way, it is the plan for any of them.
pub(crate) fn plan(way: Option<Way>) -> Section {
    let tally = way.map_or("tally".to_owned(), |way| ["tally-", way.id()].concat());
    let mut plan = Table::new(t!("plan.title"), vec![t!("plan.what"), t!("plan.minutes")]);
    let phases = TimedPhase::ALL.iter().map(|phase| (phase.id(), phase.minutes()));
    for (step, minutes) in
        [("seat", 4)].into_iter().chain(phases).chain([("tally", 5), ("reveal", 10), ("remedies", 7)])
    {
        let hint = [if step == "tally" { &tally } else { step }, ".hint"].concat();
        let heading = Cell::detailed(member("plan", step), member("plan", &hint));
        plan.rows.push(vec![heading, Cell::new(minutes.to_string())]);
    }
    Section { title: t!("plan.title"), blocks: vec![Block::Table(plan)] }
}
