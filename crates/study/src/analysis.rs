//! A study's results: averaged over seeds, then over layouts within a template, then over templates.

use engine::{Case, FACT_WEIGHTS, FACTS, Pace, Role};

use crate::{
    bootstrap::{Estimate, RELIABLE_TEMPLATES, Sample, bootstrap},
    contrasts::Contrast,
    outcome::{Outcome, Status, Tally},
    plan::{Plan, Trial},
    statistics::{Mean, holm, share},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// One for each condition of the plan.
    pub rows: Vec<ConditionResult>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConditionResult {
    /// The accuracy in each layout of the plan.
    pub layouts: Vec<Option<Estimate>>,
    /// Over the templates that have a result in every layout, since the layout matters so much.
    pub overall: Option<Estimate>,
    pub retention: Retention,
    pub budget_used: Option<f64>,
    pub decoy_among_wrong: Option<f64>,
}

/// The share that is kept of each kind of fact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retention {
    pub support: Option<f64>,
    pub decoys: Option<f64>,
    pub irrelevant: Option<f64>,
    pub private: Option<f64>,
    pub shared: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub contrast: Contrast,
    pub estimate: Estimate,
    pub corrected_p: Option<f64>,
}

/// A plan with its outcomes, in trial order.
#[derive(Clone, Copy)]
pub struct Results<'a> {
    pub plan: &'a Plan,
    pub outcomes: &'a [Outcome],
}

type Measure<'a> = &'a dyn Fn(&Case, &Outcome) -> Option<f64>;

impl<'a> Results<'a> {
    pub fn count(self, status: Status) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.status == status).count()
    }

    pub fn tally(self) -> Tally {
        Tally::of(self.outcomes)
    }

    /// Of one condition, in one layout or in all.
    pub fn tally_in(self, condition: usize, layout: Option<usize>) -> Tally {
        let layouts = layout.map_or(0..self.plan.design.layouts.len(), |layout| layout..layout + 1);
        let of_template = |template| layouts.clone().flat_map(move |layout| self.task(template, layout, condition));
        Tally::of((0..self.plan.cases.len()).flat_map(of_template))
    }

    /// Each template's outcomes.
    pub fn by_template(self) -> impl Iterator<Item = &'a [Outcome]> {
        self.outcomes.chunks(self.outcomes.len().div_ceil(self.plan.cases.len()).max(1))
    }

    /// The fewest templates that a figure may rest on. While answers are lacking, the first few to come say little.
    pub fn least_templates(self) -> usize {
        let answerable = self.by_template().filter(|outcomes| Tally::of(*outcomes).all() > 0).count();
        if self.tally().is_whole() { 1 } else { answerable.min(RELIABLE_TEMPLATES) }
    }

    /// The outcomes of one task, over its seeds.
    pub fn task(self, template: usize, layout: usize, condition: usize) -> impl Iterator<Item = &'a Outcome> {
        let outcome = move |seed: usize| &self.outcomes[self.plan.number(Trial { template, layout, seed, condition })];
        (0..self.plan.design.seeds.len()).map(outcome)
    }

    pub fn accuracy(self, template: usize, layout: usize, condition: usize) -> Option<f64> {
        let mut mean = Mean::default();
        for outcome in self.task(template, layout, condition) {
            mean.add(outcome.accuracy());
        }
        mean.value()
    }

    /// A measure's mean in one condition.
    pub fn mean(self, condition: usize, measure: Measure) -> Option<f64> {
        let [mean] = self.means(condition, |case, outcome| [measure(case, outcome)]);
        mean
    }

    /// The means of several measures, in one pass over the outcomes.
    fn means<const N: usize>(
        self,
        condition: usize,
        measures: impl Fn(&Case, &Outcome) -> [Option<f64>; N],
    ) -> [Option<f64>; N] {
        let add = |means: &mut [Mean; N], values: [Option<f64>; N]| {
            for (mean, value) in means.iter_mut().zip(values) {
                mean.add(value);
            }
        };
        let mut over_templates = [Mean::default(); N];
        for (template, case) in self.plan.cases.iter().enumerate() {
            let mut over_layouts = [Mean::default(); N];
            for layout in 0..self.plan.design.layouts.len() {
                let mut over_seeds = [Mean::default(); N];
                for outcome in self.task(template, layout, condition) {
                    add(&mut over_seeds, measures(case, outcome));
                }
                add(&mut over_layouts, over_seeds.map(Mean::value));
            }
            add(&mut over_templates, over_layouts.map(Mean::value));
        }
        over_templates.map(Mean::value)
    }

    /// The accuracy at each margin that occurs, from the lowest up, over the memories that had a budget.
    pub fn by_margin(self) -> Vec<(i32, Mean)> {
        self.by_margin_in(&|_| true)
    }

    /// The same, over some of the conditions.
    pub fn by_margin_in(self, has_condition: &dyn Fn(usize) -> bool) -> Vec<(i32, Mean)> {
        let counted: Vec<bool> = (0..self.plan.conditions.len()).map(has_condition).collect();
        let outcomes =
            self.outcomes.iter().zip(counted.iter().cycle()).filter_map(|(outcome, counts)| counts.then_some(outcome));
        let reach = *FACTS.end() as i32 * i32::from(*FACT_WEIGHTS.end());
        let mut means: Vec<(i32, Mean)> = (-reach..=reach).map(|margin| (margin, Mean::default())).collect();
        for outcome in outcomes.filter(|outcome| outcome.spending.is_some_and(|size| size.budget.is_some())) {
            if let Some(margin) = outcome.margin() {
                means[(margin + reach) as usize].1.add(outcome.accuracy());
            }
        }
        means.retain(|(_, mean)| mean.count > 0);
        means
    }

    /// A sample for each layout, and one for their mean.
    fn samples(self, condition: usize) -> Vec<Sample> {
        let layouts = self.plan.design.layouts.len();
        let mut samples = vec![Sample::new(); layouts + 1];
        for template in 0..self.plan.cases.len() {
            let mut overall = Mean::default();
            for (layout, sample) in samples[..layouts].iter_mut().enumerate() {
                let accuracy = self.accuracy(template, layout, condition);
                sample.extend(accuracy);
                overall.add(accuracy);
            }
            if overall.count == layouts {
                samples[layouts].extend(overall.value());
            }
        }
        samples
    }

    /// `estimates` are those of its [`samples`](Self::samples).
    fn row(self, condition: usize, mut estimates: Vec<Option<Estimate>>) -> ConditionResult {
        let [support, decoys, irrelevant, private, shared, budget_used, wrong, decoy] =
            self.means(condition, |case, outcome| {
                let kept = outcome.kept.as_ref();
                let kept_of = |role: Role| share(kept?.count(case, role)? as f64, case.count(role) as f64);
                [
                    kept_of(Role::Support),
                    kept_of(Role::Decoy),
                    kept_of(Role::Irrelevant),
                    kept.and_then(|kept| share(kept.spread.private.into(), outcome.held.private.into())),
                    kept.and_then(|kept| share(kept.spread.shared.into(), outcome.held.shared.into())),
                    outcome.spending.and_then(|size| share(size.used.into(), size.budget?.into())),
                    outcome.chances.map(|chances| 1.0 - chances.correct),
                    outcome.chances.map(|chances| chances.decoy),
                ]
            });
        let overall = estimates.pop().flatten();
        let decoy_among_wrong = match (overall, decoy, wrong) {
            (Some(_), Some(decoy), Some(wrong)) => share(decoy, wrong),
            _ => None,
        };
        let retention = Retention { support, decoys, irrelevant, private, shared };
        ConditionResult { overall, layouts: estimates, retention, budget_used, decoy_among_wrong }
    }
}

