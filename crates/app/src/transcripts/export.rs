//! A check's findings as files. Numbers run from 1, and messages that were left out are not counted.

use std::collections::{BTreeMap, HashSet};

use engine::{Choice, Stage};
use serde::Serialize;

use super::{
    findings::{Findings, Mention, Standing},
    log::Aside,
};
use crate::shared::files::{VERSION, Writer};

const COLUMNS: &str = "\u{feff}number,fact,role,held,said,said_by,said_quote,kept,kept_quote";

/// Here and below, the fields are in the file's order, which is alphabetical.
#[derive(Serialize)]
struct ExportedCheck<'a> {
    facts: Vec<ExportedFact<'a>>,
    left_out: BTreeMap<&'static str, usize>,
    margins: BTreeMap<&'static str, i32>,
    messages: Vec<ExportedMessage<'a>>,
    template: &'a str,
    verdict: String,
    version: u64,
}

#[derive(Serialize)]
struct ExportedFact<'a> {
    held: &'static str,
    matches: Vec<ExportedMention<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory: Option<ExportedMention<'a>>,
    number: usize,
    role: &'static str,
    text: &'a str,
}

#[derive(Serialize)]
struct ExportedMention<'a> {
    by: &'static str,
    confident: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<usize>,
    quote: &'a str,
}

#[derive(Serialize)]
struct ExportedMessage<'a> {
    speaker: &'a str,
    text: &'a str,
}

impl<'a> ExportedMention<'a> {
    /// None if it was rejected. `counted` has the position in the log of each message that counts.
    fn of(mention: &'a Mention, counted: &[usize]) -> Option<Self> {
        if mention.standing == Standing::Rejected {
            return None;
        }
        let by = match &mention.mark {
            None => "matcher",
            Some(mark) if mark.model.is_some() => "model",
            Some(_) => "user",
        };
        Some(Self {
            by,
            confident: mention.standing == Standing::Stated,
            message: mention.message.map(|own| counted.partition_point(|&other| other <= own)),
            quote: &mention.quote,
        })
    }
}

impl Findings {
    pub fn json(&self) -> String {
        let counted: Vec<usize> = self.messages().map(|(position, _)| position).collect();
        let messages =
            self.messages().map(|(_, message)| ExportedMessage { speaker: &message.speaker, text: &message.text });
        let check = ExportedCheck {
            facts: (0..self.traces.len()).map(|fact| self.exported_fact(fact, &counted)).collect(),
            left_out: Aside::ALL.iter().map(|&aside| (aside.id(), self.matched.log.count(aside))).collect(),
            margins: Stage::ALL.iter().filter_map(|&stage| Some((stage.id(), self.margin(stage)?))).collect(),
            messages: messages.collect(),
            template: &self.case.template.id,
            verdict: self.verdict().join(" "),
            version: VERSION,
        };
        serde_json::to_string_pretty(&check).expect("every key is text") + "\n"
    }

    fn exported_fact(&self, fact: usize, counted: &[usize]) -> ExportedFact<'_> {
        let trace = &self.traces[fact];
        ExportedFact {
            held: self.sharing(fact).id(),
            matches: trace.said.iter().filter_map(|mention| ExportedMention::of(mention, counted)).collect(),
            memory: trace.kept.as_ref().and_then(|mention| ExportedMention::of(mention, counted)),
            number: fact + 1,
            role: self.case.roles[fact].id(),
            text: &self.case.template.facts[fact].text,
        }
    }

    /// One row for each fact. It opens with a byte order mark, without which Excel misreads UTF-8.
    pub fn csv(&self) -> String {
        let mut table = Writer::with_header(COLUMNS);
        for (fact, trace) in self.traces.iter().enumerate() {
            let said = trace.said_standing();
            let kept = trace.kept_standing();
            let first = trace.said.iter().find(|mention| mention.standing == said);
            table.number(Some(fact + 1)).text(&self.case.template.facts[fact].text);
            table.text(self.case.roles[fact].id()).text(self.sharing(fact).id());
            table
                .text(said.id())
                .text(&self.speakers_of(fact).join(" | "))
                .text(first.map_or("", |first| &first.quote));
            table.text(if self.matched.has_memory() { kept.id() } else { "" });
            table.text(trace.kept.as_ref().filter(|own| own.standing == kept).map_or("", |own| &own.quote));
            table.end_row();
        }
        table.finish()
    }

    /// Those whose words give a fact its standing, each once.
    pub fn speakers_of(&self, fact: usize) -> Vec<&str> {
        let standing = self.traces[fact].said_standing();
        let mut seen = HashSet::new();
        let mentions = self.traces[fact].said.iter().filter(|mention| mention.standing == standing);
        mentions
            .filter_map(|mention| self.matched.speaker(mention.message))
            .filter(|speaker| seen.insert(*speaker))
            .collect()
    }
}
