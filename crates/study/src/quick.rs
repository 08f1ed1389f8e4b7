//! A design that is small enough to run the user's own code on at every push.

use std::sync::Arc;

use engine::{Pattern, Template};

use crate::{
    paper,
    plan::{Collection, Design, OWN_TAGS, REFERENCE},
};

const CASES: usize = 48;
const MOST_TEMPLATES: usize = 12;
/// Support and decoys, each private or shared.
const LAYOUTS: [Pattern; 4] = [Pattern::Psp, Pattern::Ppp, Pattern::Ssp, Pattern::Spp];

impl Design {
    /// About fifty cases. Of many templates it takes some, evenly spread, and for a few it adds seeds.
    pub fn quick(set: Collection, templates: &[Arc<Template>]) -> Self {
        let ids: Vec<String> = templates.iter().map(|template| template.id.clone()).collect();
        let has_own_deals = set == Collection::Mine && templates.iter().all(|template| template.has_holders());
        Self::quick_over(set, &ids, has_own_deals)
    }

    /// The same, for a caller that has only the ids. With `has_own_deals`, the templates' holders are one more layout.
    pub fn quick_over(set: Collection, ids: &[String], has_own_deals: bool) -> Self {
        let mut only = Vec::new();
        if ids.len() > MOST_TEMPLATES {
            only.extend((0..MOST_TEMPLATES).map(|step| ids[step * ids.len() / MOST_TEMPLATES].clone()));
        }
        let mut layouts = LAYOUTS.to_vec();
        if has_own_deals {
            layouts.push(Pattern::Given);
        }
        let per_seed = ids.len().clamp(1, MOST_TEMPLATES) * layouts.len();
        let usual = Self::default();
        // Each next seed moves the options on by one place.
        let further = usual.seeds.last().map_or(0, |last| last + 1)..;
        let seeds = usual.seeds.iter().copied().chain(further).take((CASES + per_seed / 2) / per_seed).collect();
        let budgets = vec![paper::BUDGET.into()];
        Self { set, only, layouts, policies: vec![REFERENCE], budgets, tags: vec![OWN_TAGS], seeds, ..usual }
    }
}
