//! An exercise's file: a template file, with a `story`, named `roles` and any `twists`.

use serde::Deserialize;
use serde_json::Value;

use super::{
    exercise::{CASES, Exercise, RoleBriefing},
    twist::Twist,
};
use crate::{
    classes::stored::to_json,
    shared::{
        files::{Problems, json},
        text::Language,
    },
    t,
    templates::template_file,
};

/// Where a built-in case such as `hire-en` is, if there is one by that name.
pub fn path(case: &str) -> Option<String> {
    let (id, code) = case.split_once('-')?;
    let is_known = CASES.contains(&id) && Language::of(code).is_some_and(|language| language.code == code);
    is_known.then(|| ["cases/", case, ".json"].concat())
}

pub fn read_case(case: &str, text: &str) -> Option<Exercise> {
    let exercise = read(&json::parse(text).ok()?).ok()?;
    Some(Exercise { case: Some(case.to_owned()), ..exercise })
}

pub fn read(value: &Value) -> Result<Exercise, Problems> {
    let template = template_file::read(value)?;
    let mut roles = read_roles(&value["roles"]);
    roles.resize(template.agents, RoleBriefing::default());
    let twists = read_twists(&value["twists"]).map_err(|problem| vec![problem])?;
    Ok(Exercise { template: template.into(), story: json::string(&value["story"]), roles, twists, case: None })
}

pub fn write(exercise: &Exercise) -> Value {
    let mut value = template_file::write(&exercise.template);
    value["story"] = exercise.story.as_str().into();
    value["roles"] = to_json(&exercise.roles);
    if !exercise.twists.is_empty() {
        value["twists"] = to_json(&exercise.twists);
    }
    value
}

/// People write these files, so a role may be just its name, and whatever is not text counts as empty.
pub(super) fn read_roles(value: &Value) -> Vec<RoleBriefing> {
    let briefing = |role: &Value| RoleBriefing {
        name: json::string(if role.is_string() { role } else { &role["name"] }),
        briefing: json::string(&role["briefing"]),
    };
    json::items(value).iter().map(briefing).collect()
}

fn read_twists(value: &Value) -> Result<Vec<Twist>, String> {
    Option::<Vec<Twist>>::deserialize(value).map(Option::unwrap_or_default).map_err(|_| t!("twists.unreadable"))
}
