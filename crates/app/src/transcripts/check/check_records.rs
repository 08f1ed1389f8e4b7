//! A check as records.

use std::{collections::BTreeMap, sync::Arc};

use engine::{Choice, Pattern};
use llm::shorten::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::Check;
use crate::{
    shared::{
        choosing::Answer,
        files::{VERSION, check_version, json},
        storage::{Change, Record},
    },
    t,
    templates::template_file,
    transcripts::marks::{Mark, Omission},
};

/// The headers, apart from the long texts, so that a list of checks is quick to read.
pub const PREFIX: &str = "check/";

pub fn headers(id: &str) -> String {
    [PREFIX, id, "/"].concat()
}

/// Where a check's texts and corrections are.
pub fn prefix(id: &str) -> String {
    ["checked/", id, "/"].concat()
}

/// In these records the fields are in alphabetical order, as every release has written them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredHeader {
    created: f64,
    layout: String,
    opening: String,
    #[serde(rename = "shelf", skip_serializing_if = "Option::is_none")]
    saved_id: Option<String>,
    template: Value,
    #[serde(skip_deserializing)]
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredMark {
    fact: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    /// The fact's position, and the number of facts.
    place: [usize; 2],
    quote: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    speaker: Option<String>,
    stated: bool,
}

/// Frozen: a hash of its text is its key.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredOmission {
    Speaker(String),
    /// The hash in hexadecimal.
    Message(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedCheck {
    pub id: String,
    pub created: f64,
    pub title: String,
    /// The start of its discussion.
    pub opening: String,
}

/// Newest first. One that is damaged is listed too, and says so when it is opened.
pub fn list(headers: &[Record]) -> Vec<ListedCheck> {
    let listed = |(key, text): &Record| {
        let header: StoredHeader = serde_json::from_str(text).unwrap_or_default();
        ListedCheck {
            id: key.split('/').nth(1).unwrap_or_default().to_owned(),
            created: header.created,
            title: json::string(&header.template["title"]),
            opening: header.opening,
        }
    };
    let mut all: Vec<ListedCheck> = headers.iter().map(listed).collect();
    all.sort_by(|first, second| second.created.total_cmp(&first.created));
    all
}

/// Points a stored header at the new id of its template, if that is among `new_ids`. Other records stay as they are.
pub fn follow_template(key: &str, text: &mut String, new_ids: &BTreeMap<String, String>) {
    if !key.starts_with(PREFIX) {
        return;
    }
    let Ok(mut header) = json::parse(text) else { return };
    if let Some(id) = header["shelf"].as_str().and_then(|id| new_ids.get(id)) {
        header["shelf"] = id.as_str().into();
        *text = header.to_string();
    }
}

impl Check {
    /// `records` are those under [`headers`] and [`prefix`]. None if there are none.
    pub fn read(id: &str, records: &[Record]) -> Result<Option<Self>, String> {
        let find = |key: String| records.iter().find(|(own, _)| *own == key).map(|(_, text)| text.as_str());
        let Some(header) = find(headers(id)).map(json::parse).transpose()? else { return Ok(None) };
        check_version(&header["version"])?;
        let under = |part: &str| {
            let start = prefix(id) + part;
            records.iter().filter(move |(key, _)| key.starts_with(&start)).map(|(_, text)| json::parse(text))
        };
        let damaged = || t!("check.damaged");
        let header: StoredHeader = serde_json::from_value(header).map_err(|_| damaged())?;
        let omissions = |part: &str| -> Result<_, String> {
            under(part).map(|omission| read_omission(omission?).ok_or_else(damaged)).collect()
        };
        let answer = find(prefix(id) + "answer").map(serde_json::from_str).transpose();
        Ok(Some(Self {
            id: id.to_owned(),
            created: header.created,
            template: Arc::new(template_file::read(&header.template).map_err(|problems| problems.join(" "))?),
            saved_id: header.saved_id,
            layout: Pattern::from_id(&header.layout).ok_or_else(damaged)?,
            discussion: find(prefix(id) + "discussion").unwrap_or_default().into(),
            memory: find(prefix(id) + "memory").unwrap_or_default().into(),
            marks: under("mark/").map(|mark| read_mark(mark?).ok_or_else(damaged)).collect::<Result<_, _>>()?,
            omissions: omissions("omit/")?,
            answer: answer.map_err(|_| damaged())?.unwrap_or_default(),
            brought_back: omissions("back/")?,
            is_stored: true,
        }))
    }

    pub(crate) fn put_all(&self) -> Vec<Change> {
        let mut changes = vec![self.put_header(), self.put_discussion(), self.put_memory()];
        changes.extend(self.marks.iter().map(|mark| self.put_mark(mark)));
        changes.extend(self.omissions.iter().map(|omission| self.put_omission(omission, true)));
        changes.extend(self.brought_back.iter().map(|aside| self.put_brought_back(aside, true)));
        changes.extend((self.answer != Answer::default()).then(|| self.put_answer()));
        changes
    }

    pub(crate) fn put_answer(&self) -> Change {
        Change::Put(prefix(&self.id) + "answer", json::write(&self.answer))
    }

    pub(crate) fn put_header(&self) -> Change {
        let header = StoredHeader {
            created: self.created,
            layout: self.layout.id().to_owned(),
            opening: excerpt(self.discussion.trim(), 80),
            saved_id: self.saved_id.clone(),
            template: template_file::write(&self.template),
            version: VERSION,
        };
        Change::Put(headers(&self.id), json::write(&header))
    }

    pub(crate) fn put_discussion(&self) -> Change {
        Change::Put(prefix(&self.id) + "discussion", self.discussion.to_string())
    }

    pub(crate) fn put_memory(&self) -> Change {
        Change::Put(prefix(&self.id) + "memory", self.memory.to_string())
    }

    pub(crate) fn mark_key(&self, mark: &Mark) -> String {
        format!("{}mark/{:016x}", prefix(&self.id), mark.key())
    }

    pub(crate) fn put_mark(&self, mark: &Mark) -> Change {
        let stored = StoredMark {
            fact: mark.fact_text.clone(),
            model: mark.model.clone(),
            place: [mark.fact_position, mark.fact_count],
            quote: mark.quote.clone(),
            speaker: mark.speaker.clone(),
            stated: mark.states_it,
        };
        Change::Put(self.mark_key(mark), json::write(&stored))
    }

    pub(crate) fn put_omission(&self, omission: &Omission, is_left_out: bool) -> Change {
        self.put_member("omit/", omission, is_left_out)
    }

    pub(crate) fn put_brought_back(&self, aside: &Omission, counts: bool) -> Change {
        self.put_member("back/", aside, counts)
    }

    fn put_member(&self, set: &str, omission: &Omission, is_member: bool) -> Change {
        let text = json::write(&match omission {
            Omission::Speaker(name) => StoredOmission::Speaker(name.clone()),
            Omission::Message(hash) => StoredOmission::Message(format!("{hash:016x}")),
        });
        let key = format!("{}{set}{:016x}", prefix(&self.id), xxh64(text.as_bytes(), 0));
        if is_member { Change::Put(key, text) } else { Change::Delete(key) }
    }
}

fn read_mark(record: Value) -> Option<Mark> {
    let StoredMark { fact, model, place, quote, speaker, stated } = serde_json::from_value(record).ok()?;
    let [fact_position, fact_count] = place;
    Some(Mark { fact_text: fact, fact_position, fact_count, speaker, quote, states_it: stated, model })
}

fn read_omission(record: Value) -> Option<Omission> {
    match serde_json::from_value(record).ok()? {
        StoredOmission::Speaker(name) => Some(Omission::Speaker(name)),
        StoredOmission::Message(hash) => u64::from_str_radix(&hash, 16).ok().map(Omission::Message),
    }
}
