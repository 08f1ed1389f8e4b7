//! A check's findings as files. Numbers run from 1, and messages that were left out are not counted.

use engine::{Choice, Stage};
use serde_json::Value;

use super::{
    findings::{Findings, Mention, Standing},
    log::Aside,
};
use crate::shared::files::{VERSION, Writer, json};

const COLUMNS: &str = "\u{feff}number,fact,role,held,said,said_by,said_quote,kept,kept_quote";

impl Findings {
    pub fn json(&self) -> String {
        let positions: Vec<usize> = self.messages().map(|(position, _)| position).collect();
        let mention = |mention: &Mention| {
            let by =
                mention.mark.as_ref().map_or("matcher", |mark| if mark.model.is_some() { "model" } else { "user" });
            json::object(vec![
                ("message", mention.message.map(|own| positions.partition_point(|&other| other <= own)).into()),
                ("confident", (mention.standing == Standing::Stated).into()),
                ("quote", mention.quote.as_str().into()),
                ("by", by.into()),
            ])
        };
        let stands = |mention: &&Mention| mention.standing != Standing::Rejected;
        let fact = |fact: usize| {
            let trace = &self.traces[fact];
            json::object(vec![
                ("number", (fact + 1).into()),
                ("text", self.case.template.facts[fact].text.as_str().into()),
                ("role", self.case.roles[fact].id().into()),
                ("held", self.sharing(fact).id().into()),
                ("matches", trace.said.iter().filter(stands).map(mention).collect()),
                ("memory", trace.kept.as_ref().filter(stands).map(mention).into()),
            ])
        };
        let messages = self.messages().map(|(_, message)| {
            json::object(vec![("speaker", message.speaker.as_str().into()), ("text", message.text.as_str().into())])
        });
        let left_out = Aside::ALL.iter().map(|&aside| (aside.id(), self.hearing.log.count(aside).into()));
        let margins = Stage::ALL.iter().map(|&stage| (stage.id(), self.margin(stage).into()));
        let whole: Value = json::object(vec![
            ("version", VERSION.into()),
            ("template", self.case.template.id.as_str().into()),
            ("verdict", self.verdict().join(" ").into()),
            ("margins", json::object(margins.collect())),
            ("left_out", json::object(left_out.collect())),
            ("messages", messages.collect()),
            ("facts", (0..self.traces.len()).map(fact).collect()),
        ]);
        format!("{whole:#}\n")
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
            table.text(if self.hearing.has_memory() { kept.id() } else { "" });
            table.text(trace.kept.as_ref().filter(|own| own.standing == kept).map_or("", |own| &own.quote));
            table.end_row();
        }
        table.finish()
    }

    /// Those whose words give a fact its standing, each once.
    pub fn speakers_of(&self, fact: usize) -> Vec<&str> {
        let standing = self.traces[fact].said_standing();
        let mut seen = std::collections::HashSet::new();
        let mentions = self.traces[fact].said.iter().filter(|mention| mention.standing == standing);
        mentions
            .filter_map(|mention| self.hearing.speaker(mention.message))
            .filter(|speaker| seen.insert(*speaker))
            .collect()
    }
}
