//! What restoring a backup would add.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::backup_file::{self, ENDPOINT_SETTING, SETTING_PREFIX, SETTINGS};
use crate::{
    classes::header_record::without_login,
    models::Connection,
    runs::{run_file, run_turn},
    shared::{
        files::LineSource,
        storage::{Change, Record},
        text::number::grouped,
    },
    t,
    templates::{
        SavedTemplates, id_of,
        template_record::{self, SavedTemplate},
    },
    transcripts::check::check_records,
};

/// What a backup would add. It replaces nothing.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Restoration {
    pub changes: Vec<Change>,
    pub settings: Vec<RestoredSetting>,
    /// Why the backup's endpoint is left out.
    endpoint_problem: Option<String>,
    differing: usize,
    read: usize,
    promised: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct RestoredSetting {
    /// One of [`SETTINGS`].
    pub name: &'static str,
    pub text: String,
}

impl Restoration {
    /// An error unless every line can be read.
    pub async fn of(file: &mut dyn LineSource, here: &[Record]) -> Result<Self, String> {
        let present: HashMap<&str, &str> = here.iter().map(|(key, text)| (key.as_str(), text.as_str())).collect();
        let mut restoration = None::<Self>;
        while let Some(lines) = file.more().await? {
            for (number, line) in lines {
                let Some(restoration) = &mut restoration else {
                    let header = backup_file::read_header(&line)?;
                    restoration = Some(Self { promised: header.records, ..Self::default() });
                    continue;
                };
                let (key, text) =
                    backup_file::read_record(&line).ok_or_else(|| file.problem_at(number, t!("run.bad-line")))?;
                restoration.read += 1;
                if let Some(own) = present.get(key.as_str()) {
                    restoration.meet(key, own, &text);
                } else if let Some(name) = key.strip_prefix(SETTING_PREFIX) {
                    restoration.add_setting(name, text);
                } else {
                    restoration.changes.push(Change::Put(key, text));
                }
            }
        }
        let mut restoration = restoration.ok_or_else(|| t!("backup.not-one"))?;
        restoration.keep_both_versions(here);
        restoration.drop_known_replies(here);
        Ok(restoration)
    }

    /// For a record that is here already.
    fn meet(&mut self, key: String, own: &str, text: &str) {
        if key.starts_with(run_turn::PREFIX)
            && let Some(merged) = run_turn::merge(own, text)
        {
            if merged != own {
                self.changes.push(Change::Put(key, merged));
            }
        } else if without_login(&key, own) != without_login(&key, text) {
            self.differing += 1;
        }
    }

    /// The page trusts its stored endpoint, so one from a backup is checked here.
    fn add_setting(&mut self, name: &str, text: String) {
        let Some(name) = SETTINGS.into_iter().find(|known| *known == name) else { return };
        let checked = if name == ENDPOINT_SETTING { Connection::checked_setting(&text) } else { Ok(text) };
        match checked {
            Ok(text) => self.settings.push(RestoredSetting { name, text }),
            Err(cause) => self.endpoint_problem = Some(t!("storage.damaged", count = 1, key = name, cause = cause)),
        }
    }

    /// A run that was imported from its own file has the same replies under other keys.
    fn drop_known_replies(&mut self, here: &[Record]) {
        let mut known: HashMap<&str, HashSet<&str>> = HashMap::new();
        for (key, lines) in here {
            if let Some(run) = run_file::run_of_entries(key) {
                known.entry(run).or_default().extend(lines.lines());
            }
        }
        self.changes.retain_mut(|change| {
            let Change::Put(key, lines) = change else { return true };
            let Some(known) = run_file::run_of_entries(key).and_then(|run| known.get(run)) else { return true };
            *lines = lines.split_inclusive('\n').filter(|line| !known.contains(line.trim_end())).collect();
            !lines.is_empty()
        });
    }

    /// Another version of a template that is here arrives under an id of its own, and its checks go with it.
    fn keep_both_versions(&mut self, here: &[Record]) {
        let templates: Vec<Record> =
            here.iter().filter(|(key, _)| key.starts_with(template_record::PREFIX)).cloned().collect();
        let mut saved_templates = SavedTemplates::read(&templates).saved_templates;
        let mut versions = Vec::new();
        self.changes.retain(|change| {
            let Some(mut saved) = template_in(change) else { return true };
            let is_namesake =
                |own: &&SavedTemplate| id_of(own) == id_of(&saved) || own.template.title == saved.template.title;
            let Some(own) = saved_templates.entries().iter().rfind(is_namesake) else { return true };
            // The one that is here stays first in the list, and so keeps its name.
            saved.added = saved.added.max(own.added + 1.0);
            versions.push(saved);
            false
        });

        let mut new_ids = BTreeMap::new();
        for (saved, placed) in versions.iter().zip(saved_templates.take_in(versions.clone())) {
            new_ids.insert(id_of(saved).to_owned(), placed.id);
            self.changes.extend(placed.change);
        }
        for change in &mut self.changes {
            if let Change::Put(key, text) = change {
                check_records::follow_template(key, text, &new_ids);
            }
        }
    }

    pub fn summary(&self) -> String {
        let restored = match self.changes.len() + self.settings.len() {
            0 => t!("backup.nothing-new"),
            count => t!("backup.restored", count = grouped(count)),
        };
        if self.differing == 0 {
            return restored;
        }
        [restored, t!("backup.differing", count = grouped(self.differing))].join(" ")
    }

    /// A backup that was cut at a line's end, or has a bad endpoint, is still worth restoring, but not in silence.
    pub fn warning(&self) -> Option<String> {
        let mut warnings = Vec::new();
        if let Some(promised) = self.promised
            && promised > self.read
        {
            warnings.push(t!("backup.cut-short", count = grouped(self.read), all = grouped(promised)));
        }
        warnings.extend(self.endpoint_problem.clone());
        (!warnings.is_empty()).then(|| warnings.join(" "))
    }
}

fn template_in(change: &Change) -> Option<SavedTemplate> {
    match change {
        Change::Put(key, text) if key.starts_with(template_record::PREFIX) => SavedTemplate::read(key, text).ok(),
        _ => None,
    }
}
