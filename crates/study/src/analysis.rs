//! A study's results: averaged over seeds, then over layouts within a template, then over templates.

use engine::{Case, FACTS, GROUPS, Pace};

use crate::{
    contrasts::Contrast,
    outcome::{Outcome, Status, Tally},
    plan::{Plan, Trial},
    statistics::{Estimate, Mean, RELIABLE_TEMPLATES, Sample, bootstrap, holm, share},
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
    /// The share kept of support, decoys, irrelevant, private and shared facts.
    pub retention: [Option<f64>; 5],
    pub budget_used: Option<f64>,
    pub decoy_among_wrong: Option<f64>,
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
        Mean::of(&mut self.task(template, layout, condition).map(Outcome::accuracy))
    }

    /// A measure's mean in one condition.
    pub fn mean(self, condition: usize, measure: Measure) -> Option<f64> {
        let of_task = |template: usize, layout: usize| {
            Mean::of(
                &mut self.task(template, layout, condition).map(|outcome| measure(&self.plan.cases[template], outcome)),
            )
        };
        let of_template =
            |template| Mean::of(&mut (0..self.plan.design.layouts.len()).map(|layout| of_task(template, layout)));
        Mean::of(&mut (0..self.plan.cases.len()).map(of_template))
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
        let reach = *FACTS.end() as i32;
        let mut means: Vec<(i32, Mean)> = (-reach..=reach).map(|margin| (margin, Mean::default())).collect();
        for outcome in outcomes.filter(|outcome| matches!(outcome.spending, Some((_, Some(_))))) {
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
            samples[layouts].extend(overall.value().filter(|_| overall.count == layouts));
        }
        samples
    }

    fn row(self, condition: usize, mut layouts: Vec<Option<Estimate>>) -> ConditionResult {
        let retention = |group: usize| {
            self.mean(condition, &|case, outcome| {
                let kept = outcome.kept.as_ref()?;
                match GROUPS.get(group) {
                    Some(&role) => share(
                        kept.count(case, role)? as f64,
                        case.roles.iter().filter(|&&other| other == role).count() as f64,
                    ),
                    None => share(kept.spread[group - GROUPS.len()].into(), outcome.held[group - GROUPS.len()].into()),
                }
            })
        };
        let wrong = self.mean(condition, &|_, outcome| Some(1.0 - outcome.accuracy()?));
        let decoy = self.mean(condition, &|_, outcome| Some(outcome.chances?[1]));
        let overall = layouts.pop().flatten();
        ConditionResult {
            overall,
            layouts,
            retention: std::array::from_fn(retention),
            budget_used: self
                .mean(condition, &|_, outcome| share(outcome.spending?.0.into(), outcome.spending?.1?.into())),
            decoy_among_wrong: overall.and(decoy).zip(wrong).and_then(|(decoy, wrong)| share(decoy, wrong)),
        }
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
        samples.iter_mut().filter(|sample| sample.len() < least).for_each(Sample::clear);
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
        findings.chunk_by_mut(|first, second| first.contrast.budget == second.contrast.budget).for_each(correct);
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

/// The positions of the lowest and the highest of the values that are there.
pub fn extremes(values: &[Option<f64>]) -> Option<[usize; 2]> {
    let first = values.iter().position(Option::is_some)?;
    let further = |[low, high]: [usize; 2], position: usize| {
        let value = values[position].or(values[first]);
        [if value < values[low] { position } else { low }, if value > values[high] { position } else { high }]
    };
    Some((0..values.len()).fold([first, first], further))
}
