//! Fixtures, seeded generators, and a model that lives in a closure.

use std::{fs, sync::Arc};

use hidden_profile::{
    engine::{
        decider::Weights,
        draws::below,
        layout::{Holders, Layout, Pattern},
        memory::Memory,
        policy::Policy,
        scenario::Scenario,
        template::{Fact, Label, Template},
        trial::{Case, Judgement, Meeting, Settings},
    },
    formats::{builtin, template_file},
    llm::call::{Blocked, Call, Replies, Reply, Script, Step},
    text::{Choice, LANGUAGES, Language},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

pub fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn json(path: &str) -> serde_json::Value {
    serde_json::from_str(&read(path)).unwrap()
}

pub fn template(id: &str) -> Arc<Template> {
    Arc::new(template_file::parse(&read(&format!("public/{}", builtin::path(id)))).unwrap())
}

pub fn english() -> Vec<Arc<Template>> {
    builtin::ids().iter().map(|id| template(id)).collect()
}

pub fn russian() -> Vec<Arc<Template>> {
    builtin::DOMAINS.iter().map(|domain| template(&format!("{domain}-1-ru"))).collect()
}

/// Every template that a language's index lists.
pub fn listed() -> Vec<(builtin::Listing, Arc<Template>)> {
    let index = |language: &Language| {
        builtin::read_index(&read(&format!("public/{}", builtin::index_path(language.code)))).unwrap()
    };
    LANGUAGES.iter().flat_map(index).map(|entry| (entry.clone(), template(&entry.id))).collect()
}

/// Every file under a folder that has this extension, with its text.
pub fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().replace('\\', "/"));
    let contents = |path: String| match () {
        () if fs::metadata(&path).unwrap().is_dir() => files(&path, extension),
        () if path.ends_with(extension) => vec![(path.clone(), read(&path))],
        () => Vec::new(),
    };
    paths.flat_map(contents).collect()
}

pub fn with_meeting<T>(scenario: &Scenario, visit: impl FnOnce(&Meeting) -> T) -> T {
    let (case, draws, holders) = (Case::new(scenario.template.clone()), scenario.draws(), scenario.holders());
    visit(&Meeting::hold(&case, &draws, &holders, scenario.settings.disclosure))
}

pub fn play(scenario: &Scenario) -> (Memory, Judgement) {
    with_meeting(scenario, |meeting| {
        let memory = meeting.remember(&scenario.settings).unwrap();
        (memory.clone(), meeting.judge(&memory, &scenario.settings).unwrap())
    })
}

/// Answers every call that a question needs, and gives its result with those calls.
pub fn converse<T>(model: impl Fn(&Call) -> String, question: impl Fn(&mut Script) -> Step<T>) -> (T, Vec<Call>) {
    let (mut replies, mut asked) = (Replies::new(), Vec::new());
    loop {
        match question(&mut Script::new(&replies)) {
            Ok(result) => return (result, asked),
            Err(Blocked::Labels) => panic!("it needs labels"),
            Err(Blocked::Calls(calls)) => {
                replies.extend(calls.iter().map(|call| (call.key, Reply { text: model(call), ..Reply::default() })));
                asked.extend(calls);
            }
        }
    }
}

pub struct Dice(Xoshiro256PlusPlus);

const AWKWARD: [&str; 16] = [
    "rent",
    "=SUM(A1)",
    "+1",
    "-",
    "@home",
    "'",
    "\"quoted\"",
    "a,b",
    "c;d",
    "x|y",
    "back\\",
    "две\nстроки",
    "<b>é</b>",
    "倉庫",
    "{n}",
    "50%",
];

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        below(&mut self.0, limit)
    }

    pub fn fraction(&mut self) -> f64 {
        (self.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn maybe<T>(&mut self, value: T) -> Option<T> {
        (self.below(4) > 0).then_some(value)
    }

    pub fn text(&mut self) -> String {
        (0..=self.below(8)).map(|_| self.pick(&AWKWARD)).collect::<Vec<_>>().join(" ")
    }

    pub fn holders(&mut self, agents: usize) -> Holders {
        (0..agents).filter(|_| self.below(2) == 0).fold(Holders::NOBODY, Holders::with)
    }

    /// Any size that the limits allow, with awkward text, and with labels and holders that may be missing.
    pub fn template(&mut self) -> Template {
        let (agents, options) = (2 + self.below(7), 2 + self.below(7));
        let is_labelled = self.below(3) > 0;
        let fact = |dice: &mut Self| {
            let (option, stance, relevant) = (dice.below(options), dice.pick(Choice::ALL), dice.below(3) > 0);
            let label = match is_labelled {
                true => Label { option: Some(option), stance: Some(stance), relevant: Some(relevant) },
                false => {
                    Label { option: dice.maybe(option), stance: dice.maybe(stance), relevant: dice.maybe(relevant) }
                }
            };
            let holders = dice.holders(agents);
            Fact { text: dice.text(), label, holders: dice.maybe(holders) }
        };
        let correct = self.below(options);
        Template {
            id: format!("{} {}", self.text(), self.below(1 << 30)),
            title: self.text(),
            task: self.text(),
            criteria: (0..self.below(3)).map(|_| self.text()).collect(),
            options: (0..options).map(|option| format!("{} {option}", self.text())).collect(),
            correct,
            decoy: self.maybe((correct + 1) % options),
            agents,
            facts: (0..=self.below(24)).map(|_| fact(self)).collect(),
            model_labelled: self.below(2) == 0,
        }
    }

    pub fn scenario(&mut self) -> Scenario {
        let template = Arc::new(self.template());
        let own = Layout::Own(template.facts.iter().map(|_| self.holders(template.agents)).collect());
        let settings = Settings {
            policy: self.pick(Policy::ALL),
            budget: self.below(101) as u8,
            basis: self.pick(Choice::ALL),
            tags: self.pick(Choice::ALL),
            disclosure: self.below(101) as u8,
            seed: self.below(1 << 31) as u32 * 2,
            weights: Weights { evidence: self.below(301) as u16, social_proof: self.below(301) as u16 },
        };
        Scenario {
            layout: if self.below(2) == 0 { own } else { Layout::Pattern(self.pick(Pattern::ALL)) },
            template,
            settings,
        }
    }
}
