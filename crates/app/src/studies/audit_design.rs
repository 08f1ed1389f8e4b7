//! Setting up an audit of the user's tasks.

use std::sync::Arc;

use engine::{Choice, Pattern, Policy, Template, memory::TagMode};
use study::{Collection, Design};

/// Both tag modes and the window are in it, so that the audit can say what either would change.
pub fn design(templates: &[Arc<Template>]) -> Design {
    let has_holders = templates.iter().any(|template| template.has_holders());
    let mut design = Design {
        set: Collection::Mine,
        layouts: if has_holders { Pattern::standard_and_given() } else { Pattern::standard() }.to_vec(),
        budgets: vec![60],
        tags: vec![TagMode::Shown, TagMode::Hidden],
        ..Design::default()
    };
    design.policies.push(Policy::LAST);
    design
}

/// The policies that a user can say they have: the design's, and with `may_add` those that need no model.
pub fn policies(design: &Design, may_add: bool) -> Vec<Policy> {
    let is_offered = |policy: &Policy| design.policies.contains(policy) || (may_add && !policy.needs_model());
    design
        .own_policies()
        .chain(Policy::ALL.iter().copied().filter(is_offered))
        .filter(|policy| policy.has_budget)
        .collect()
}

/// The policy with this id, or else the one that the user most likely has.
pub fn policy_in(design: &Design, id: &str) -> Option<Policy> {
    let offered = policies(design, false);
    let find = |is_so: &dyn Fn(Policy) -> bool| offered.iter().copied().find(|&policy| is_so(policy));
    find(&|policy| policy.id() == id)
        .or_else(|| find(&Policy::is_own))
        .or_else(|| find(&|policy| policy == Policy::LAST))
        .or_else(|| offered.first().copied())
}
