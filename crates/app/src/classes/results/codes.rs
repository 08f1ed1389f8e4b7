//! The reports in a pasted text, and every code in it that is not counted.

use std::collections::BTreeSet;

use llm::shorten::excerpt;

use super::{report_code, round_results::StudentReport};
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
    /// Each under its code, as the phone showed it.
    pub new: Vec<(String, StudentReport)>,
    pub repeated: usize,
    /// The groups with a new code that the teacher's own entry overrides.
    pub overridden: BTreeSet<usize>,
    /// Each names a code, and why it is not counted.
    pub refusals: Vec<String>,
}

impl PastedCodes {
    pub fn of(text: &str, class: &Class, class_list: &ClassList) -> Self {
        let mut pasted = Self::default();
        let id = class.header.id;
        for found in code::find(report_code::PREFIX, text) {
            let code = excerpt(&found.text, 40);
            let refusal = match found.bits.map(report_code::read) {
                None => t!("codes.mistyped", code = code),
                Some((tag, _)) if tag != report_code::tag(id) => {
                    match class_list.classes.iter().find(|other| report_code::tag(other.id) == tag) {
                        Some(other) => t!("codes.of-class", code = code, name = other.name),
                        None => t!("codes.other-class", code = code),
                    }
                }
                Some((_, report)) if !class.admits(&report) => t!("codes.no-seat", code = code),
                Some((_, report)) => {
                    let code = report_code::write(id, &report);
                    let is_known =
                        class.round_results[report.round].reports.values().any(|filed| filed.report == report)
                            || pasted.new.iter().any(|(other, _)| *other == code);
                    if is_known {
                        pasted.repeated += 1
                    } else {
                        let entry = class.round_results[report.round].entries.get(&report.group);
                        pasted.overridden.extend(entry.filter(|entry| entry.overrides(&report)).map(|_| report.group));
                        pasted.new.push((code, report))
                    }
                    continue;
                }
            };
            pasted.refusals.extend((!pasted.refusals.contains(&refusal)).then_some(refusal));
        }
        pasted
    }

    /// `round` is the one that the teacher is looking at.
    pub fn summary(&self, round: usize) -> String {
        if self.new.is_empty() && self.repeated == 0 && self.refusals.is_empty() {
            return t!("codes.none");
        }
        let elsewhere = self.new.iter().filter(|(_, report)| report.round != round).count();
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
        ClassEvent::Receive(self.new.iter().map(|(code, report)| (code.clone(), report.clone(), None)).collect())
    }
}
