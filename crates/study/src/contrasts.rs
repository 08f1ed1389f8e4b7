//! The paper's contrasts, as weighted sums of trials that share a template and a seed.

use engine::{Pattern, Policy, Spread, choices, memory::TagMode};

use crate::{
    bootstrap::Sample,
    outcome::Outcome,
    plan::{Plan, Trial},
    statistics::Mean,
};

choices! {
    ContrastKind in "contrast" {
        H1 = "h1",
        H1AgainstRandom = "h1-random",
        H2 = "h2",
        H3 = "h3",
        ClassicLoss = "classic-loss",
        SocialProof = "social-proof",
        HidingTags = "hiding-tags",
    }
}

const SUPPORT: usize = 0;
const DECOYS: usize = 1;
const IRRELEVANT: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Contrast {
    pub kind: ContrastKind,
    /// The policy in question. For relevant-first it says whose labels were used.
    pub policy: Policy,
    pub budget: Option<u8>,
    pub tags: TagMode,
    /// Sets of matched trials. One counts for a seed only if all of it was decided.
    units: Vec<Vec<Term>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Term {
    layout: usize,
    condition: usize,
    sign: f64,
}

/// Policies with their tag modes, or layouts, each with a sign.
type Signed<T> = Vec<(T, f64)>;

impl Contrast {
    /// Every contrast that the plan has the trials for.
    pub fn all(plan: &Plan) -> Vec<Self> {
        let design = &plan.design;
        let tags = if design.tags.contains(&TagMode::Shown) { TagMode::Shown } else { design.tags[0] };
        let relevant =
            if design.policies.contains(&Policy::RELEVANT_MODEL) { Policy::RELEVANT_MODEL } else { Policy::RELEVANT };
        let minus = |first: Policy, second: Policy| vec![((first, tags), 1.0), ((second, tags), -1.0)];
        let classic = || vec![vec![(Pattern::Psp, 1.0)]];

        let mut contrasts = Vec::new();
        for budget in design.budgets.iter().map(|&budget| budget as u8) {
            let mut add = |kind, sides, layouts| contrasts.push(Self::new(plan, kind, budget, sides, layouts));
            add(ContrastKind::H1, minus(Policy::RAREST, Policy::FIRST), shared_minus_private(DECOYS));
            add(ContrastKind::H1AgainstRandom, minus(Policy::RAREST, Policy::RANDOM), shared_minus_private(DECOYS));
            add(ContrastKind::H2, vec![((Policy::RAREST, tags), 1.0)], shared_minus_private(IRRELEVANT));
            add(
                ContrastKind::H3,
                minus(relevant, Policy::RAREST),
                with_private(IRRELEVANT).map(|layout| vec![(layout, 1.0)]).collect(),
            );
            add(ContrastKind::ClassicLoss, minus(relevant, Policy::RAREST), classic());
        }
        for &tags in &design.tags {
            let everything = vec![((Policy::EVERYTHING, tags), 1.0)];
            contrasts.push(Self::new(plan, ContrastKind::SocialProof, 0, everything, shared_minus_private(SUPPORT)));
            if tags != TagMode::Shown {
                let sides = vec![((Policy::EVERYTHING, tags), 1.0), ((Policy::EVERYTHING, TagMode::Shown), -1.0)];
                contrasts.push(Self::new(plan, ContrastKind::HidingTags, 0, sides, classic()));
            }
        }
        contrasts.retain(|contrast| !contrast.units.is_empty());
        contrasts
    }

    fn new(
        plan: &Plan,
        kind: ContrastKind,
        budget: u8,
        sides: Signed<(Policy, TagMode)>,
        layouts: Vec<Signed<Pattern>>,
    ) -> Self {
        let unit = |layouts: Signed<Pattern>| {
            let mut terms = Vec::new();
            for (pattern, layout_sign) in layouts {
                let layout = plan.design.layouts.iter().position(|&known| known == pattern)?;
                for &((policy, tags), sign) in &sides {
                    terms.push(Term {
                        layout,
                        condition: plan.condition(policy, budget, tags)?,
                        sign: sign * layout_sign,
                    });
                }
            }
            Some(terms)
        };
        let (policy, tags) = sides[0].0;
        let units = layouts.into_iter().filter_map(unit).collect();
        Self { kind, policy, budget: policy.has_budget.then_some(budget), tags, units }
    }

    /// Whether Holm's correction covers it.
    pub fn is_hypothesis(&self) -> bool {
        matches!(self.kind, ContrastKind::H1 | ContrastKind::H2 | ContrastKind::H3)
    }

    /// Each template's difference in accuracy: averaged over seeds, then over layouts.
    pub fn sample(&self, plan: &Plan, outcomes: &[Outcome]) -> Sample {
        let difference = |template: usize, seed: usize, unit: &[Term]| -> Option<f64> {
            let accuracy = |term: &Term| {
                outcomes[plan.number(Trial { template, layout: term.layout, seed, condition: term.condition })]
                    .accuracy()
            };
            unit.iter().map(|term| Some(term.sign * accuracy(term)?)).sum()
        };
        let over_seeds = |template: usize, unit: &[Term]| {
            Mean::of(&mut (0..plan.design.seeds.len()).map(|seed| difference(template, seed, unit)))
        };
        let over_units = |template: usize| Mean::of(&mut self.units.iter().map(|unit| over_seeds(template, unit)));
        (0..plan.cases.len()).filter_map(over_units).collect()
    }
}

fn with_private(group: usize) -> impl Iterator<Item = Pattern> {
    let is_private = move |layout: &Pattern| layout.spreads().is_some_and(|spreads| spreads[group] == Spread::Private);
    Pattern::standard().iter().copied().filter(is_private)
}

/// The pairs of layouts that differ only in one group of facts.
fn shared_minus_private(group: usize) -> Vec<Signed<Pattern>> {
    let pair = |private: Pattern| {
        let mut spreads = private.spreads()?;
        spreads[group] = Spread::Shared;
        Some(vec![(Pattern::with_spreads(spreads), 1.0), (private, -1.0)])
    };
    with_private(group).filter_map(pair).collect()
}
