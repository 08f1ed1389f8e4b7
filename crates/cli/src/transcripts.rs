//! The `transcript` command.

use engine::Template;
use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result, bail, ensure};
use app::{
    shared::{
        report::{Block, Table},
        text::Named,
    },
    t,
    templates::SavedTemplates,
    transcripts::{
        Findings, MatchedTexts, Omission,
        check::{self, Check, CheckEvent},
    },
};
use engine::{Choice, Pattern, Unhurried};
use futures::executor::block_on;
use llm::shorten::excerpt;

use crate::{files, log_choices::LogChoices, templates, terminal};

#[derive(clap::Args)]
pub struct TranscriptArguments {
    /// A built-in id, or a file with one template
    #[arg(long, value_name = "ID_OR_FILE")]
    template: String,
    /// "Name: text" lines, JSON, a table, WebVTT, OpenTelemetry spans, or an agent framework's log
    #[arg(long, value_name = "FILE")]
    discussion: PathBuf,
    /// The memory that your pipeline made of it
    #[arg(long, value_name = "FILE")]
    memory: Option<PathBuf>,
    /// Who held the facts, such as psp. The default is the template's own holders, or else psp
    #[arg(long)]
    layout: Option<String>,
    /// A speaker whose messages are not speech, such as a moderator who hands out the briefings
    #[arg(long, value_name = "SPEAKER")]
    leave_out: Vec<String>,
    /// A speaker or label whose left-out messages are speech after all, such as `user`
    #[arg(long, value_name = "SPEAKER")]
    bring_back: Vec<String>,
    #[command(flatten)]
    choices: LogChoices,
    /// Print every message and match as JSON
    #[arg(long)]
    json: bool,
}

impl TranscriptArguments {
    pub fn run(self) -> Result<()> {
        let check = self.check()?;
        let matched = block_on(MatchedTexts::of(&check, &Unhurried)).map_err(Error::msg);
        let matched = matched.with_context(|| self.discussion.display().to_string())?;
        let is_in_log = |name: &String| matched.log.entries.iter().any(|entry| entry.message.speaker == *name);
        if let Some(name) = self.leave_out.iter().find(|name| !is_in_log(name)) {
            bail!(
                "--leave-out: “{name}” does not speak. The speakers are {}",
                excerpt(&matched.speakers().join(", "), 400)
            );
        }
        let findings = Findings::of(matched.into(), &check);
        if self.json {
            return Ok(io::stdout().write_all(findings.json().as_bytes())?);
        }
        let [reading, verdict] = [findings.what_was_read(), findings.verdict().join(" ")].map(Block::Text);
        let [stages, facts] = [findings.table(), facts(&findings)].map(Block::Table);
        Ok(terminal::print(&[reading, verdict, stages, facts, Block::Note(t!("check.measured"))])?)
    }

    fn check(&self) -> Result<Check> {
        let mut found = templates::named(&self.template)?;
        let saved_templates = SavedTemplates::default();
        ensure!(found.len() == 1, "{} has {} templates, and a check is against one", self.template, found.len());
        let mut events = vec![CheckEvent::Discussion(text(&self.discussion, &found[0])?)];
        events.extend(self.memory.as_deref().map(|path| text(path, &found[0])).transpose()?.map(CheckEvent::Memory));
        if let Some(id) = &self.layout {
            events
                .push(CheckEvent::Layout(Pattern::from_id(id).with_context(|| format!("there is no layout “{id}”"))?));
        }
        events.extend(self.leave_out.iter().map(|name| CheckEvent::Omit(Omission::Speaker(name.clone()), true)));
        let mut check = Check::new(found.remove(0), &saved_templates, files::stamp());
        for event in events {
            _ = check.apply(event, &saved_templates);
        }
        let answer = self.choices.answer(&check).with_context(|| self.discussion.display().to_string())?;
        _ = check.apply(CheckEvent::Answer(answer), &saved_templates);
        for name in &self.bring_back {
            let mut entries = check.log().map_err(Error::msg)?.entries;
            entries.retain(|entry| entry.aside.is_some());
            let names: BTreeSet<&str> = entries.iter().map(|entry| entry.message.speaker.as_str()).collect();
            let listed = excerpt(&Vec::from_iter(names.iter().copied()).join(", "), 400);
            ensure!(
                names.contains(name.as_str()),
                "--bring-back: nothing of “{name}” was left out. There are: {listed}"
            );
            for entry in entries.iter().filter(|entry| entry.message.speaker == *name) {
                _ = check.apply(CheckEvent::BringBack(Omission::of(&entry.message), true), &saved_templates);
            }
        }
        Ok(check)
    }
}

fn text(path: &Path, template: &Template) -> Result<String> {
    let file = check::text_of(files::content(path)?, template).map_err(Error::msg);
    let file = file.with_context(|| path.display().to_string())?;
    if let Some(note) = file.note() {
        terminal::remark(&format!("{}: {note}", path.display()));
    }
    Ok(file.text)
}

fn facts(findings: &Findings) -> Table {
    let columns = if findings.matched.has_memory() { 4 } else { 3 };
    let mut header = vec![t!("funnel.fact"), t!("funnel.held"), t!("check.in-talk"), t!("check.in-memory")];
    header.truncate(columns);
    let mut table = Table::new(t!("funnel.each"), header);
    for (fact, trace) in findings.traces.iter().enumerate() {
        let text = format!("{}. {}", fact + 1, excerpt(&findings.case.template.facts[fact].text, 50));
        let row = [text, findings.sharing(fact).name(), trace.said_standing().name(), trace.kept_standing().name()];
        table.add(row[..columns].to_vec());
    }
    table
}
