//! The flags that answer a question about a log, and that question as flags to paste.

use anyhow::{Error, Result, bail, ensure};
use app::{
    shared::{
        choosing::{Answer, Question, Ticks},
        files::{Rows, Writer, clean},
    },
    transcripts::{check::Check, log},
};
use llm::shorten::excerpt;

const LISTS_SHOWN: usize = 6;
const MESSAGES_SHOWN: usize = 2;
const LONGEST_LISTING: usize = 600;

#[derive(clap::Args)]
pub struct LogChoices {
    /// For JSON or a table of no known format: the list that is the discussion. Run without it to see the choices
    #[arg(long, value_name = "PATH", allow_hyphen_values = true)]
    messages: Option<String>,
    /// The field of that list's items that names the speaker
    #[arg(long, value_name = "FIELD", allow_hyphen_values = true)]
    speaker: Option<String>,
    /// The field that holds what was said
    #[arg(long, value_name = "FIELD", allow_hyphen_values = true)]
    text: Option<String>,
    /// The kinds of item that are speech, where a field sets some apart
    #[arg(long, value_name = "FIELD=A,FIELD=B", allow_hyphen_values = true)]
    kinds: Option<String>,
    /// For plain text: where a system prompt ends, at the next `speaker` or `blank-line`
    #[arg(long, value_name = "WHERE")]
    prompt_ends: Option<String>,
    /// For plain text: the labels that are speakers
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    speakers: Option<String>,
    /// The tools that are agents, whose replies count as speech. '' means none
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    agent_tools: Option<String>,
}

impl LogChoices {
    /// An error unless the flags settle how the discussion is read.
    pub fn answer(&self, check: &Check) -> Result<Answer> {
        let mut answer = Answer::default();
        let menus = [
            (log::MESSAGES, &self.messages),
            (log::SPEAKER, &self.speaker),
            (log::TEXT, &self.text),
            (log::PROMPT_ENDS, &self.prompt_ends),
        ];
        for (id, value) in menus {
            value.iter().for_each(|value| answer.choose(id, value));
        }
        let question = question_under(check, &answer)?;
        for (id, names) in
            [(log::SPEAKERS, &self.speakers), (log::AGENT_TOOLS, &self.agent_tools), (log::KINDS, &self.kinds)]
        {
            let Some(names) = names else { continue };
            match question.ticks.as_ref().filter(|ticks| ticks.id == id) {
                Some(ticks) => tick_only(&mut answer, ticks, names)?,
                None => ensure!(names.is_empty(), "--{id} does not fit this file. Run without it"),
            }
        }
        // The speakers that were chosen may raise a question of their own.
        let question = question_under(check, &answer)?;
        for (id, value) in &answer.menus {
            let Some(menu) = question.menus.iter().find(|menu| menu.id == *id) else {
                bail!("--{id} does not fit this file. Run without it");
            };
            let options = listing(menu.options.iter().map(|(option, _)| option.as_str()));
            ensure!(menu.chosen == *value, "--{id}: there is no “{value}”. There are: {options}");
        }
        if !check.reading(&answer).map_err(Error::msg)?.is_settled() {
            bail!("{}\n\n{}", question.prompt, offers(check, &question, &answer).join("\n\n"));
        }
        Ok(answer)
    }
}

fn question_under(check: &Check, answer: &Answer) -> Result<Question> {
    Ok(check.reading(answer).map_err(Error::msg)?.question().cloned().unwrap_or_default())
}

/// `names` is a row of CSV, so a name with a comma goes in double quotes.
fn tick_only(answer: &mut Answer, ticks: &Ticks, names: &str) -> Result<()> {
    answer.ticks = Some(ticks.items.iter().map(|item| (item.name.clone(), false)).collect());
    let (_, cells) = Rows::new(names, b',').next().transpose().map_err(Error::msg)?.unwrap_or_default();
    for name in cells.iter().map(|cell| clean(cell)) {
        let found = || listing(ticks.items.iter().map(|item| item.name.as_str()));
        ensure!(answer.tick(&name).is_some(), "--{}: there is no “{name}”. There are: {}", ticks.id, found());
        answer.set_tick(&name, true);
    }
    Ok(())
}

/// One for each likely way to read the file.
fn offers(check: &Check, question: &Question, answer: &Answer) -> Vec<String> {
    let mut answers = vec![answer.clone()];
    if let Some(lists) = question.menus.first().filter(|lists| !answer.menus.contains_key(&lists.id)) {
        for (path, _) in lists.options.iter().take(LISTS_SHOWN).skip(1) {
            let mut other = answer.clone();
            other.choose(&lists.id, path);
            answers.push(other);
        }
    }
    if let Some(tools) = question.ticks.as_ref().filter(|ticks| ticks.id == log::AGENT_TOOLS) {
        let mut all = answer.clone();
        tools.items.iter().for_each(|tool| all.set_tick(&tool.name, true));
        answers.insert(0, all);
    }
    let questions = answers.iter().filter_map(|answer| question_under(check, answer).ok());
    let mut offers: Vec<String> = questions.map(|question| offer(&question)).collect();
    if let Some(lists) = question.menus.first().filter(|lists| lists.options.len() > offers.len()) {
        let others = lists.options.iter().map(|(path, _)| path.as_str()).filter(|path| *path != lists.chosen);
        offers.push(format!("Other lists: {}", listing(others.skip(offers.len().saturating_sub(1)))));
    }
    offers
}

/// The flags on a line of their own, and under them what they would read.
fn offer(question: &Question) -> String {
    let mut flags: Vec<String> = question.menus.iter().map(|menu| flag(&menu.id, &menu.chosen)).collect();
    let mut notes = vec![format!("{}:", question.preview.name)];
    for row in question.preview.rows.iter().take(MESSAGES_SHOWN) {
        notes.push(format!("  {}: {}", row[0].text, excerpt(&row[1].text, 80)));
    }
    if let Some(fields) = question.menus.iter().find(|menu| menu.id == log::TEXT) {
        notes.push(format!("Fields: {}", listing(fields.options.iter().map(|(field, _)| field.as_str()))));
    }
    if let Some(ticks) = &question.ticks {
        let mut row = Writer::default();
        ticks.ticked().for_each(|name| _ = row.text(name));
        flags.push(flag(ticks.id, &row.finish()));
        let others = listing(ticks.items.iter().filter(|item| !item.is_on).map(|item| item.name.as_str()));
        notes.extend((!others.is_empty()).then(|| format!("Not chosen: {others}")));
    }
    // A line break in the file's text must not begin a line that looks like flags.
    let notes: Vec<String> = notes.iter().map(|note| format!("      {}", note.replace('\n', " "))).collect();
    format!("  {}\n{}", flags.join(" "), notes.join("\n"))
}

fn flag(id: &str, value: &str) -> String {
    format!("--{id} {}", quoted(value))
}

/// Only a NUL cannot be quoted, and no argument can hold one.
fn quoted(value: &str) -> String {
    shlex::try_quote(value).unwrap_or("''".into()).into_owned()
}

fn listing<'a>(names: impl Iterator<Item = &'a str>) -> String {
    excerpt(&names.map(quoted).collect::<Vec<_>>().join("  "), LONGEST_LISTING)
}
