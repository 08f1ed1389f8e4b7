//! Everything but API keys, out to one file and back.

use std::collections::HashMap;

use super::{
    runs::LineSource,
    store::{Change, Record},
};
use crate::{
    formats::backup::{self, SETTING_PREFIX, SETTINGS},
    t,
    text::number::grouped,
};

pub fn write(records: &[Record], write: &mut dyn FnMut(&str)) {
    write(&backup::counted_header(records.len()));
    records.iter().for_each(|(key, text)| write(&backup::write_record(key, text)));
}

/// What a backup would add. It replaces nothing.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Restoration {
    pub changes: Vec<Change>,
    /// Each by its name among [`SETTINGS`].
    pub settings: Vec<(&'static str, String)>,
    differing: usize,
    read: usize,
    promised: Option<usize>,
}

impl Restoration {
    /// An error unless every line can be read.
    pub async fn of(file: &mut dyn LineSource, here: &[Record]) -> Result<Self, String> {
        let present: HashMap<&str, &str> = here.iter().map(|(key, text)| (key.as_str(), text.as_str())).collect();
        let mut restoration = None::<Self>;
        while let Some(lines) = file.more().await? {
            for (number, line) in lines {
                let Some(restoration) = &mut restoration else {
                    backup::check_header(&line)?;
                    restoration = Some(Self { promised: backup::promised_records(&line), ..Self::default() });
                    continue;
                };
                let (key, text) =
                    backup::read_record(&line).ok_or_else(|| file.problem_at(number, t!("run.bad-line")))?;
                restoration.read += 1;
                match (present.get(key.as_str()), key.strip_prefix(SETTING_PREFIX)) {
                    (Some(own), _) => restoration.differing += usize::from(*own != text),
                    (None, Some(name)) => {
                        restoration.settings.extend(SETTINGS.into_iter().find(|known| *known == name).zip(Some(text)))
                    }
                    (None, None) => restoration.changes.push(Change::Put(key, text)),
                }
            }
        }
        restoration.ok_or_else(|| t!("backup.not-one"))
    }

    pub fn summary(&self) -> String {
        let restored = match self.changes.len() + self.settings.len() {
            0 => t!("backup.nothing-new"),
            count => t!("backup.restored", count = grouped(count)),
        };
        let differing = (self.differing > 0).then(|| t!("backup.differing", count = grouped(self.differing)));
        [restored].into_iter().chain(differing).collect::<Vec<_>>().join(" ")
    }

    /// A backup that was cut at a line's end is still worth restoring, but not in silence.
    pub fn warning(&self) -> Option<String> {
        let promised = self.promised.filter(|&promised| promised > self.read)?;
        Some(t!("backup.cut-short", count = grouped(self.read), all = grouped(promised)))
    }
}
