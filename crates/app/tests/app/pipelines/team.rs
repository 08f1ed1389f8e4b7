//! A team whose stages can each be given a fault.

use std::sync::Arc;

use app::{memories::briefings::Briefing, studies::Study};
use engine::{Policy, Scores, Template, Unhurried};
use futures::executor::block_on;
use llm::{Given, Memories, MemorySet, Spoken};
use study::{Collection, Design, Plan};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    None,
    /// Agents say only what all of them know.
    Talk,
    /// It keeps only what was said more than once.
    Memory,
    /// It picks the option that the memory favours least.
    Decider,
}

pub(crate) fn quick(templates: &[Arc<Template>]) -> Arc<Plan> {
    let mut design = Design::quick(Collection::Mine, templates);
    design.policies.push(Policy::pipeline("team").unwrap());
    let chosen = templates.iter().filter(|own| design.only.is_empty() || design.only.contains(&own.id));
    Arc::new(Plan::new(design.clone(), chosen.cloned().collect()).unwrap())
}

pub(crate) fn results(plan: &Plan, mut run: impl FnMut(&Briefing, &Template) -> Given) -> Memories {
    let result = |meeting: usize| {
        let briefing = Briefing::of_meeting(plan, meeting);
        let given = run(&briefing, &plan.cases[plan.trial(meeting * plan.conditions.len()).template].template);
        (briefing.id, given)
    };
    let set: MemorySet = (0..plan.meetings()).map(result).collect();
    Memories::from([("team".to_owned(), Arc::new(set))])
}

pub(crate) fn study(plan: &Arc<Plan>, run: impl FnMut(&Briefing, &Template) -> Given) -> Study {
    block_on(Study::with_memories(plan.clone(), results(plan, run), &Unhurried))
}

pub(crate) fn with(fault: Fault) -> impl Fn(&Briefing, &Template) -> Given {
    move |briefing, template| {
        let holders = |fact: &String| briefing.agents.iter().filter(|agent| agent.facts.contains(fact)).count();
        let mut messages = Vec::new();
        let mut kept: Vec<String> = Vec::new();
        for agent in &briefing.agents {
            for fact in agent.facts.iter().filter(|fact| fault != Fault::Talk || holders(fact) > 1) {
                messages.push(Spoken { content: fact.clone(), name: agent.name.clone() });
                if !kept.contains(fact) && (fault != Fault::Memory || holders(fact) > 1) {
                    kept.push(fact.clone());
                }
            }
        }
        let labels = template.facts.iter().filter(|fact| kept.contains(&fact.text)).map(|fact| fact.label);
        let scores = Scores::of(template.options.len(), labels);
        let sign = if fault == Fault::Decider { -1 } else { 1 };
        let rank = |option: &usize| (sign * scores.each()[*option], *option != template.correct);
        let answer = template.options[(0..template.options.len()).max_by_key(rank).unwrap()].clone();
        Given { answer: Some(answer), memory: Some(kept.join("\n")), messages: Some(messages), ..Given::default() }
    }
}

pub(crate) fn answering(answer: &str) -> Given {
    Given { answer: Some(answer.to_owned()), ..Given::default() }
}
