//! Does the policy matter once the margin is known? Correctness on margin, tone and policy, with an intercept for
//! each template. For real models only: the simulated decider has the answer built in.

pub mod mixed;

use engine::{Policy, choices, memory::TagMode};

use crate::{analysis::Results, statistics::chi_squared_tail};
use mixed::{Cluster, Fit, Observation};

const LEAST_TEMPLATES: usize = 5;
/// The usual rule of thumb: this many of the rarer outcome for each coefficient.
const EVENTS_PER_TERM: f64 = 10.0;

choices! {
    /// Why there is no regression.
    RegressionObstacle in "regression" {
        OnePolicy = "one-policy",
        TooLittle = "too-little",
        Separation = "separation",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Regression {
    /// The first is the reference that the others are compared with.
    pub policies: Vec<Policy>,
    /// A tone that never varies is left out.
    pub has_tone: bool,
    /// The coefficients are the intercept, the margin, the tone, and each policy after the first.
    pub fit: Fit,
    /// The likelihood-ratio test of all the policy terms together.
    pub policy_p: f64,
    pub decisions: usize,
}

/// What a decision is explained by.
#[derive(Clone, Copy, PartialEq)]
struct Terms {
    margin: i32,
    tone: i32,
    /// A position in [`Regression::policies`].
    policy: usize,
}

/// One template's decisions that have the same terms.
#[derive(Clone, Copy)]
struct Row {
    terms: Terms,
    successes: f64,
    trials: f64,
}

impl Row {
    /// With a term for each of so many policies after the first.
    fn observation(self, has_tone: bool, policy_terms: usize) -> Observation {
        let mut predictors = vec![1.0, self.terms.margin.into()];
        if has_tone {
            predictors.push(self.terms.tone.into());
        }
        for policy in 1..=policy_terms {
            predictors.push(if policy == self.terms.policy { 1.0 } else { 0.0 });
        }
        Observation { predictors, successes: self.successes, trials: self.trials }
    }
}

impl Regression {
    /// Over the decisions, in one tag mode, on memories that have a budget and an exact margin.
    pub fn of(results: Results, tags: TagMode) -> Result<Self, RegressionObstacle> {
        let plan = results.plan;
        let mut policies = Vec::new();
        let mut tallies: Vec<Vec<Row>> = vec![Vec::new(); plan.cases.len()];
        for (number, outcome) in results.outcomes.iter().enumerate() {
            let trial = plan.trial(number);
            let condition = plan.conditions[trial.condition];
            let (Some(kept), Some(margin), Some(correct)) = (&outcome.kept, outcome.margin(), outcome.accuracy())
            else {
                continue;
            };
            if condition.tags == tags && condition.budget.is_some() && !condition.policy.writes_text() {
                let policy = position_or_add(&mut policies, &|known| *known == condition.policy, condition.policy);
                let terms = Terms { margin, tone: kept.tone(&plan.cases[trial.template]), policy };
                let tally = &mut tallies[trial.template];
                let row = position_or_add(tally, &|row| row.terms == terms, Row { terms, successes: 0.0, trials: 0.0 });
                tally[row].successes += correct;
                tally[row].trials += 1.0;
            }
        }
        tallies.retain(|tally| !tally.is_empty());

        let rows = || tallies.iter().flatten();
        let has_tone = rows().zip(rows().skip(1)).any(|(first, second)| first.terms.tone != second.terms.tone);
        let right: f64 = rows().map(|row| row.successes).sum();
        let all: f64 = rows().map(|row| row.trials).sum();
        // The first policy is the intercept. Beside the policies are the margin and perhaps the tone.
        let terms = policies.len() + if has_tone { 2 } else { 1 };
        if policies.len() < 2 {
            return Err(RegressionObstacle::OnePolicy);
        } else if tallies.len() < LEAST_TEMPLATES || f64::min(right, all - right) < EVENTS_PER_TERM * terms as f64 {
            return Err(RegressionObstacle::TooLittle);
        }

        let fit_with = |policy_terms: usize| {
            let observe = |row: &Row| row.observation(has_tone, policy_terms);
            let groups: Vec<Cluster> = tallies.iter().map(|tally| tally.iter().map(observe).collect()).collect();
            mixed::fit(&groups).ok_or(RegressionObstacle::Separation)
        };
        let fit = fit_with(policies.len() - 1)?;
        let without = fit_with(0)?;
        let policy_p = chi_squared_tail(2.0 * (fit.log_likelihood - without.log_likelihood), policies.len() - 1);
        Ok(Self { policies, has_tone, fit, policy_p, decisions: all as usize })
    }
}

fn position_or_add<T>(items: &mut Vec<T>, is_it: &dyn Fn(&T) -> bool, new: T) -> usize {
    items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new);
        items.len() - 1
    })
}
