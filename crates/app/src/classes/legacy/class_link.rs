//! The first release's links to a class and to a student's sheet. Neither type has a field for a name.

use std::sync::Arc;

use engine::Template;

use super::seating::{ClassDesign, GROUP_SIZES};
use crate::{
    classes::groups::STUDENTS,
    play::play_link::{self, TemplateSource},
    shared::{
        files::{Problems, json},
        links::{
            fragment::{Fragment, Values, View},
            payload,
        },
    },
    t,
};

/// What one student was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintedSheet {
    pub group: usize,
    pub seat: usize,
    pub task: String,
    pub options: Vec<String>,
    pub facts: Vec<String>,
}

pub fn read(fragment: &Fragment, template: Arc<Template>) -> (ClassDesign, Problems) {
    let (scenario, mut problems) = play_link::read(fragment, template);
    let mut values = Values::of(fragment);
    let mut number = |key: &str, least: usize, most: usize| {
        values.number(key, least as u32..=most as u32).map(|number| number as usize)
    };
    let usual_size = scenario.template.agents.clamp(*GROUP_SIZES.start(), *GROUP_SIZES.end());
    let class = ClassDesign {
        students: number("students", *STUDENTS.start(), *STUDENTS.end()).unwrap_or(24),
        size: number("size", *GROUP_SIZES.start(), *GROUP_SIZES.end()).unwrap_or(usual_size),
        controls: number("controls", 0, *STUDENTS.end()).unwrap_or(0),
        seed: scenario.settings.seed,
        template: scenario.template,
        layout: scenario.layout,
    };
    problems.extend(values.problems);
    (class, problems)
}

pub fn write(class: &ClassDesign, source: &TemplateSource) -> Fragment {
    play_link::write_layout(source.add_to(Fragment::new(View::Class)), &class.layout)
        .with("students", class.students)
        .with("size", class.size)
        .with_unless("controls", class.controls, 0)
        .with("seed", class.seed)
}

pub fn read_sheet(fragment: &Fragment) -> Result<PrintedSheet, String> {
    let content = payload::unpack(fragment.get("d").ok_or_else(|| t!("link.truncated"))?)?;
    let position = |key: &str| fragment.get(key)?.parse::<usize>().ok()?.checked_sub(1);
    let sheet = || {
        Some(PrintedSheet {
            group: position("g")?,
            seat: position("s")?,
            task: content["task"].as_str()?.to_owned(),
            options: json::strings(&content["options"]),
            facts: content["facts"].is_array().then(|| json::strings(&content["facts"]))?,
        })
    };
    sheet().ok_or_else(|| t!("link.garbled"))
}
