//! What the user's own code gave back: taking it in, and keeping it under a name.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use engine::{Choice, MAX_NAME_CHARACTERS, NameProblem, Pace, Policy};
use llm::{Given, Memories, MemorySet, shorten::excerpt};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use study::{Design, Plan};

use super::{memory_file, own_code::OwnCode};
use crate::{
    shared::{
        files::{LineSource, VERSION, check_version, json},
        links::{fragment::Fragment, study_link},
        storage::{Change, Damage, Record, Stamp},
        text::{Sentence, number::grouped},
    },
    t,
};

pub const PREFIX: &str = "memory/";
const IDS_NAMED: usize = 5;

/// Lines on their way in, set against a plan's cases.
pub struct ArrivingLines {
    pub set: MemorySet,
    code: OwnCode,
    /// In the plan's order.
    expected: Vec<String>,
    /// How many messages each of those cases has.
    lengths: HashMap<String, usize>,
    repeated: Vec<String>,
}

impl ArrivingLines {
    pub async fn expecting(code: OwnCode, plan: &Plan, pace: &dyn Pace) -> Self {
        let mut expected = Vec::new();
        let mut lengths = HashMap::new();
        for meeting in 0..plan.meetings() {
            for case in code.lines_of_meeting(plan, meeting) {
                lengths.insert(case.id.clone(), case.messages);
                expected.push(case.id);
            }
            pace.yield_now(meeting as f64 / plan.meetings() as f64).await;
        }
        Self { set: MemorySet::new(), code, expected, lengths, repeated: Vec::new() }
    }

    /// Two different memories for one case are refused, since either could be the one that is meant.
    pub fn add(&mut self, id: String, given: Given) -> Result<(), String> {
        if let Some(&count) = self.lengths.get(&id)
            && let Some(position) = given.kept.iter().flatten().find(|&&position| position >= count)
        {
            return Err(t!("own.kept-too-far", position = position, count = count));
        }
        match self.set.get(&id) {
            Some(earlier) if *earlier != given => return Err(t!("own.conflict", id = excerpt(&id, 40))),
            Some(_) => self.repeated.push(id),
            None => {
                self.set.insert(id, given);
            }
        }
        Ok(())
    }

    pub async fn read(&mut self, file: &mut dyn LineSource) -> Result<(), String> {
        while let Some(lines) = file.more().await? {
            for (number, line) in lines {
                let added = memory_file::read_line(self.code, &line).and_then(|(id, given)| self.add(id, given));
                added.map_err(|problem| file.problem_at(number, problem))?;
            }
        }
        Ok(())
    }

    pub fn missing(&self) -> Vec<&str> {
        self.expected.iter().filter(|id| !self.set.contains_key(*id)).map(String::as_str).collect()
    }

    /// What is odd about the lines, each with some of its ids. An error if none is for a case of the plan.
    pub fn remarks(&self) -> Result<Vec<String>, String> {
        let expected: HashSet<&String> = self.expected.iter().collect();
        let missing = self.missing();
        let unknown: Vec<&str> = self.set.keys().filter(|id| !expected.contains(id)).map(String::as_str).collect();
        let repeated: Vec<&str> = self.repeated.iter().map(String::as_str).collect();
        if self.set.is_empty() {
            return Err(t!("own.empty"));
        } else if unknown.len() == self.set.len() {
            return Err(t!("own.other-design", ids = named(&unknown)));
        }
        let mut remarks = Vec::new();
        if !missing.is_empty() {
            remarks.push(t!("own.missing-ids", count = grouped(missing.len()), ids = named(&missing)));
        }
        if !unknown.is_empty() {
            remarks.push(t!("own.unknown-ids", count = grouped(unknown.len()), ids = named(&unknown)));
        }
        if !repeated.is_empty() {
            remarks.push(t!("own.repeated-ids", count = grouped(repeated.len()), ids = named(&repeated)));
        }
        Ok(remarks)
    }
}

