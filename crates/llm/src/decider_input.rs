//! What the decider is given under any policy, including those where a model makes the memory.

use engine::{
    AgentMessage, Holders, Label, Meeting, Needs, Policy, Settings, Template,
    draws::{self, Draws},
    memory::{self, Line, Memory, TagMode},
    tokens,
};

use crate::{
    call::{Call, Purpose},
    prompts::{self, Brief, one_line, stated_task},
    reading,
    reply_lookup::{Blocked, ReplyLookup, Step},
    scoring::{self, labels::Setting, prompt::ScoringPrompt},
    shorten::cut_to_budget,
    thinking,
};

#[derive(Clone, Debug, PartialEq)]
pub enum DeciderInput {
    /// Claims copied word for word, with the model's view of the facts if the policy asked for one.
    Lines { memory: Memory, lines: Vec<Line>, model_labels: Option<Vec<Label>> },
    /// A summary has no exact margin.
    Summary { text: String, used: u32, budget: u32 },
}

/// A memory as the decider reads it.
pub struct MemoryText {
    pub text: String,
    pub has_tags: bool,
}

/// A model's view of the facts against the author's labels, as counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Agreement {
    pub called_relevant: u32,
    pub relevant: u32,
    pub both: u32,
}

impl Agreement {
    pub fn precision(self) -> Option<f64> {
        (self.called_relevant > 0).then(|| f64::from(self.both) / f64::from(self.called_relevant))
    }

    pub fn recall(self) -> Option<f64> {
        (self.relevant > 0).then(|| f64::from(self.both) / f64::from(self.relevant))
    }

    /// Counts the facts that the author labelled.
    pub fn add(&mut self, model: &[Label], author: &[Label]) {
        for (model, author) in model.iter().zip(author).filter(|(_, author)| author.is_known()) {
            if model.is_relevant() {
                self.called_relevant += 1;
            }
            if author.is_relevant() {
                self.relevant += 1;
            }
            if model.is_relevant() && author.is_relevant() {
                self.both += 1;
            }
        }
    }
}

impl DeciderInput {
    pub fn scoring_prompt(&self, meeting: &Meeting, settings: &Settings) -> ScoringPrompt {
        ScoringPrompt::new(&meeting.case.template, &self.text(meeting, settings).text, settings.seed)
    }

    pub fn of(lookup: &mut ReplyLookup, meeting: &Meeting, settings: &Settings) -> Step<Self> {
        let template = &meeting.case.template;
        let draws = meeting.draws;
        let model_labels = match settings.policy.needs {
            Needs::ModelSummary => return summarise(lookup, meeting, settings),
            Needs::ModelFilter => Some(filter(lookup, template, draws, settings.seed)?),
            Needs::ModelLabels => Some(label(lookup, template, draws, settings.seed)?),
            Needs::Nothing | Needs::AuthorLabels => None,
        };
        let memory = match &model_labels {
            Some(labels) => meeting.remember_by(labels, settings),
            None => meeting.remember(settings).map_err(|_| Blocked::Labels)?,
        };
        Ok(DeciderInput::Lines { lines: meeting.lines(&memory, settings), memory, model_labels })
    }

    pub fn memory(&self) -> Option<&Memory> {
        match self {
            DeciderInput::Lines { memory, .. } => Some(memory),
            DeciderInput::Summary { .. } => None,
        }
    }

    /// The tokens used, and the budget if there is one.
    pub fn spending(&self) -> (u32, Option<u32>) {
        match self {
            DeciderInput::Lines { memory, lines, .. } => (lines.iter().map(|line| line.cost).sum(), memory.budget),
            DeciderInput::Summary { used, budget, .. } => (*used, Some(*budget)),
        }
    }

    pub fn text(&self, meeting: &Meeting, settings: &Settings) -> MemoryText {
        match self {
            DeciderInput::Summary { text, .. } if settings.policy.is_own() => {
                MemoryText { text: text.clone(), has_tags: false }
            }
            DeciderInput::Summary { text, .. } => MemoryText { text: one_line(text), has_tags: false },
            DeciderInput::Lines { lines, .. } => {
                let text = match meeting.messages {
                    Some(messages) if settings.policy == Policy::TRANSCRIPT => {
                        spoken(messages, settings.tags, meeting.draws)
                    }
                    _ => written(&meeting.case.template, lines),
                };
                let has_tags = settings.tags != TagMode::Hidden && !text.is_empty();
                MemoryText { text, has_tags }
            }
        }
    }
}

