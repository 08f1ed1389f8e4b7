//! The first release's links to a class and to a student's sheet. Neither type has a field for a name.

use std::sync::Arc;

use super::{
    Problems,
    fragment::{Fragment, Values, View},
    json, payload,
    play_link::{self, Source},
};
use crate::{
    classroom::{
        groups::{Class, GROUP_SIZES, STUDENTS},
        sheet::Sheet,
    },
    engine::template::Template,
    t,
};

pub fn read(fragment: &Fragment, template: Arc<Template>) -> (Class, Problems) {
    let (scenario, mut problems) = play_link::read(fragment, template);
    let mut values = Values::of(fragment);
    let mut number = |key: &str, least: usize, most: usize| {
        values.number(key, least as u32..=most as u32).map(|number| number as usize)
    };
    let usual_size = scenario.template.agents.clamp(*GROUP_SIZES.start(), *GROUP_SIZES.end());
    let class = Class {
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

pub fn write(class: &Class, source: &Source) -> Fragment {
    play_link::write_layout(source.add_to(Fragment::new(View::Class)), &class.layout)
        .with("students", class.students)
        .with("size", class.size)
        .with_unless("controls", class.controls, 0)
        .with("seed", class.seed)
}

/// The link holds the sheet itself and no template id, so there is no way from it to the board.
pub fn write_sheet(sheet: &Sheet) -> Result<Fragment, String> {
    let content = json::object(vec![
        ("task", sheet.task.as_str().into()),
        ("options", sheet.options.as_slice().into()),
        ("facts", sheet.facts.as_slice().into()),
    ]);
    Ok(Fragment::new(View::Role)
        .with("g", sheet.group + 1)
        .with("s", sheet.seat + 1)
        .with("d", payload::pack(&content)?))
}

pub fn read_sheet(fragment: &Fragment) -> Result<Sheet, String> {
    let content = payload::unpack(fragment.get("d").ok_or_else(|| t!("link.truncated"))?)?;
    let position = |key: &str| fragment.get(key)?.parse::<usize>().ok()?.checked_sub(1);
    let sheet = || {
        Some(Sheet {
            group: position("g")?,
            seat: position("s")?,
            task: content["task"].as_str()?.to_owned(),
            options: json::strings(&content["options"]),
            facts: content["facts"].is_array().then(|| json::strings(&content["facts"]))?,
        })
    };
    sheet().ok_or_else(|| t!("link.garbled"))
}
