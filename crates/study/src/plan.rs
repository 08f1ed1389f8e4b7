//! What a study varies, and the numbering of its trials.

use std::{collections::HashMap, sync::Arc};

use engine::{
    Case, Choice, Layout, Meeting, Pattern, Policy, Scenario, Settings, Template, choices, draws::Draws,
    memory::TagMode,
};

pub const MAX_DECISIONS: usize = 1_000_000;
/// Frozen: a link or a command that names no policies means these.
const DEFAULT_POLICIES: [Policy; 7] = [
    Policy::RAREST,
    Policy::FIRST,
    Policy::RANDOM,
    Policy::SPEAKERS,
    Policy::RELEVANT,
    Policy::BALANCED,
    Policy::EVERYTHING,
];
/// The one policy that the user's own code is set beside, unless they choose others.
pub const REFERENCE: Policy = Policy::BALANCED;
/// The user's own memory is read without tags, so it runs once and not once per tag mode.
pub const OWN_TAGS: TagMode = TagMode::Hidden;

choices! {
    Collection in "set" {
        Builtin = "builtin",
        Mine = "mine",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub set: Collection,
    /// The ids to take from the set, or none for all of it.
    pub only: Vec<String>,
    pub layouts: Vec<Pattern>,
    pub policies: Vec<Policy>,
    pub budgets: Vec<u32>,
    pub tags: Vec<TagMode>,
    pub seeds: Vec<u32>,
    /// The basis, disclosure and weights, which every trial shares.
    pub shared: Settings,
}

/// The paper's design.
impl Default for Design {
    fn default() -> Self {
        Self {
            set: Collection::Builtin,
            only: Vec::new(),
            layouts: Pattern::standard().to_vec(),
            policies: DEFAULT_POLICIES.to_vec(),
            budgets: vec![40, 60, 80],
            tags: vec![TagMode::Shown],
            seeds: vec![17, 42, 91],
            shared: Settings::default(),
        }
    }
}

impl Design {
    /// The user's own memory is read without tags, so the others are then run without them too.
    pub fn include(&mut self, policy: Policy) {
        if !self.policies.contains(&policy) {
            // The newest pipeline's result is shown first.
            self.policies.insert(if policy.is_pipeline() { 0 } else { self.policies.len() }, policy);
        }
        // A link lists them in this order.
        self.policies.sort_by_key(|policy| (policy.is_own(), policy.is_pipeline()));
        if policy.is_own() && !self.tags.contains(&OWN_TAGS) {
            self.tags.push(OWN_TAGS);
        }
    }

    pub fn has_own_policies(&self) -> bool {
        self.own_policies().next().is_some()
    }

    /// A gate applies to the user's own code, or to every policy if there is none.
    pub fn tests(&self, policy: Policy) -> bool {
        policy.is_own() || !self.has_own_policies()
    }

    pub fn has_own_memories(&self) -> bool {
        self.own_policies().any(|policy| !policy.is_pipeline())
    }

    pub fn has_pipelines(&self) -> bool {
        self.own_policies().any(Policy::is_pipeline)
    }

    pub fn own_policies(&self) -> impl Iterator<Item = Policy> {
        self.policies.iter().copied().filter(|policy| policy.is_own())
    }
}

/// One way of making a memory. A control has no budget, so it runs once and not once per budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub policy: Policy,
    pub budget: Option<u8>,
    pub tags: TagMode,
}

impl Condition {
    /// The same in every plan.
    pub fn id(self) -> String {
        format!("{}/{}/{}", self.policy.id(), self.budget.unwrap_or(100), self.tags.id())
    }
}

/// A trial's position on each axis of its plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub template: usize,
    pub layout: usize,
    pub seed: usize,
    pub condition: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanProblem {
    NoTemplates,
    NothingChosen,
    /// It would have so many decisions.
    TooLarge(usize),
    /// The key fact is to go to an agent that some template lacks, or round teams of different sizes.
    UnevenTeams,
}

/// Trials are numbered by template, layout, seed and condition. Those that differ only in condition share a meeting.
#[derive(Clone, Debug)]
pub struct Plan {
    pub design: Design,
    pub cases: Vec<Case>,
    /// Each template's id, numbered where two share one.
    pub names: Vec<String>,
    pub conditions: Vec<Condition>,
}

impl Plan {
    /// Whether any evidence counts more than once.
    pub fn has_weights(&self) -> bool {
        self.cases.iter().any(|case| case.template.has_weights())
    }