impl Analysis {
    pub async fn of(results: Results<'_>, pace: &dyn Pace) -> Self {
        Self::estimated_by(async |samples| bootstrap(samples, pace).await, results, pace).await
    }

    /// `estimate` stands for [`bootstrap`], which gives the same for a sample whatever others come with it.
    pub async fn estimated_by(
        estimate: impl AsyncFnOnce(&[Sample]) -> Vec<Option<Estimate>>,
        results: Results<'_>,
        pace: &dyn Pace,
    ) -> Self {
        let plan = results.plan;
        let contrasts = Contrast::all(plan);
        let mut samples: Vec<Sample> =
            contrasts.iter().map(|contrast| contrast.sample(plan, results.outcomes)).collect();
        for condition in 0..plan.conditions.len() {
            samples.extend(results.samples(condition));
            pace.yield_now(0.0).await;
        }
        let least = results.least_templates();
        for sample in &mut samples {
            if sample.len() < least {
                sample.clear();
            }
        }
        let estimates = estimate(&samples).await;
        let (differences, accuracies) = estimates.split_at(contrasts.len());

        let mut rows = Vec::new();
        for (condition, estimates) in accuracies.chunks(plan.design.layouts.len() + 1).enumerate() {
            rows.push(results.row(condition, estimates.to_vec()));
            pace.yield_now(1.0).await;
        }
        let finding = |(contrast, estimate): (Contrast, &Option<Estimate>)| {
            Some(Finding { contrast, estimate: (*estimate)?, corrected_p: None })
        };
        let mut findings: Vec<Finding> = contrasts.into_iter().zip(differences).filter_map(finding).collect();
        for at_one_budget in findings.chunk_by_mut(|first, second| first.contrast.budget == second.contrast.budget) {
            correct(at_one_budget);
        }
        Self { rows, findings }
    }
}

/// Applies Holm's correction to the hypotheses at one budget.
fn correct(findings: &mut [Finding]) {
    let tested = |finding: &Finding| finding.estimate.p.filter(|_| finding.contrast.is_hypothesis());
    let corrected = holm(&findings.iter().filter_map(tested).collect::<Vec<_>>());
    for (finding, p) in findings.iter_mut().filter(|finding| tested(finding).is_some()).zip(corrected) {
        finding.corrected_p = Some(p);
    }
}