fn tagged(tags: String, text: &str) -> String {
    if tags.is_empty() { ["- ", &one_line(text)].concat() } else { [&tags, " ", &one_line(text)].concat() }
}

fn written(template: &Template, lines: &[Line]) -> String {
    lines
        .iter()
        .map(|line| tagged(line.tags.tag_text(), &template.facts[line.fact].text))
        .collect::<Vec<_>>()
        .join("\n")
}

fn spoken(messages: &[AgentMessage], mode: TagMode, draws: &Draws) -> String {
    let speakers = messages.iter().map(|message| Holders::only(message.agent)).collect();
    let tags = memory::shown_tags(speakers, mode, draws);
    let lines = messages.iter().zip(tags).map(|(message, tags)| tagged(tags.tag_text(), &message.text));
    lines.collect::<Vec<_>>().join("\n")
}

fn summarise(lookup: &mut ReplyLookup, meeting: &Meeting, settings: &Settings) -> Step<DeciderInput> {
    let budget = meeting.text_budget(settings);
    let whole = Settings { policy: Policy::TRANSCRIPT, tags: TagMode::Shown, ..*settings };
    let transcript = DeciderInput::of(lookup, meeting, &whole)?.text(meeting, &whole).text;
    let words = (budget * 10 / 13).max(1);
    let brief = Brief::new(&meeting.case.template, settings.seed);
    let prompt = brief.summary(&lookup.method.wording, &transcript, words);
    let reply = lookup.ask(Call::new(Purpose::Summary, prompt, settings.seed))?;
    let text = cut_to_budget(&thinking::speech(&reply.text), budget);
    Ok(DeciderInput::Summary { used: tokens::estimate(&text), text, budget })
}

/// The model sees the facts in seeded order and without holders, so one call serves every layout and budget.
fn facts_for_model<'a>(template: &'a Template, draws: &Draws) -> (Vec<usize>, Vec<&'a str>) {
    let order = draws.order(draws::Stream::FactsForModel, template.facts.len());
    let texts = order.iter().map(|&fact| template.facts[fact].text.as_str()).collect();
    (order, texts)
}

fn in_fact_order(order: &[usize], as_shown: Vec<Label>) -> Vec<Label> {
    let mut labels = vec![Label::default(); order.len()];
    for (&fact, label) in order.iter().zip(as_shown) {
        labels[fact] = label;
    }
    labels
}

/// The model's view of which facts are relevant.
pub fn filter(lookup: &mut ReplyLookup, template: &Template, draws: &Draws, seed: u32) -> Step<Vec<Label>> {
    let (order, texts) = facts_for_model(template, draws);
    let call = Call::new(Purpose::Filter, Brief::new(template, seed).filter(&texts), seed);
    let chosen =
        lookup.ask_until_read(call, prompts::LIST_REMINDER, &|reply| reading::number_list(&reply.text, order.len()))?;
    let label = |shown: usize| Label { relevant: Some(chosen.contains(&shown)), ..Label::default() };
    Ok(in_fact_order(&order, (0..order.len()).map(label).collect()))
}

/// The model's label for each fact.
pub fn label(lookup: &mut ReplyLookup, template: &Template, draws: &Draws, seed: u32) -> Step<Vec<Label>> {
    let (order, texts) = facts_for_model(template, draws);
    if lookup.method.is_local() {
        let setting =
            Setting { task: &stated_task(template), criteria: &template.criteria, options: &template.options };
        return Ok(in_fact_order(&order, scoring::labels::of(lookup, setting, &texts)?));
    }
    let call = Call::new(Purpose::Labels, Brief::new(template, seed).labels(&texts), seed);
    let labels = lookup.ask_until_read(call, prompts::LABELS_REMINDER, &|reply| {
        reading::labels(&reply.text, order.len(), &template.options)
    })?;
    Ok(in_fact_order(&order, labels))
}