fn named(ids: &[&str]) -> String {
    let mut shown: Vec<String> = ids.iter().take(IDS_NAMED).map(|id| excerpt(id, 40)).collect();
    if ids.len() > IDS_NAMED {
        shown.push("…".to_owned());
    }
    shown.join(", ")
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedMemories {
    pub key: String,
    pub policy: Policy,
    /// Milliseconds since 1970.
    pub added: f64,
    /// The design that it was imported for.
    pub design: Design,
    pub set: Arc<MemorySet>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct MemoriesRecord {
    added: f64,
    /// As a link.
    design: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_pipeline: bool,
    memories: Value,
    name: String,
    #[serde(skip_deserializing)]
    version: u64,
}

impl SavedMemories {
    pub fn put(&self) -> Change {
        let record = MemoriesRecord {
            added: self.added,
            design: study_link::write(&self.design).to_string(),
            is_pipeline: self.policy.is_pipeline(),
            memories: memory_file::to_json(&self.set),
            name: self.policy.id().to_owned(),
            version: VERSION,
        };
        Change::Put(self.key.clone(), serde_json::to_string(&record).unwrap_or_default())
    }

    fn read(key: &str, text: &str) -> Result<Self, String> {
        let unreadable = || t!("file.missing", field = "memories");
        let value = json::parse(text)?;
        check_version(&value["version"])?;
        let record = MemoriesRecord::deserialize(value).map_err(|_| unreadable())?;
        let code = if record.is_pipeline { OwnCode::Pipeline } else { OwnCode::Memory };
        Ok(Self {
            key: key.to_owned(),
            policy: code.named(&record.name).map_err(|problem| problem.sentence())?,
            added: record.added,
            design: study_link::read(&Fragment::parse(&record.design)?).0,
            set: Arc::new(memory_file::from_json(code, &record.memories).ok_or_else(unreadable)?),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MemoryList {
    /// Oldest first, each under a name of its own.
    pub entries: Vec<SavedMemories>,
    pub damaged: Vec<Damage>,
}

impl MemoryList {
    /// Two tabs, or a backup, may bring one name twice. The later set is then shown numbered.
    pub fn read(records: &[Record]) -> Self {
        let mut list = Self::default();
        let mut sets = Vec::new();
        for (key, text) in records {
            match SavedMemories::read(key, text) {
                Ok(saved) => sets.push(saved),
                Err(cause) => list.damaged.push(Damage { key: key.clone(), cause }),
            }
        }
        sets.sort_by(|first, second| first.added.total_cmp(&second.added));
        for saved in sets {
            list.entries.push(SavedMemories { policy: list.free_name(saved.policy), ..saved });
        }
        list
    }

    /// Nothing is replaced: a name that is taken is numbered, unless it has these very memories.
    pub fn admit(&self, policy: Policy, set: MemorySet, design: Design, stamp: Stamp) -> SavedMemories {
        let twin = self.find(policy).filter(|saved| *saved.set == set);
        twin.cloned().unwrap_or_else(|| SavedMemories {
            key: format!("{PREFIX}{:016x}", stamp.random),
            policy: self.free_name(policy),
            added: stamp.time,
            design,
            set: Arc::new(set),
        })
    }

    /// The sets that a design names.
    pub fn chosen(&self, design: &Design) -> Result<Memories, String> {
        let set = |policy: Policy| {
            let saved = self.find(policy).ok_or_else(|| t!("own.not-here", name = policy.id()))?;
            Ok((policy.id().to_owned(), saved.set.clone()))
        };
        design.own_policies().map(set).collect()
    }

    pub fn find(&self, policy: Policy) -> Option<&SavedMemories> {
        self.entries.iter().find(|saved| saved.policy == policy)
    }

    fn free_name(&self, wanted: Policy) -> Policy {
        let stem: String = wanted.id().chars().take(32).collect();
        let numbered = (2..).filter_map(|number| OwnCode::of(wanted).named(&format!("{stem}-{number}")).ok());
        let is_free = |policy: &Policy| self.entries.iter().all(|saved| saved.policy.id() != policy.id());
        [wanted].into_iter().chain(numbered).find(is_free).unwrap_or(wanted)
    }
}

impl Sentence for NameProblem {
    fn sentence(&self) -> String {
        match self {
            Self::NotPlain => t!("own.bad-name", limit = MAX_NAME_CHARACTERS),
            Self::BuiltIn(name) => t!("own.built-in-name", name = name),
        }
    }
}
