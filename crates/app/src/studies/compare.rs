//! Any two policies, runs or deciders, side by side.

use std::sync::Arc;

use engine::{Choice, Pace};
use llm::{Memories, live::Talk, wording::Slot};
use study::{Condition, Paired, Plan, Results, Side};

use super::{
    decided::Decided,
    report::{
        Focus,
        pairs::{Party, Spent, sections},
        simulated_decider,
    },
};
use crate::{
    memories::{corrections::Corrections, matched::has_own_answer},
    runs::{RunState, money},
    shared::{
        report::Section,
        text::{Named, number::grouped},
    },
    t,
};

/// Whatever has decided a plan's trials.
pub enum Contender {
    Simulated { plan: Arc<Plan>, decided: Decided },
    Run { name: String, run_state: Box<RunState> },
}

/// A comparison that has been worked out, and can be written with any number of its flipped trials.
pub struct Comparison {
    contenders: [(Arc<Contender>, usize); 2],
    spent: [Spent; 2],
    pub paired: Paired,
}

impl Contender {
    pub async fn simulated(plan: Arc<Plan>, memories: &Memories, pace: &dyn Pace) -> Self {
        let decided = Decided::of(&plan, memories, pace).await;
        Self::Simulated { plan, decided }
    }

    pub fn corrected(mut self, corrections: &Corrections) -> Self {
        match &mut self {
            Self::Simulated { plan, decided } => decided.correct(plan, corrections),
            Self::Run { run_state, .. } => run_state.correct(corrections),
        }
        self
    }

    fn is_simulated(&self) -> bool {
        match self {
            Self::Simulated { .. } => true,
            Self::Run { run_state, .. } => run_state.run.method.only_judges,
        }
    }

    pub fn results(&self) -> Results<'_> {
        match self {
            Self::Simulated { plan, decided } => Results { plan, outcomes: &decided.outcomes },
            Self::Run { run_state, .. } => run_state.results(),
        }
    }

    /// Each setting that can move its results, with its value.
    fn settings(&self) -> Vec<(String, String)> {
        let shared = self.results().plan.design.shared;
        let talk = if let Self::Run { run_state, .. } = self { run_state.run.talk } else { Talk::Scripted };
        let mut settings = vec![
            (t!("launch.talk"), talk.name()),
            (t!("memory.disclosure"), shared.disclosure.to_string()),
            (t!("memory.basis"), shared.basis.name()),
        ];
        if let Self::Run { run_state, .. } = self {
            let method = &run_state.run.method;
            settings.extend(Slot::ALL.iter().map(|&slot| (slot.name(), method.wording.get(slot).to_owned())));
            settings.push((t!("method.memory-model"), method.memory_model.clone().unwrap_or_default()));
            settings.push((t!("exchange.thinking"), run_state.run.endpoint.thinking_off.to_string()));
        }
        settings
    }

    /// Who decided these trials. The user's memories may come with answers of their own.
    fn decider(&self, trials: impl ExactSizeIterator<Item = usize>) -> String {
        let (name, matches) = match self {
            Self::Simulated { plan, decided } => (simulated_decider(plan), &decided.matches),
            Self::Run { name, run_state } if self.is_simulated() => {
                (t!("compare.judged", judge = name), run_state.matches())
            }
            Self::Run { name, run_state } => (name.clone(), run_state.matches()),
        };
        let all = trials.len();
        match trials.filter(|&trial| has_own_answer(self.results().plan, matches, trial)).count() {
            0 => name,
            own if own == all => t!("compare.own-answers"),
            own => t!("compare.some-own-answers", decider = name, count = grouped(own)),
        }
    }

    async fn spent(&self, trials: &[usize], pace: &dyn Pace) -> Spent {
        let Self::Run { run_state, .. } = self else { return Spent::default() };
        let limits = run_state.run.limits;
        let spending = run_state.spending_on(trials, pace).await;

        let cost = limits.cost(spending).filter(|_| limits.has_both_prices());
        Spent {
            calls: Some(grouped(spending.calls)),
            tokens_in: Some(grouped(spending.tokens_in as usize)),
            tokens_out: Some(grouped(spending.tokens_out as usize)),
            cost: cost.map(money),
        }
    }
}

/// "Rarest first, budget 60%, tags shown".
pub fn condition_name(Condition { policy, budget, tags }: Condition) -> String {
    let setting =
        budget.map_or_else(|| t!("findings.tags", tags = tags.name()), |budget| Focus::new(budget, tags).name());
    [policy.name(), setting].join(", ")
}

/// The condition with this id, or else the policy at this position, at the usual budget and tag mode.
pub fn condition_in(plan: &Plan, id: &str, otherwise: usize) -> usize {
    let usual = Focus::usual(plan).conditions(plan);
    plan.conditions.iter().position(|&condition| condition.id() == id).unwrap_or(usual[otherwise.min(usual.len() - 1)])
}

impl Comparison {
    /// Each side is a contender with one of its plan's conditions.
    pub async fn of(contenders: [(Arc<Contender>, usize); 2], pace: &dyn Pace) -> Self {
        let sides = contenders
            .each_ref()
            .map(|(contender, condition)| Side { results: contender.results(), condition: *condition });
        let paired = Paired::of(sides, pace).await;
        let mut spent = <[_; 2]>::default();
        for side in 0..2 {
            let trials: Vec<usize> = paired.pairs.iter().map(|pair| pair[side]).collect();
            spent[side] = contenders[side].0.spent(&trials, pace).await;
        }
        Self { contenders, spent, paired }
    }

    pub fn sections(&self, flips: usize) -> Vec<Section> {
        let party = |side: usize| {
            let (contender, condition) = &self.contenders[side];
            let results = contender.results();
            let is_simulated = contender.is_simulated();
            let decider = contender.decider(self.paired.pairs.iter().map(|pair| pair[side]));
            let name = [decider, condition_name(results.plan.conditions[*condition])].join(", ");
            Party { side: Side { results, condition: *condition }, name, is_simulated, spent: self.spent[side].clone() }
        };
        sections(&[0, 1].map(party), &self.paired, &self.other_differences(), flips)
    }

    /// The names of the settings in which the two sides differ, beside those in their names.
    fn other_differences(&self) -> Vec<String> {
        let [first, second] = self.contenders.each_ref().map(|(contender, _)| contender.settings());
        let differs =
            |(name, value): &(String, String)| second.iter().any(|(other, own)| other == name && own != value);
        first.into_iter().filter(differs).map(|(name, _)| name).collect()
    }
}
