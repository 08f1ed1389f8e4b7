//! How much of each task's accuracy rests on who holds its facts.

use engine::{Holders, Meeting, Pace, draws::ascending};

use crate::{
    analysis::Results,
    layout_range::LayoutRange,
    outcome::Outcome,
    plan::{Plan, Trial},
    statistics::Mean,
};

const KEY_FACTS: usize = 3;
/// Smaller effects than this are not worth naming.
const SMALLEST_EFFECT: f64 = 0.005;

/// One task under one condition.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragility {
    pub condition: usize,
    pub range: LayoutRange,
    /// Largest effect first.
    pub key_facts: Vec<KeyFact>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyFact {
    pub fact: usize,
    /// The simulated change in accuracy when it alone goes from private to shared.
    pub effect: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TaskAudit {
    pub template: usize,
    /// Empty if nothing was scored.
    pub conditions: Vec<Fragility>,
}

impl TaskAudit {
    pub fn under(&self, condition: usize) -> Option<&Fragility> {
        self.conditions.iter().find(|fragility| fragility.condition == condition)
    }
}

/// Every task under these conditions.
pub async fn audit(results: Results<'_>, conditions: &[usize], pace: &dyn Pace) -> Vec<TaskAudit> {
    let plan = results.plan;
    let mut tasks = Vec::new();
    for template in 0..plan.cases.len() {
        let mut task = TaskAudit { template, conditions: Vec::new() };
        for &condition in conditions {
            let accuracies: Vec<Option<f64>> =
                (0..plan.design.layouts.len()).map(|layout| results.accuracy(template, layout, condition)).collect();
            let Some(range) = LayoutRange::of_known(&accuracies) else { continue };
            let key_facts = key_facts(plan, template, condition, pace).await;
            task.conditions.push(Fragility { condition, range, key_facts });
        }
        tasks.push(task);
    }
    tasks
}

async fn key_facts(plan: &Plan, template: usize, condition: usize, pace: &dyn Pace) -> Vec<KeyFact> {
    let mut effects = vec![Mean::default(); plan.cases[template].labels.len()];
    for layout in 0..plan.design.layouts.len() {
        for seed in 0..plan.design.seeds.len() {
            let trial = Trial { template, layout, seed, condition };
            plan.with_meeting(trial, &mut |meeting| add_effects(&mut effects, meeting, plan, trial));
            pace.yield_now(template as f64 / plan.cases.len() as f64).await;
        }
    }
    let effect = |fact: usize| effects[fact].value().unwrap_or_default();
    let order = largest_first(&mut (0..effects.len()).map(|fact| effect(fact).abs()));
    order
        .into_iter()
        .take(KEY_FACTS)
        .map(|fact| KeyFact { fact, effect: effect(fact) })
        .filter(|key| key.effect.abs() >= SMALLEST_EFFECT)
        .collect()
}

/// Switches each fact in turn between private and shared, and notes what sharing it does.
fn add_effects(effects: &mut [Mean], meeting: &Meeting, plan: &Plan, trial: Trial) {
    let settings = plan.settings(trial);
    let agents = meeting.case.template.agents;
    let Some(before) = Outcome::simulated(meeting, &settings).accuracy() else { return };
    let mut holders = meeting.holders.to_vec();
    for (fact, effect) in effects.iter_mut().enumerate() {
        let was_shared = holders[fact].count() == agents;
        holders[fact] =
            if was_shared { Holders::only((fact + trial.seed) % agents) } else { Holders::everyone(agents) };
        let moved = Meeting::hold(meeting.case, meeting.draws, &holders, settings.disclosure);
        let after = Outcome::simulated(&moved, &settings).accuracy();
        effect.add(after.map(|after| if was_shared { before - after } else { after - before }));
        holders[fact] = meeting.holders[fact];
    }
}

/// The positions of values between -1 and 1, from the largest down.
fn largest_first(values: &mut dyn Iterator<Item = f64>) -> Vec<usize> {
    ascending(values.map(|value| ((1.0 - value) * 1e9) as u32))
}
