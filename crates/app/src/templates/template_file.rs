//! The template file: one JSON object, or an array of them.

use engine::{AGENTS, Choice, FACT_WEIGHTS, Fact, Holders, Label, Stance, Template, same_name};
use llm::shorten::excerpt;
use serde_json::Value;

use crate::{
    shared::{
        files::{Problems, VERSION, check_version, json},
        text::Sentence,
    },
    t,
};

const DEFAULT_AGENTS: usize = 4;
const KEYS: [&str; 12] =
    ["version", "id", "title", "task", "criteria", "options", "correct", "decoy", "agents", "names", "labels", "facts"];
const FACT_KEYS: [&str; 7] = ["text", "option", "stance", "relevant", "weight", "unchecked", "holders"];

pub fn parse(text: &str) -> Result<Template, Problems> {
    read(&json::parse(text).map_err(|problem| vec![problem])?)
}

/// A link that does not say how many agents it has opens with at least four, as it always has.
pub fn read(value: &Value) -> Result<Template, Problems> {
    read_with(value, &|highest_holder| highest_holder.max(DEFAULT_AGENTS))
}

/// Like [`read`], for a file that the user imports.
pub fn read_imported(value: &Value) -> Result<Template, Problems> {
    read_with(value, &agents_up_to)
}

/// The agents of an import that does not count them. `highest_holder` is 0 if it names no agent at all.
pub fn agents_up_to(highest_holder: usize) -> usize {
    if highest_holder == 0 { DEFAULT_AGENTS } else { highest_holder.max(*AGENTS.start()) }
}

/// The keys of a template and of its facts that no reader looks at.
pub fn unknown_keys(value: &Value) -> Vec<&str> {
    let of_facts = json::items(&value["facts"]).iter().flat_map(|fact| json::other_keys(fact, &FACT_KEYS));
    json::other_keys(value, &KEYS).into_iter().chain(of_facts).collect()
}

/// Whether any of a template's facts has the key for a weight.
pub fn gives_weights(value: &Value) -> bool {
    json::items(&value["facts"]).iter().any(|fact| !fact["weight"].is_null())
}

pub fn read_weight(value: &Value) -> Option<u8> {
    u8::try_from(json::count(value)?).ok().filter(|weight| FACT_WEIGHTS.contains(weight))
}

fn read_with(value: &Value, unstated_agents: &dyn Fn(usize) -> usize) -> Result<Template, Problems> {
    if !value.is_object() {
        return Err(vec![t!("file.not-a-template")]);
    }
    check_version(&value["version"]).map_err(|problem| vec![problem])?;
    let mut reader = Reader { problems: Vec::new(), options: Vec::new(), place: String::new() };
    let template = reader.template(value, unstated_agents);
    let mut problems = reader.problems;
    if problems.is_empty() {
        problems.extend(template.problems().iter().map(|problem| problem.sentence()));
    }
    if problems.is_empty() { Ok(template) } else { Err(problems) }
}

struct Reader {
    problems: Problems,
    options: Vec<String>,
    /// Says which fact a problem is in.
    place: String,
}

impl Reader {
    fn template(&mut self, value: &Value, unstated_agents: &dyn Fn(usize) -> usize) -> Template {
        for field in ["task", "options", "correct", "facts"].into_iter().filter(|&field| value[field].is_null()) {
            self.problems.push(t!("file.missing", field = field));
        }
        self.options = self.texts(value, "options");
        let id = self.text(value, "id");
        let title = self.text(value, "title");
        let task = self.text(value, "task").unwrap_or_default();
        let title = title.or(id.clone()).unwrap_or_else(|| excerpt(task.trim(), 40));
        let listed = self.field(value, "facts", Value::as_array, || t!("file.a-list")).map_or(&[][..], Vec::as_slice);
        let holders = listed.iter().flat_map(|fact| json::items(&fact["holders"])).filter_map(json::count);
        let highest_holder = (holders.max().unwrap_or(0) as usize).min(*AGENTS.end());
        let agents = self.field(value, "agents", json::count, || t!("file.a-number"));
        let agents = agents.map_or(unstated_agents(highest_holder), |agents| agents as usize);
        Template {
            id: id.unwrap_or_else(|| slug(&title)),
            title,
            task,
            criteria: self.texts(value, "criteria"),
            correct: self.option(value, "correct").unwrap_or(0),
            decoy: self.option(value, "decoy"),
            agents,
            names: self.texts(value, "names"),
            model_labelled: value["labels"] == "model",
            facts: listed.iter().zip(1..).map(|(fact, number)| self.fact(fact, number, agents)).collect(),
            options: std::mem::take(&mut self.options),
        }
    }

