//! The published results that a class is set beside, and the lesson plan.

use engine::Choice;
use study::{Mean, paper};

use super::timer::TimedPhase;
use crate::{
    shared::{
        report::{Block, Cell, Section, Table},
        text::member,
    },
    t,
};

/// Stasser and Titus (1985): the groups that chose well under a hidden profile, and with every fact.
const STASSER_AND_TITUS: [f64; 2] = [0.18, 0.83];

/// Each study's name, and its share of right decisions with the facts split and with every fact.
pub(crate) fn published() -> [(String, [Option<f64>; 2]); 2] {
    let models = |measure: &str, policy: &str| {
        let figure = paper::figure("hiddenbench", measure, policy, "given")?;
        Mean::of(&mut figure.into_iter().map(|points| Some(points? / 100.0)))
    };
    [
        (t!("debrief.people"), STASSER_AND_TITUS.map(Some)),
        (t!("debrief.models"), [models("live discussion: group vote", ""), models("live discussion: accuracy", "all")]),
    ]
}

pub(crate) fn plan() -> Section {
    let mut plan = Table::new(t!("plan.title"), vec![t!("plan.what"), t!("plan.minutes")]);
    let phases = TimedPhase::ALL.iter().map(|phase| (phase.id(), phase.minutes()));
    for (step, minutes) in
        [("seat", 4)].into_iter().chain(phases).chain([("tally", 5), ("reveal", 10), ("remedies", 7)])
    {
        let heading = Cell::detailed(member("plan", step), member("plan", &[step, ".hint"].concat()));
        plan.rows.push(vec![heading, Cell::new(minutes.to_string())]);
    }
    Section { title: t!("plan.title"), blocks: vec![Block::Table(plan)] }
}
