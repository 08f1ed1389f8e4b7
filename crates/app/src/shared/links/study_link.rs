//! A study's design as a link.

use engine::{Choice, Pattern, Policy, memory::TagMode};
use study::{Design, MAX_DECISIONS, PlanProblem};

use super::{
    fragment::{Fragment, Values, View, ids},
    settings_link::{read_shared_settings, write_shared_settings},
};
use crate::{
    shared::{
        files::Problems,
        text::{Sentence, number::grouped},
    },
    t,
};

/// A link that only names the view gets both tag modes, so that the page opens with every contrast.
pub fn read(fragment: &Fragment) -> (Design, Problems) {
    let mut values = Values::of(fragment);
    let defaults = Design::default();
    let default_tags = if fragment.is_bare() { vec![TagMode::Shown, TagMode::Hidden] } else { defaults.tags };
    let ids_named = fragment.get("templates").unwrap_or_default().split(',');
    let mut design = Design {
        set: values.choice("set").unwrap_or(defaults.set),
        only: ids_named.filter(|id| !id.is_empty()).map(unescape).collect(),
        layouts: values.choices("layouts").unwrap_or(defaults.layouts),
        policies: values.choices("policies").unwrap_or(defaults.policies),
        budgets: values.numbers("budgets", 0..=100).unwrap_or(defaults.budgets),
        tags: values.choices("tags").unwrap_or(default_tags),
        seeds: values.numbers("seeds", 0..=u32::MAX).unwrap_or(defaults.seeds),
        shared: read_shared_settings(&mut values),
    };
    let memories = values.list("memories", &t!("link.memories"), &|name| Policy::own(name).ok());
    let pipelines = values.list("pipelines", &t!("link.memories"), &|name| Policy::pipeline(name).ok());
    design.policies.extend(memories.into_iter().chain(pipelines).flatten());
    (design, values.problems)
}

/// The link to Test your agents.
pub fn to_agents(design: &Design) -> Fragment {
    let mut link = write(design);
    link.view = View::Agents;
    link
}

/// A study's link that shows an audit or the user's memory is one to Test your agents.
pub fn at_its_door(link: Fragment) -> Fragment {
    let mut moved = match link.get("show").filter(|_| link.view == View::Study && link.get("run").is_none()) {
        Some("audit") => link.with("show", "result"),
        Some("memory") => link.with("show", "code").with("code", "memory"),
        _ => return link,
    };
    moved.view = View::Agents;
    moved
}

pub fn write(design: &Design) -> Fragment {
    let only: Vec<String> = design.only.iter().map(|id| id.replace('%', "%25").replace(',', "%2C")).collect();
    let (own, built_in): (Vec<Policy>, Vec<Policy>) = design.policies.iter().partition(|policy| policy.is_own());
    let (pipelines, memories): (Vec<Policy>, Vec<Policy>) = own.iter().partition(|policy| policy.is_pipeline());
    let fragment = Fragment::new(View::Study)
        .with("set", design.set.id())
        .with_unless("templates", only.join(","), String::new())
        .with_unless("layouts", ids(&design.layouts), ids(Pattern::standard()))
        .with("policies", ids(&built_in))
        .with_unless("memories", ids(&memories), String::new())
        .with_unless("pipelines", ids(&pipelines), String::new())
        .with("budgets", numbers(&design.budgets, ","))
        .with("tags", ids(&design.tags))
        .with("seeds", numbers(&design.seeds, ","));
    write_shared_settings(fragment, &design.shared)
}

pub fn numbers(numbers: &[u32], separator: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}

/// A user's template may have a comma in its id.
fn unescape(id: &str) -> String {
    id.replace("%2C", ",").replace("%25", "%")
}

impl Sentence for PlanProblem {
    fn sentence(&self) -> String {
        match *self {
            Self::NoTemplates => t!("study.no-templates"),
            Self::NothingChosen => t!("study.nothing-chosen"),
            Self::UnevenTeams => t!("study.uneven-teams"),
            Self::TooLarge(count) => t!("study.too-large", count = grouped(count), limit = grouped(MAX_DECISIONS)),
        }
    }
}