    fn fact(&mut self, value: &Value, number: usize, agents: usize) -> Fact {
        if let Some(text) = value.as_str() {
            return Fact { text: text.to_owned(), label: Label::default(), holders: None };
        }
        self.place = t!("file.in-fact", number = number) + " ";
        let stance = |value: &Value| Stance::from_id(&value.as_str()?.trim().to_ascii_lowercase());
        let holders = |value: &Value| {
            value.as_array()?.iter().try_fold(Holders::NOBODY, |holders, agent| {
                let agent = (json::count(agent)? as usize).checked_sub(1)?;
                (agent < agents.min(*AGENTS.end())).then(|| holders.with(agent))
            })
        };
        Fact {
            text: self.text(value, "text").unwrap_or_default(),
            label: Label {
                option: self.option(value, "option"),
                stance: self.field(value, "stance", stance, || t!("file.a-stance")),
                relevant: self.field(value, "relevant", Value::as_bool, || t!("file.a-boolean")),
                weight: self.field(value, "weight", read_weight, || t!("file.a-weight")).unwrap_or(1),
                is_unchecked: self.field(value, "unchecked", Value::as_bool, || t!("file.a-boolean")) == Some(true),
            },
            holders: self.field(value, "holders", holders, || t!("file.holders", agents = agents.min(*AGENTS.end()))),
        }
    }

    /// A field's value. One that is there but cannot be read is a problem; an absent one is not.
    fn field<'v, T>(
        &mut self,
        object: &'v Value,
        field: &str,
        read: impl Fn(&'v Value) -> Option<T>,
        expected: impl Fn() -> String,
    ) -> Option<T> {
        let value = &object[field];
        let read = read(value);
        if read.is_none() && !value.is_null() {
            self.complain(field, value, expected());
        }
        read
    }

    fn complain(&mut self, field: &str, value: &Value, expected: String) {
        let found = excerpt(&value.to_string(), 60);
        self.problems.push(self.place.clone() + &t!("file.wrong", field = field, found = found, expected = expected));
    }

    fn text(&mut self, object: &Value, field: &str) -> Option<String> {
        self.field(object, field, Value::as_str, || t!("file.a-text")).map(str::to_owned)
    }

    fn texts(&mut self, object: &Value, field: &str) -> Vec<String> {
        let read = |value: &Value| value.as_array()?.iter().map(|item| item.as_str().map(str::to_owned)).collect();
        self.field(object, field, read, || t!("file.texts")).unwrap_or_default()
    }

    fn option(&mut self, object: &Value, field: &str) -> Option<usize> {
        let name = self.text(object, field).filter(|name| field == "correct" || !name.trim().is_empty())?;
        let position = self.options.iter().position(|option| same_name(option, &name));
        if position.is_none() && !self.options.is_empty() {
            self.complain(
                field,
                &object[field],
                t!("file.an-option", options = excerpt(&self.options.join(", "), 120)),
            );
        }
        position
    }
}

pub fn write(template: &Template) -> Value {
    let name = |option: Option<usize>| Value::from(option.map(|option| template.options[option].as_str()));
    let fact = |fact: &Fact| {
        json::object(vec![
            ("text", fact.text.as_str().into()),
            ("option", name(fact.label.option)),
            ("stance", fact.label.stance.map(Stance::id).into()),
            ("relevant", fact.label.relevant.into()),
            ("weight", Some(fact.label.weight).filter(|&weight| weight > 1).into()),
            ("unchecked", fact.label.is_unchecked.then_some(true).into()),
            ("holders", fact.holders.map_or(Value::Null, |holders| holders.agents().map(|agent| agent + 1).collect())),
        ])
    };
    json::object(vec![
        ("version", VERSION.into()),
        ("id", template.id.as_str().into()),
        ("title", template.title.as_str().into()),
        ("task", template.task.as_str().into()),
        ("criteria", template.criteria.as_slice().into()),
        ("options", template.options.as_slice().into()),
        ("correct", name(Some(template.correct))),
        ("decoy", name(template.decoy)),
        ("agents", template.agents.into()),
        ("names", Some(template.names.as_slice()).filter(|names| !names.is_empty()).into()),
        ("labels", template.model_labelled.then_some("model").into()),
        ("facts", template.facts.iter().map(fact).collect()),
    ])
}

/// "Depot site" becomes "depot-site".
pub fn slug(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "template".to_owned() } else { words.join("-").chars().take(60).collect() }
}