    pub fn new(mut design: Design, templates: Vec<Arc<Template>>) -> Result<Self, PlanProblem> {
        design.layouts = spelled_out(&design.layouts, &templates)?;
        let mut conditions = Vec::new();
        for &policy in &design.policies {
            let budgets = design.budgets.iter().map(|&budget| policy.has_budget.then_some(budget as u8));
            for budget in budgets.take(if policy.has_budget { usize::MAX } else { 1 }) {
                let modes = if policy.is_own() { &[OWN_TAGS][..] } else { &design.tags };
                conditions.extend(modes.iter().map(|&tags| Condition { policy, budget, tags }));
            }
        }
        let axes = [templates.len(), design.layouts.len(), design.seeds.len(), conditions.len()];
        let count = axes.into_iter().fold(1_usize, usize::saturating_mul);
        if templates.is_empty() {
            return Err(PlanProblem::NoTemplates);
        }
        if count == 0 {
            return Err(PlanProblem::NothingChosen);
        }
        if count > MAX_DECISIONS {
            return Err(PlanProblem::TooLarge(count));
        }

        let mut uses: HashMap<&str, usize> = HashMap::new();
        let mut names = Vec::new();
        for template in &templates {
            let number = *uses.entry(&template.id).and_modify(|uses| *uses += 1).or_insert(1);
            names.push(if number == 1 { template.id.clone() } else { format!("{}~{number}", template.id) });
        }
        Ok(Self { design, names, conditions, cases: templates.into_iter().map(Case::new).collect() })
    }

    pub fn meetings(&self) -> usize {
        self.cases.len() * self.design.layouts.len() * self.design.seeds.len()
    }

    pub fn trials(&self) -> usize {
        self.meetings() * self.conditions.len()
    }

    pub fn number(&self, Trial { template, layout, seed, condition }: Trial) -> usize {
        ((template * self.design.layouts.len() + layout) * self.design.seeds.len() + seed) * self.conditions.len()
            + condition
    }

    pub fn trial(&self, number: usize) -> Trial {
        let meeting = number / self.conditions.len();
        let seeds = self.design.seeds.len();
        let layouts = self.design.layouts.len();
        Trial {
            template: meeting / seeds / layouts,
            layout: meeting / seeds % layouts,
            seed: meeting % seeds,
            condition: number % self.conditions.len(),
        }
    }

    /// Such as `bus-1/psp/17`. Unlike its number, it stays the same when the design grows.
    pub fn meeting_id(&self, trial: Trial) -> String {
        let layout = self.design.layouts[trial.layout].id();
        format!("{}/{layout}/{}", self.names[trial.template], self.design.seeds[trial.seed])
    }

    /// Such as `bus-1/psp/17/rarest/60/shown`.
    pub fn trial_id(&self, trial: Trial) -> String {
        [self.meeting_id(trial), self.conditions[trial.condition].id()].join("/")
    }

    /// The condition that runs a policy at a budget, which a control ignores.
    pub fn condition(&self, policy: Policy, budget: u8, tags: TagMode) -> Option<usize> {
        let tags = if policy.is_own() { OWN_TAGS } else { tags };
        let wanted = Condition { policy, budget: policy.has_budget.then_some(budget), tags };
        self.conditions.iter().position(|condition| *condition == wanted)
    }

    pub fn settings(&self, trial: Trial) -> Settings {
        let Condition { policy, budget, tags } = self.conditions[trial.condition];
        let shared = self.design.shared;
        Settings {
            policy,
            budget: budget.unwrap_or(shared.budget),
            tags,
            seed: self.design.seeds[trial.seed],
            ..shared
        }
    }

    pub fn scenario(&self, trial: Trial) -> Scenario {
        let template = self.cases[trial.template].template.clone();
        Scenario {
            template,
            layout: Layout::Pattern(self.design.layouts[trial.layout]),
            settings: self.settings(trial),
        }
    }

    /// Holds the scripted meeting that a trial belongs to.
    pub fn with_meeting<T>(&self, trial: Trial, visit: &mut dyn FnMut(&Meeting) -> T) -> T {
        let case = &self.cases[trial.template];
        let draws = Draws::new(&case.template, self.design.seeds[trial.seed]);
        let holders = self.design.layouts[trial.layout].deal(&case.template, &draws);
        visit(&Meeting::hold(case, &draws, &holders, self.design.shared.disclosure))
    }
}

/// With a layout for each agent in place of a rotation.
fn spelled_out(layouts: &[Pattern], templates: &[Arc<Template>]) -> Result<Vec<Pattern>, PlanProblem> {
    let most_agents = templates.iter().map(|template| template.agents).max().unwrap_or(0);
    let mut all = layouts.to_vec();
    if all.contains(&Pattern::Rotate) {
        all.retain(|layout| !matches!(layout, Pattern::Rotate | Pattern::KeyFact(_)));
        all.extend(Pattern::rotation(most_agents));
    }
    let is_lacking = |agent: u8| templates.iter().any(|template| template.agents <= usize::from(agent));
    let is_uneven = all.iter().any(|&layout| matches!(layout, Pattern::KeyFact(agent) if is_lacking(agent)));
    if is_uneven { Err(PlanProblem::UnevenTeams) } else { Ok(all) }
}
