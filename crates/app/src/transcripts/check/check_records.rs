//! A check as records.

use std::{collections::BTreeMap, sync::Arc};

use engine::Choice;
use llm::shorten::excerpt;
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::Check;
use crate::{
    shared::{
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
        let header = json::parse(text).unwrap_or_default();
        ListedCheck {
            id: key.split('/').nth(1).unwrap_or_default().to_owned(),
            created: header["created"].as_f64().unwrap_or_default(),
            title: json::string(&header["template"]["title"]),
            opening: json::string(&header["opening"]),
        }
    };
    let mut all: Vec<ListedCheck> = headers.iter().map(listed).collect();
    all.sort_by(|first, second| second.created.total_cmp(&first.created));
    all
}

/// Points a stored header at the new id of its template, if that is among `new_ids`. Other records stay as they are.
pub fn follow_template(key: &str, text: &mut String, new_ids: &BTreeMap<String, String>) {
    let Some(mut header) = key.starts_with(PREFIX).then(|| json::parse(text).ok()).flatten() else { return };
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
        Ok(Some(Self {
            id: id.to_owned(),
            created: header["created"].as_f64().unwrap_or_default(),
            template: Arc::new(template_file::read(&header["template"]).map_err(|problems| problems.join(" "))?),
            saved_id: header["shelf"].as_str().map(str::to_owned),
            layout: json::choice(&header["layout"]).ok_or_else(damaged)?,
            discussion: find(prefix(id) + "discussion").unwrap_or_default().into(),
            memory: find(prefix(id) + "memory").unwrap_or_default().into(),
            marks: under("mark/").map(|mark| read_mark(&mark?).ok_or_else(damaged)).collect::<Result<_, _>>()?,
            omissions: under("omit/")
                .map(|left| read_omission(&left?).ok_or_else(damaged))
                .collect::<Result<_, _>>()?,
            is_stored: true,
        }))
    }

    pub(crate) fn put_all(&self) -> Vec<Change> {
        let marks = self.marks.iter().map(|mark| self.put_mark(mark));
        let omissions = self.omissions.iter().map(|omission| self.put_omission(omission, true));
        [self.put_header(), self.put_discussion(), self.put_memory()]
            .into_iter()
            .chain(marks)
            .chain(omissions)
            .collect()
    }

    pub(crate) fn put_header(&self) -> Change {
        let fields = vec![
            ("version", VERSION.into()),
            ("created", self.created.into()),
            ("template", template_file::write(&self.template)),
            ("shelf", self.saved_id.as_deref().into()),
            ("layout", self.layout.id().into()),
            ("opening", excerpt(self.discussion.trim(), 80).into()),
        ];
        Change::Put(headers(&self.id), json::object(fields).to_string())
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
        let fields = vec![
            ("fact", mark.fact_text.as_str().into()),
            ("place", vec![mark.fact_position, mark.fact_count].into()),
            ("speaker", mark.speaker.as_deref().into()),
            ("quote", mark.quote.as_str().into()),
            ("stated", mark.states_it.into()),
            ("model", mark.model.as_deref().into()),
        ];
        Change::Put(self.mark_key(mark), json::object(fields).to_string())
    }

    pub(crate) fn put_omission(&self, omission: &Omission, is_left_out: bool) -> Change {
        let text = json::object(vec![match omission {
            Omission::Speaker(name) => ("speaker", name.as_str().into()),
            Omission::Message(hash) => ("message", format!("{hash:016x}").into()),
        }])
        .to_string();
        let key = format!("{}omit/{:016x}", prefix(&self.id), xxh64(text.as_bytes(), 0));
        if is_left_out { Change::Put(key, text) } else { Change::Delete(key) }
    }
}

fn read_mark(mark: &Value) -> Option<Mark> {
    let text = |field: &str| mark[field].as_str().map(str::to_owned);
    Some(Mark {
        fact_text: text("fact")?,
        fact_position: json::count(&mark["place"][0])? as usize,
        fact_count: json::count(&mark["place"][1])? as usize,
        speaker: text("speaker"),
        quote: text("quote")?,
        states_it: mark["stated"].as_bool()?,
        model: text("model"),
    })
}

fn read_omission(omission: &Value) -> Option<Omission> {
    let message = || u64::from_str_radix(omission["message"].as_str()?, 16).ok().map(Omission::Message);
    omission["speaker"].as_str().map(|name| Omission::Speaker(name.to_owned())).or_else(message)
}
