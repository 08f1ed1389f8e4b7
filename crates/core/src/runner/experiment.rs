//! A run with all that version 2 adds to it.

use super::run::Run;
use crate::{
    llm::{live::Talk, memories::Memories, method::Method},
    study::plan::Plan,
    text::Choice,
};

#[derive(Clone, Debug)]
pub struct Experiment {
    pub run: Run,
    pub method: Method,
    /// It was set up for batch files, so live calls are not its usual way on.
    pub by_batch: bool,
}

impl Experiment {
    /// A run that version 1 made.
    pub fn first(run: Run) -> Self {
        Self { method: Method::first(&run.endpoint.model), run, by_batch: false }
    }

    /// With the memories that its design names.
    pub fn with_memories(mut self, memories: &Memories) -> Self {
        let is_named = |name: &str| self.run.plan.design.own_policies().any(|policy| policy.id() == name);
        self.method.memories = memories.clone();
        self.method.memories.retain(|name, _| is_named(name));
        self
    }

    /// Whether it makes the very calls that a new run of these would.
    pub fn repeats(&self, plan: &Plan, talk: Talk, method: &Method) -> bool {
        let own = &self.run.plan;
        let has_same_templates =
            own.cases.iter().map(|case| &case.template).eq(plan.cases.iter().map(|case| &case.template));
        // The designs name the memories.
        let method = Method { memories: self.method.memories.clone(), ..method.clone() };
        (&own.design, self.run.talk, &self.method) == (&plan.design, talk, &method) && has_same_templates
    }
}
