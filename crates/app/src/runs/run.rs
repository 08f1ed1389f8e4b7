//! What is fixed about a run.

use std::{collections::BTreeMap, sync::Arc};

use engine::{Case, Choice};
use llm::{Endpoint, Memories, Method, live::Talk};
use study::Plan;

use super::spending::Limits;

#[derive(Clone, Debug)]
pub struct Run {
    pub id: String,
    /// What the user calls it. Empty until they do.
    pub name: String,
    /// Milliseconds since 1970.
    pub created: f64,
    /// It holds the templates as they were when the run was made.
    pub plan: Arc<Plan>,
    pub talk: Talk,
    pub method: Method,
    pub endpoint: Endpoint,
    pub limits: Limits,
    /// The settings that a test or batch results showed the model to refuse.
    pub refused: Vec<&'static str>,
    /// It was set up for batch files, so live calls are not its usual way on.
    pub by_batch: bool,
    /// For each of the user's memories that a command made, a hash of that command.
    pub commands: BTreeMap<String, String>,
}

impl Run {
    /// With the memories that its design names.
    pub fn with_memories(mut self, memories: &Memories) -> Self {
        let is_named = |name: &str| self.plan.design.own_policies().any(|policy| policy.id() == name);
        self.method.memories = memories.clone();
        self.method.memories.retain(|name, _| is_named(name));
        self
    }

    /// Whether it has every trial that a new run of these would have, and puts each to the model in the same way.
    pub fn covers(&self, plan: &Plan, talk: Talk, method: &Method) -> bool {
        let has_template = |(case, name): (&Case, &String)| {
            let position = self.plan.names.iter().position(|own| own == name);
            position.is_some_and(|position| self.plan.cases[position].template == case.template)
        };
        let has_trials = plan.cases.iter().zip(&plan.names).all(has_template)
            && plan.design.layouts.iter().all(|layout| self.plan.design.layouts.contains(layout))
            && plan.design.seeds.iter().all(|seed| self.plan.design.seeds.contains(seed))
            && plan.conditions.iter().all(|condition| self.plan.conditions.contains(condition));
        has_trials && self.plan.design.shared == plan.design.shared && self.talk == talk && self.method.asks_as(method)
    }
}
