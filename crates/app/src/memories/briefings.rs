//! What a pipeline is given: each agent's private facts, with no label, no answer and no word of the layout.

use engine::{Choice, Meeting};
use llm::{rotation, stated_task};
use serde::Serialize;
use study::{Plan, Trial};
use xxhash_rust::xxh64::xxh64;

use super::cases::agent_name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Briefing {
    pub id: String,
    pub task: String,
    /// In the seed's order, so that no place in the list is always right.
    pub options: Vec<String>,
    pub agents: Vec<BriefedAgent>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BriefedAgent {
    pub name: String,
    pub facts: Vec<String>,
}

impl Briefing {
    /// `meeting` is the trial's.
    pub fn of(plan: &Plan, trial: Trial, meeting: &Meeting) -> Self {
        let template = &meeting.case.template;
        let seed = plan.design.seeds[trial.seed];
        let briefed = |agent: usize| {
            let held = meeting.draws.speech[agent].iter().filter(|&&fact| meeting.holders[fact].contains(agent));
            BriefedAgent {
                name: agent_name(agent),
                facts: held.map(|&fact| template.facts[fact].text.clone()).collect(),
            }
        };
        let mut briefing = Self {
            id: [&plan.names[trial.template], plan.design.layouts[trial.layout].id()].join("/"),
            task: stated_task(template),
            options: rotation(template, seed).map(|option| template.options[option].clone()).collect(),
            agents: (0..template.agents).map(briefed).collect(),
        };
        // Frozen: stored answers find their briefings by this hash. It covers all that the user's code saw.
        briefing.id = format!("{:016x}", xxh64(briefing.line().as_bytes(), seed.into()));
        briefing
    }

    pub fn of_meeting(plan: &Plan, number: usize) -> Self {
        let trial = plan.trial(number * plan.conditions.len());
        plan.with_meeting(trial, &mut |meeting| Self::of(plan, trial, meeting))
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
