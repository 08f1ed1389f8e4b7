//! An exercise's file: a template file, with a `story` and named `roles`.

use serde_json::Value;

use super::exercise::{CASES, Exercise, RoleBriefing};
use crate::{
    shared::{
        files::{Problems, json},
        text::Language,
    },
    templates::template_file,
};

/// Where a built-in case such as `hire-en` is, if there is one by that name.
pub fn path(case: &str) -> Option<String> {
    let (id, code) = case.split_once('-')?;
    let is_known = CASES.contains(&id) && Language::of(code).is_some_and(|language| language.code == code);
    is_known.then(|| ["cases/", case, ".json"].concat())
}

pub fn read_case(case: &str, text: &str) -> Option<Exercise> {
    Some(Exercise { case: Some(case.to_owned()), ..read(&json::parse(text).ok()?).ok()? })
}

pub fn read(value: &Value) -> Result<Exercise, Problems> {
    let template = template_file::read(value)?;
    let mut roles = read_roles(&value["roles"]);
    roles.resize(template.agents, RoleBriefing::default());
    Ok(Exercise { template: template.into(), story: json::string(&value["story"]), roles, case: None })
}

pub fn write(exercise: &Exercise) -> Value {
    let mut value = template_file::write(&exercise.template);
    value["story"] = exercise.story.as_str().into();
    value["roles"] = write_roles(&exercise.roles);
    value
}

/// A role may be just its name.
pub fn read_roles(value: &Value) -> Vec<RoleBriefing> {
    let part = |role: &Value| RoleBriefing {
        name: json::string(if role.is_string() { role } else { &role["name"] }),
        briefing: json::string(&role["briefing"]),
    };
    json::items(value).iter().map(part).collect()
}

pub fn write_roles(roles: &[RoleBriefing]) -> Value {
    let role = |part: &RoleBriefing| {
        json::object(vec![("name", part.name.as_str().into()), ("briefing", part.briefing.as_str().into())])
    };
    roles.iter().map(role).collect()
}
