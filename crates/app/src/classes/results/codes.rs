//! The reports in a pasted text, and every code in it that is not counted.

use std::collections::BTreeSet;

use llm::shorten::excerpt;

use super::{
    report_code::{self, CodedReport},
    round_results::{IncomingReport, StudentReport},
};
use crate::{
    classes::{
        class::{Class, ClassEvent},
        class_list::ClassList,
    },
    shared::{code, text::list},
    t,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PastedCodes {
    pub new: Vec<IncomingReport>,
    pub repeated: usize,
    /// The groups with a new code that the teacher's own entry overrides.
    pub overridden: BTreeSet<usize>,
    /// Each names a code, and why it is not counted.
    pub refusals: Vec<String>,
}

impl PastedCodes {
    pub fn of(text: &str, class: &Class, class_list: &ClassList) -> Self {
        let mut pasted = Self::default();
        for found in code::find(report_code::PREFIX, text) {
            let code = excerpt(&found.text, 40);
            match admitted(found.bits.map(report_code::read), &code, class, class_list) {
                Ok(report) => pasted.add(report, class),
                Err(refusal) if pasted.refusals.contains(&refusal) => {}
                Err(refusal) => pasted.refusals.push(refusal),
            }
        }
        pasted
    }

    fn add(&mut self, report: StudentReport, class: &Class) {
        let source = report_code::write(class.header.id, &report);
        let results = &class.round_results[report.round];
        let is_filed = results.reports.values().any(|filed| filed.report == report);
        if is_filed || self.new.iter().any(|other| other.source == source) {
            self.repeated += 1;
            return;
        }
        if results.entries.get(&report.group).is_some_and(|entry| entry.overrides(&report)) {
            self.overridden.insert(report.group);
        }
        self.new.push(IncomingReport { source, report, revision: None });
    }

    /// `round` is the one that the teacher is looking at.
    pub fn summary(&self, round: usize) -> String {
        if self.new.is_empty() && self.repeated == 0 && self.refusals.is_empty() {
            return t!("codes.none");
        }
        let elsewhere = self.new.iter().filter(|new| new.report.round != round).count();
        let groups: Vec<String> = self.overridden.iter().map(|group| (group + 1).to_string()).collect();
        let parts = [
            Some(t!("codes.added", count = self.new.len())),
            (elsewhere > 0).then(|| t!("codes.other-round", count = elsewhere)),
            (self.repeated > 0).then(|| t!("codes.repeated", count = self.repeated)),
            (!groups.is_empty()).then(|| t!("codes.overridden", groups = list(&groups))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn event(&self) -> ClassEvent {
        ClassEvent::Receive(self.new.clone())
    }
}

/// A code's report, or why it is not counted. `coded` is None for a mistyped code.
fn admitted(
    coded: Option<CodedReport>,
    code: &str,
    class: &Class,
    class_list: &ClassList,
) -> Result<StudentReport, String> {
    let CodedReport { tag, report } = coded.ok_or_else(|| t!("codes.mistyped", code = code))?;
    if tag != report_code::tag(class.header.id) {
        return Err(match class_list.classes.iter().find(|other| report_code::tag(other.id) == tag) {
            Some(other) => t!("codes.of-class", code = code, name = other.name),
            None => t!("codes.other-class", code = code),
        });
    }
    if !class.admits(&report) {
        return Err(t!("codes.no-seat", code = code));
    }
    let filed = class.round_results[report.round].reports.values();
    if filed.filter(|filed| filed.is_removed).any(|filed| filed.report == report) {
        return Err(t!("codes.removed", code = code));
    }
    Ok(report)
}
