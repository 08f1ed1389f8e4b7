//! A check of the user's own discussion, as saved work.
//!
//! Each text and each correction is a record of its own, so a keystroke rewrites little and two tabs' corrections add up.

pub mod check_records;

use crate::shared::files::Text;
use std::{collections::BTreeSet, sync::Arc};

use engine::{Holders, Pattern, Settings, Template, draws::Draws};

use super::{
    log::{self, Log, LogReading, MAX_CHARACTERS},
    marks::{Mark, Omission},
};
use crate::{
    shared::{
        choosing::Answer,
        files::Content,
        storage::{Change, Stamp},
        text::number::grouped,
    },
    t,
    templates::{SavedTemplates, id_of},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub id: String,
    /// Milliseconds since 1970.
    pub created: f64,
    /// As it was last seen. It stands in if the template is deleted.
    pub template: Arc<Template>,
    pub saved_id: Option<String>,
    /// Who held the facts.
    pub layout: Pattern,
    pub discussion: Arc<str>,
    pub memory: Arc<str>,
    pub marks: Vec<Mark>,
    pub omissions: BTreeSet<Omission>,
    /// How the user said that the discussion is to be read.
    pub answer: Answer,
    /// What the reader left out, and the user ticked back in.
    pub brought_back: BTreeSet<Omission>,
    pub(crate) is_stored: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CheckEvent {
    Template(Arc<Template>),
    Layout(Pattern),
    Discussion(String),
    Memory(String),
    Mark(Vec<Mark>),
    Unmark(Mark),
    /// Leaves something out, or with `false` brings it back.
    Omit(Omission, bool),
    Answer(Answer),
    /// Counts something that the reader left out, or with `false` leaves it out again.
    BringBack(Omission, bool),
}

impl Check {
    /// Nothing is stored until it has some text.
    pub fn new(template: Arc<Template>, saved_templates: &SavedTemplates, stamp: Stamp) -> Self {
        Self {
            id: format!("{:016x}", stamp.random),
            created: stamp.time,
            saved_id: saved_id(&template, saved_templates),
            layout: Pattern::usual(&template),
            template,
            discussion: "".into(),
            memory: "".into(),
            marks: Vec::new(),
            omissions: BTreeSet::new(),
            answer: Answer::default(),
            brought_back: BTreeSet::new(),
            is_stored: false,
        }
    }

    pub fn is_stored(&self) -> bool {
        self.is_stored
    }

    pub fn is_blank(&self) -> bool {
        self.discussion.trim().is_empty() && self.memory.trim().is_empty()
    }

    /// The discussion as `answer` would have it read.
    pub fn reading(&self, answer: &Answer) -> Result<LogReading, String> {
        let topics = [&self.template.options[..], &self.template.criteria].concat();
        log::read(&self.discussion, &topics, answer)
    }

    /// An error while a question about the discussion is open.
    pub fn log(&self) -> Result<Log, String> {
        let mut log = self.reading(&self.answer)?.into_log()?;
        if !self.brought_back.is_empty() {
            log.bring_back(|message| self.brought_back.contains(&Omission::of(message)));
        }
        Ok(log)
    }

    /// Where the user's choices start. A speaker whom they have left out must stay a speaker, to stay left out.
    pub fn draft_answer(&self) -> Answer {
        let mut draft = self.answer.clone();
        for omission in &self.omissions {
            if let Omission::Speaker(name) = omission {
                draft.set_tick(name, self.answer.tick(name).unwrap_or(true));
            }
        }
        draft
    }

    pub fn holders(&self) -> Vec<Holders> {
        self.layout.deal(&self.template, &Draws::new(&self.template, Settings::default().seed))
    }

    /// The event that catches up with an edit of the saved template.
    pub fn behind(&self, saved_templates: &SavedTemplates) -> Option<CheckEvent> {
        let latest = &saved_templates.get(self.saved_id.as_deref()?)?.template;
        (*latest != self.template).then(|| CheckEvent::Template(latest.clone()))
    }

    /// What a new check takes from this one, when it is to have another discussion or another memory.
    pub fn carried_past(&self, replacing: &CheckEvent) -> Vec<CheckEvent> {
        let mut events = vec![CheckEvent::Layout(self.layout)];
        if matches!(replacing, CheckEvent::Memory(_)) {
            let marks = self.marks.iter().filter(|mark| mark.speaker.is_some()).cloned().collect();
            events.extend([CheckEvent::Discussion(self.discussion.to_string()), CheckEvent::Mark(marks)]);
            events.extend(self.omissions.iter().map(|omission| CheckEvent::Omit(omission.clone(), true)));
            events.extend(self.brought_back.iter().map(|aside| CheckEvent::BringBack(aside.clone(), true)));
            events.push(CheckEvent::Answer(self.answer.clone()));
        }
        events
    }

    /// Returns what must be stored, as one change.
    pub fn apply(&mut self, event: CheckEvent, saved_templates: &SavedTemplates) -> Vec<Change> {
        let mut changes = match event {
            CheckEvent::Template(template) => {
                let id = saved_id(&template, saved_templates);
                if id.is_none() || id != self.saved_id {
                    self.layout = Pattern::usual(&template);
                }
                self.template = template;
                self.saved_id = id;
                Vec::new()
            }
            CheckEvent::Layout(layout) => {
                self.layout = layout;
                Vec::new()
            }
            CheckEvent::Discussion(text) => {
                self.discussion = text.into();
                vec![self.put_discussion()]
            }
            CheckEvent::Memory(text) => {
                self.memory = text.into();
                vec![self.put_memory()]
            }
            CheckEvent::Mark(marks) => {
                let keys: BTreeSet<u64> = marks.iter().map(Mark::key).collect();
                self.marks.retain(|earlier| !keys.contains(&earlier.key()));
                self.marks.extend(marks.iter().cloned());
                self.marks.sort_by_cached_key(Mark::key);
                marks.iter().map(|mark| self.put_mark(mark)).collect()
            }
            CheckEvent::Unmark(mark) => {
                self.marks.retain(|other| other.key() != mark.key());
                vec![Change::Delete(self.mark_key(&mark))]
            }
            CheckEvent::Omit(omission, is_left_out) => {
                let change = self.put_omission(&omission, is_left_out);
                if is_left_out {
                    self.omissions.insert(omission);
                } else {
                    self.omissions.remove(&omission);
                }
                vec![change]
            }
            CheckEvent::Answer(answer) => {
                self.answer = answer;
                vec![self.put_answer()]
            }
            CheckEvent::BringBack(aside, counts) => {
                let change = self.put_brought_back(&aside, counts);
                if counts {
                    self.brought_back.insert(aside);
                } else {
                    self.brought_back.remove(&aside);
                }
                vec![change]
            }
        };
        if self.is_stored {
            changes.push(self.put_header());
            return changes;
        }
        if self.is_blank() {
            return Vec::new();
        }
        self.is_stored = true;
        self.put_all()
    }

    /// Call when its records have gone, as when another tab deleted it. The next change then stores all of it again.
    pub fn forget_storage(&mut self) {
        self.is_stored = false;
    }
}

/// The text of a log or a memory that came as a file.
pub fn text_of(content: Content, template: &Template) -> Result<Text, String> {
    let file = match content {
        Content::Text(file) => file,
        Content::Sheets(_) => return Err(t!("check.not-text")),
        Content::Error(id) => return Err(Content::problem(&id)),
    };
    if file.text.trim().is_empty() {
        return Err(t!("check.empty-file"));
    }
    if file.text.chars().count() > MAX_CHARACTERS {
        return Err(t!("check.file-too-long", limit = grouped(MAX_CHARACTERS)));
    }
    if file.note().is_some() && has_other_letters(&file.text, template) {
        return Err(t!("check.garbled"));
    }
    Ok(file)
}

/// Whether both have letters beyond ASCII, and none in common. A short file's encoding can be guessed wrongly.
fn has_other_letters(text: &str, template: &Template) -> bool {
    let letters = |text: &str| -> BTreeSet<char> {
        text.chars().filter(|letter| letter.is_alphabetic() && !letter.is_ascii()).collect()
    };
    let said = letters(text);
    let expected = letters(&template.facts.iter().map(|fact| fact.text.as_str()).collect::<String>());
    !said.is_empty() && !expected.is_empty() && said.is_disjoint(&expected)
}

fn saved_id(template: &Arc<Template>, saved_templates: &SavedTemplates) -> Option<String> {
    saved_templates.holding(template).map(|saved| id_of(saved).to_owned())
}

/// A discussion in which every other fact comes up, and a memory that has lost the first two of those.
pub fn example(template: &Template) -> [CheckEvent; 2] {
    let said: Vec<&str> = template.facts.iter().step_by(2).map(|fact| fact.text.as_str()).collect();
    let line =
        |(turn, text): (usize, &&str)| format!("{}: {text}", t!("board.agent", number = turn % template.agents + 1));
    let discussion = said.iter().enumerate().map(line).collect::<Vec<_>>().join("\n");
    [CheckEvent::Discussion(discussion), CheckEvent::Memory(said[said.len().min(2)..].join("\n"))]
}
