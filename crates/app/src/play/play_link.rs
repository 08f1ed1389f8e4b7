//! A scenario as a link. A scenario has no field for a key or an endpoint, so a link cannot hold one.

use std::sync::Arc;

use engine::{Choice, Holders, Layout, Pattern, Scenario, Settings, Template};
use llm::shorten::excerpt;

use crate::{
    shared::{
        files::Problems,
        links::{
            fragment::{Fragment, Values, View},
            payload, read_shared_settings, write_shared_settings,
        },
    },
    t,
    templates::{builtin, template_file},
};

/// How a link names its template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplateSource {
    Builtin(String),
    /// The whole template, as [`payload::pack`] wrote it.
    Packed(String),
}

impl TemplateSource {
    pub fn pack(template: &Template) -> Result<Self, String> {
        payload::pack(&template_file::write(template)).map(TemplateSource::Packed)
    }

    pub fn of(fragment: &Fragment) -> Result<Self, String> {
        match (fragment.get("d"), fragment.get("t").unwrap_or(builtin::DEFAULT_ID)) {
            (Some(packed), _) => Ok(TemplateSource::Packed(packed.to_owned())),
            (None, id) if builtin::language(id).is_some() => Ok(TemplateSource::Builtin(id.to_owned())),
            (None, id) => Err(t!("link.unknown-template", id = excerpt(id, 40))),
        }
    }

    pub fn add_to(&self, fragment: Fragment) -> Fragment {
        match self {
            TemplateSource::Builtin(id) => fragment.with("t", id),
            TemplateSource::Packed(packed) => fragment.with("d", packed),
        }
    }
}

pub fn unpack_template(packed: &str) -> Result<Template, String> {
    let value = payload::unpack(packed)?;
    let only = match value.as_array().map(Vec::as_slice) {
        Some([only]) => only,
        _ => &value,
    };
    template_file::read(only).map_err(|problems| t!("link.bad-template", problem = problems[0]))
}

/// The scenario that a link gives its template, with whatever was wrong in it left at the default.
pub fn read(fragment: &Fragment, template: Arc<Template>) -> (Scenario, Problems) {
    let mut values = Values::of(fragment);
    let defaults = Settings::default();
    let own = values.read("own", &t!("link.own", facts = template.facts.len(), agents = template.agents), &|text| {
        read_holders(text, &template)
    });
    let layout = own.map_or_else(|| Layout::Pattern(values.choice("layout").unwrap_or(Pattern::Psp)), Layout::Own);
    let settings = Settings {
        policy: values.choice("policy").unwrap_or(defaults.policy),
        budget: values.number("budget", 0..=100).map_or(defaults.budget, |percent| percent as u8),
        tags: values.choice("tags").unwrap_or(defaults.tags),
        seed: values.number("seed", 0..=u32::MAX).unwrap_or(defaults.seed),
        ..read_shared_settings(&mut values)
    };
    (Scenario { template, layout, settings }, values.problems)
}

pub fn write(scenario: &Scenario, source: &TemplateSource) -> Fragment {
    write_board(source.add_to(Fragment::new(View::Play)), scenario)
}

/// All but the template.
pub(super) fn write_board(fragment: Fragment, scenario: &Scenario) -> Fragment {
    let settings = &scenario.settings;
    let fragment = write_layout(fragment, &scenario.layout)
        .with("policy", settings.policy.id())
        .with("budget", settings.budget)
        .with("tags", settings.tags.id())
        .with("seed", settings.seed);
    write_shared_settings(fragment, settings)
}

pub fn write_layout(fragment: Fragment, layout: &Layout) -> Fragment {
    let digits = |holders: &Holders| match *holders {
        Holders::NOBODY => "0".to_owned(),
        holders => holders.agents().map(|agent| char::from(b'1' + agent as u8)).collect(),
    };
    match layout {
        Layout::Pattern(pattern) => fragment.with("layout", pattern.id()),
        Layout::Own(holders) => fragment.with("own", holders.iter().map(digits).collect::<Vec<_>>().join(".")),
    }
}

fn read_holders(text: &str, template: &Template) -> Option<Vec<Holders>> {
    let read_one = |digits: &str| match digits {
        "" => None,
        "0" => Some(Holders::NOBODY),
        _ => digits.chars().try_fold(Holders::NOBODY, |holders, digit| {
            let agent = (digit.to_digit(10)? as usize).checked_sub(1)?;
            (agent < template.agents).then(|| holders.with(agent))
        }),
    };
    text.split('.').map(read_one).collect::<Option<Vec<_>>>().filter(|holders| holders.len() == template.facts.len())
}
