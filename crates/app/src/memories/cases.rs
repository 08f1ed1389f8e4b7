//! The scripted discussions as the user's code gets them: with no label, no answer and no word of the layout.

use engine::{AgentMessage, Choice, Meeting, Settings, Template};
use llm::{stated_task, unnamed_criteria};
use serde::Serialize;
use study::{Plan, Trial};
use xxhash_rust::xxh64::Xxh64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnCase {
    pub id: String,
    pub task: String,
    pub criteria: Vec<String>,
    pub options: Vec<String>,
    pub budget_tokens: u32,
    /// One for each statement.
    pub messages: Vec<AgentMessage>,
}

#[derive(Serialize)]
struct DiscussionLine<'a> {
    budget_tokens: u32,
    criteria: &'a [String],
    id: &'a str,
    messages: Vec<ChatMessage<'a>>,
    options: &'a [String],
    task: &'a str,
}

#[derive(Serialize)]
struct ChatMessage<'a> {
    content: &'a str,
    name: String,
    role: &'a str,
}

impl OwnCase {
    /// `meeting` is the trial's.
    pub fn of(plan: &Plan, trial: Trial, meeting: &Meeting, budget: u8) -> Self {
        let template = &meeting.case.template;
        let discussion = &meeting.discussion;
        let text = |claim: usize| template.facts[discussion.claims[claim].fact].text.clone();
        let messages: Vec<_> = discussion
            .statements
            .iter()
            .map(|said| AgentMessage { agent: said.agent, text: text(said.claim) })
            .collect();
        let task = stated_task(template);
        let budget_tokens = meeting.text_budget(&Settings { budget, ..plan.design.shared });

        // Frozen: stored memories find their cases by this hash. It covers all that the user's code saw, so a memory
        // is never scored against a discussion that has since been edited.
        let mut hash = Xxh64::new(plan.design.seeds[trial.seed].into());
        let condition = format!(
            "{}/{}/{budget}/{budget_tokens}",
            plan.names[trial.template],
            plan.design.layouts[trial.layout].id()
        );
        let said = messages.iter().map(|AgentMessage { agent, text }| format!("{agent} {text}"));
        for part in [condition, task_in_id(template)].into_iter().chain(template.options.iter().cloned()).chain(said) {
            hash.update(part.as_bytes());
            hash.update(&[0]);
        }
        Self {
            id: format!("{:016x}", hash.digest()),
            task,
            criteria: template.criteria.clone(),
            options: template.options.clone(),
            budget_tokens,
            messages,
        }
    }

    /// One for each budget.
    pub fn of_meeting(plan: &Plan, number: usize) -> Vec<Self> {
        let trial = plan.trial(number * plan.conditions.len());
        plan.with_meeting(trial, &mut |meeting| {
            plan.design.budgets.iter().map(|&budget| Self::of(plan, trial, meeting, budget as u8)).collect()
        })
    }

    /// A line of `cases.jsonl`, with its line break.
    pub fn line(&self) -> String {
        let messages = self.messages.iter().map(|message| ChatMessage {
            content: &message.text,
            name: agent_name(message.agent),
            role: "assistant",
        });
        let line = DiscussionLine {
            budget_tokens: self.budget_tokens,
            criteria: &self.criteria,
            id: &self.id,
            messages: messages.collect(),
            options: &self.options,
            task: &self.task,
        };
        serde_json::to_string(&line).unwrap_or_default() + "\n"
    }

    pub fn all(plan: &Plan) -> impl Iterator<Item = Self> {
        (0..plan.meetings()).flat_map(|number| Self::of_meeting(plan, number))
    }
}

pub(super) fn agent_name(agent: usize) -> String {
    format!("Agent_{}", agent + 1)
}

/// Frozen with the ids that cover it. These are not the words that the user's code is given.
pub fn task_in_id(template: &Template) -> String {
    let task = template.task.trim();
    match unnamed_criteria(template) {
        Some(criteria) => [task, "\nCriteria, equally weighted: ", &criteria].concat(),
        None => task.to_owned(),
    }
}
