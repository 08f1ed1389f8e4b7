//! A task in the format of HiddenBench (Li, Naito and Shirado, arXiv:2505.11556): one agent for each hidden fact.

use engine::{AGENTS, Template};
use serde_json::Value;

use crate::{
    shared::files::{Problems, json},
    t,
    templates::template_file,
};

const FIELDS: [&str; 5] =
    ["description", "shared_information", "hidden_information", "possible_answers", "correct_answer"];

pub(crate) fn is_task(value: &Value) -> bool {
    FIELDS[1..].iter().any(|field| !value[field].is_null())
}

pub(crate) fn unknown_keys(task: &Value) -> Vec<&str> {
    json::other_keys(task, &[&FIELDS[..], &["name"]].concat())
}

pub(crate) fn read(task: &Value) -> Result<Template, Problems> {
    let is_missing = |field: &&str| {
        let is_list = field.ends_with("information");
        if is_list { !task[field].is_array() } else { task[field].is_null() }
    };
    let missing: Problems =
        FIELDS.into_iter().filter(is_missing).map(|field| t!("file.missing", field = field)).collect();
    let shared = json::items(&task["shared_information"]);
    let hidden = json::items(&task["hidden_information"]);
    if !missing.is_empty() {
        return Err(missing);
    } else if hidden.len() > *AGENTS.end() {
        return Err(vec![t!("import.hidden-facts", count = hidden.len(), most = AGENTS.end())]);
    }

    let agents = hidden.len().max(*AGENTS.start());
    let fact = |text: &Value, first: usize, last: usize| {
        json::object(vec![("text", text.clone()), ("holders", (first..=last).collect())])
    };
    let shared = shared.iter().map(|text| fact(text, 1, agents));
    template_file::read(&json::object(vec![
        ("id", task["name"].as_str().into()),
        ("title", task["name"].as_str().map(|name| name.replace('_', " ")).into()),
        ("task", task["description"].clone()),
        ("options", task["possible_answers"].clone()),
        ("correct", task["correct_answer"].clone()),
        ("agents", agents.into()),
        ("facts", shared.chain(hidden.iter().zip(1..).map(|(text, agent)| fact(text, agent, agent))).collect()),
    ]))
}
