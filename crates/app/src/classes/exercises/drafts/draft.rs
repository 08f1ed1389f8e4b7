//! An exercise with open questions. Its JSON is an exercise's file with those parts left out.

use std::collections::BTreeSet;

use engine::{AGENTS, Choice, FACTS, Holders, Pattern, Stance, choices, draws::Draws, same_name};
use llm::reading::names::named_options;
use serde_json::Value;

use crate::{
    classes::{
        exercises::{
            exercise::{Exercise, RoleBriefing},
            exercise_file::{self, read_roles},
            holder_numbers::{read_holders, write_holders},
        },
        stored::to_json,
    },
    shared::files::{Problems, json},
    t,
    templates::template_file::read_weight,
};

choices! {
    /// What a fact does to its option.
    Lean in "lean" {
        For = "for",
        Against = "against",
        Neither = "neither",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub title: String,
    pub story: String,
    pub task: String,
    pub options: Vec<String>,
    /// Options are named, and not numbered, so that their list can change.
    pub correct: String,
    pub decoy: String,
    /// As the file has them. They are edited once it is an exercise.
    pub twists: Value,
    pub roles: Vec<RoleBriefing>,
    pub facts: Vec<DraftFact>,
    pub model_labelled: bool,
    /// The texts that were held back, and that the teacher has let through.
    pub released: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DraftFact {
    pub text: String,
    pub option: String,
    pub lean: Option<Lean>,
    pub weight: Option<u8>,
    /// A fact for everyone has all eight, so that it stays shared if a role is added.
    pub holders: Option<Holders>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenQuestion {
    Task,
    Options,
    Answer,
    Roles,
    Option(usize),
    Holders(usize),
}

impl From<Stance> for Lean {
    fn from(stance: Stance) -> Self {
        if stance == Stance::For { Lean::For } else { Lean::Against }
    }
}

impl DraftFact {
    /// A fact with no option, whose words name exactly one, is about that one.
    pub(super) fn read_option(&mut self, options: &[String]) {
        if let ([only], "") = (&named_options(&self.text, options)[..], self.option.as_str()) {
            self.option.clone_from(&options[*only]);
        }
    }
}

impl Draft {
    pub fn everyone() -> Holders {
        Holders::everyone(*AGENTS.end())
    }

    pub fn option(&self, name: &str) -> Option<usize> {
        let is_same_but_for_a_stop =
            |option: &String| same_name(option.trim_end_matches('.'), name.trim_end_matches('.'));
        self.options
            .iter()
            .position(|option| same_name(option, name))
            .or_else(|| self.options.iter().position(is_same_but_for_a_stop))
    }

    pub fn questions(&self) -> Vec<OpenQuestion> {
        let own = [
            (OpenQuestion::Task, self.task.trim().is_empty()),
            (OpenQuestion::Options, self.options.len() < 2),
            (OpenQuestion::Answer, self.option(&self.correct).is_none()),
            (OpenQuestion::Roles, self.roles.len() < *AGENTS.start()),
        ];
        let of_facts = self.facts.iter().enumerate().flat_map(|(number, fact)| {
            [
                (OpenQuestion::Option(number), self.option(&fact.option).is_none() && fact.lean != Some(Lean::Neither)),
                (OpenQuestion::Holders(number), fact.holders.is_none()),
            ]
        });
        own.into_iter().chain(of_facts).filter_map(|(question, is_open)| is_open.then_some(question)).collect()
    }

    pub fn read_options_from_texts(&mut self) {
        self.facts.iter_mut().for_each(|fact| fact.read_option(&self.options));
    }

    /// An option keeps its facts, and its part as the answer, if it is the only one to change or its name has only grown.
    /// Otherwise they are asked about again.
    pub fn set_options(&mut self, options: Vec<String>) {
        let only_in = |own: &[String], others: &[String]| -> Vec<String> {
            own.iter().filter(|name| !others.iter().any(|other| same_name(other, name))).cloned().collect()
        };
        let lost = only_in(&self.options, &options);
        let gained = only_in(&options, &self.options);
        for old in &lost {
            let is_alone = lost.len() == 1 && gained.len() == 1;
            let names_only_it = |new: &&String| lost.iter().filter(|own| new.contains(*own)).eq([old]);
            let heirs: Vec<&String> = gained.iter().filter(|new| is_alone || names_only_it(new)).collect();
            let [heir] = heirs[..] else { continue };
            let uses = self.facts.iter_mut().map(|fact| &mut fact.option).chain([&mut self.correct, &mut self.decoy]);
            uses.filter(|name| same_name(name, old)).for_each(|name| name.clone_from(heir));
        }
        self.options = options;
        self.read_options_from_texts();
    }

    /// It is asked again who holds the facts that only this role held.
    pub fn remove_role(&mut self, removed: usize) {
        let kept: Vec<usize> = (0..self.roles.len()).filter(|&role| role != removed).collect();
        for fact in &mut self.facts {
            let Some(held) = fact.holders.filter(|held| ![Self::everyone(), Holders::NOBODY].contains(held)) else {
                continue;
            };
            let left = (0..kept.len()).filter(|&role| held.contains(kept[role])).fold(Holders::NOBODY, Holders::with);
            fact.holders = (left != Holders::NOBODY).then_some(left);
        }
        self.roles = kept.into_iter().map(|role| self.roles[role].clone()).collect();
    }

    /// Shares the decoys, and gives each other fact to one role. Only ever done at the teacher's request.
    pub fn deal_classically(&mut self) -> Result<(), String> {
        let mut shared = self.clone();
        shared.facts.iter_mut().for_each(|fact| fact.holders = Some(Self::everyone()));
        if self.facts.iter().any(|fact| fact.lean.is_none()) {
            return Err(t!("exercise.cannot-deal"));
        }
        let template = shared.whole().map_err(|_| t!("exercise.cannot-deal"))?.template;
        let holders = Pattern::Psp.deal(&template, &Draws::new(&template, 0));
        self.facts.iter_mut().zip(holders).for_each(|(fact, held)| fact.holders = Some(held));
        Ok(())
    }

    /// With nothing held back. Only [`finish`](Self::finish) may give an exercise to a class.
    pub(super) fn whole(&self) -> Result<Exercise, Problems> {
        match self.questions().len() {
            0 => exercise_file::read(&self.write()),
            count => Err(vec![t!("exercise.open-questions", count = count)]),
        }
    }

    pub fn write(&self) -> Value {
        let known = |name: &str| Value::from(self.option(name).map(|option| self.options[option].as_str()));
        let fact = |fact: &DraftFact| {
            let held = |holders: Holders| match self.roles.len() {
                0 | 1 => holders,
                roles => holders.resized(*AGENTS.end(), roles.min(*AGENTS.end())),
            };
            json::object(vec![
                ("text", fact.text.as_str().into()),
                ("option", known(&fact.option)),
                ("stance", fact.lean.filter(|&lean| lean != Lean::Neither).map(Lean::id).into()),
                ("relevant", fact.lean.map(|lean| lean != Lean::Neither).into()),
                ("weight", fact.weight.into()),
                ("holders", fact.holders.map(held).map(write_holders).into()),
            ])
        };
        json::object(vec![
            ("title", Some(self.title.trim()).filter(|title| !title.is_empty()).into()),
            ("story", self.story.as_str().into()),
            ("twists", self.twists.clone()),
            ("task", self.task.as_str().into()),
            ("options", self.options.as_slice().into()),
            ("correct", known(&self.correct)),
            ("decoy", if same_name(&self.decoy, &self.correct) { Value::Null } else { known(&self.decoy) }),
            ("agents", self.roles.len().into()),
            ("roles", to_json(&self.roles)),
            ("labels", self.model_labelled.then_some("model").into()),
            ("released", self.released.iter().map(String::as_str).collect()),
            ("facts", self.facts.iter().map(fact).collect()),
        ])
    }

    pub fn read(value: &Value) -> Self {
        let fact = |fact: &Value| DraftFact {
            text: json::string(if fact.is_string() { fact } else { &fact["text"] }),
            option: json::string(&fact["option"]),
            weight: read_weight(&fact["weight"]),
            lean: if fact["unchecked"] == true {
                None
            } else if fact["relevant"] == false {
                Some(Lean::Neither)
            } else {
                Lean::from_id(&json::string(&fact["stance"]).trim().to_lowercase())
            },
            holders: read_holders(&fact["holders"]),
        };
        let [title, story, task, correct, decoy] =
            ["title", "story", "task", "correct", "decoy"].map(|field| json::string(&value[field]));
        let options = json::strings(&value["options"]);
        let twists = value["twists"].clone();
        let roles = read_roles(&value["roles"]);
        let facts = json::items(&value["facts"]).iter().map(fact).collect();
        let model_labelled = value["labels"] == "model";
        let released = json::strings(&value["released"]).into_iter().collect();
        let mut draft =
            Self { title, story, task, options, correct, decoy, roles, facts, model_labelled, released, twists };
        draft.make_room_for_holders(json::index(&value["agents"]).unwrap_or(0));
        let all_roles = Holders::everyone(draft.roles.len().clamp(*AGENTS.start(), *AGENTS.end()));
        for fact in draft.facts.iter_mut().filter(|fact| fact.holders == Some(all_roles)) {
            fact.holders = Some(Self::everyone());
        }
        draft
    }

    /// Adds roles with no name, up to `least` or the highest that holds a fact.
    pub(crate) fn make_room_for_holders(&mut self, least: usize) {
        let some = self.facts.iter().filter_map(|fact| fact.holders).filter(|&holders| holders != Self::everyone());
        let highest = some.flat_map(Holders::agents).max().map_or(0, |role| role + 1);
        self.roles.resize(self.roles.len().max(highest).max(least.min(AGENTS.end() + 1)), RoleBriefing::default());
    }

    /// The role of this name, which is added if it is new.
    pub(crate) fn role(&mut self, name: &str) -> Result<usize, String> {
        let role = self.roles.iter().position(|role| same_name(&role.name, name)).unwrap_or(self.roles.len());
        if role == self.roles.len() {
            self.roles.push(RoleBriefing { name: name.trim().to_owned(), briefing: String::new() });
        }
        if role < *AGENTS.end() { Ok(role) } else { Err(too_many_roles()) }
    }

    /// The same fact on several roles' sheets is one fact with several holders.
    pub(super) fn add_fact(&mut self, fact: DraftFact) {
        let is_same = |other: &&mut DraftFact| DraftFact { holders: fact.holders, ..(*other).clone() } == fact;
        match self.facts.iter_mut().take(*FACTS.end()).find(is_same) {
            Some(same) => {
                let both = same.holders.zip(fact.holders).map(|(own, more)| more.agents().fold(own, Holders::with));
                same.holders = both.or(same.holders).or(fact.holders);
            }
            None => self.facts.push(fact),
        }
    }

    pub(crate) fn add_option(&mut self, name: &str) {
        if !name.is_empty() && self.options.len() <= 2 * AGENTS.end() && self.option(name).is_none() {
            self.options.push(name.to_owned());
        }
    }
}

pub(crate) fn too_many_roles() -> String {
    t!("exercise.too-many-roles", most = AGENTS.end())
}
