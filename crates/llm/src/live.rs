//! A discussion among model agents: a private vote, two rounds of messages, and a final vote.

use engine::{AgentMessage, Meeting, choices, tokens};

use crate::{
    call::{Call, Purpose, Reply, SentCall},
    decision,
    prompts::{self, Brief, one_line},
    reply_lookup::{ReplyLookup, Step, together},
    shorten::cut_to_budget,
    thinking,
};

pub const ROUNDS: usize = 2;
/// The longest message that other agents hear. Thinking does not count.
const MESSAGE_TOKENS: u32 = 256;

choices! {
    /// How the agents come to say what they say.
    Talk in "talk" {
        Scripted = "scripted",
        Live = "live",
        EvidenceFirst = "evidence-first",
    }
}

/// One agent's private vote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vote {
    /// None if it is invalid.
    pub option: Option<usize>,
    pub calls: Vec<SentCall>,
}

/// What has been said so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conversation {
    pub first_votes: Vec<Vote>,
    pub messages: Vec<AgentMessage>,
    pub final_votes: Vec<Vote>,
}

impl Conversation {
    /// Fills an empty conversation as far as the replies go. Only the meeting's template, holders and draws are used.
    pub fn hold(&mut self, lookup: &mut ReplyLookup, meeting: &Meeting, talk: Talk, seed: u32) -> Step<()> {
        let template = &meeting.case.template;
        let brief = Brief::new(template, seed);
        self.first_votes = vote(lookup, meeting, &[], seed)?;
        for round in 0..ROUNDS {
            for &agent in &meeting.draws.speakers {
                let mut reminders = String::new();
                if round == 0 {
                    if let Some(option) = self.first_votes[agent].option {
                        reminders += &prompts::first_vote(&template.options[option]);
                    }
                    if talk == Talk::EvidenceFirst {
                        reminders += prompts::EVIDENCE_FIRST;
                    }
                }
                // Agents speak in a fixed order, so the last few messages are the latest of each of the others.
                let latest = &self.messages[self.messages.len().saturating_sub(template.agents - 1)..];
                let prompt = brief.message(agent, &facts_of(meeting, agent), latest, &reminders);
                let reply = lookup.ask(Call::sample(Purpose::Message, prompt, seed, round))?;
                self.messages.push(AgentMessage { agent, text: message(reply) });
            }
        }
        self.final_votes = vote(lookup, meeting, &self.messages, seed)?;
        Ok(())
    }
}

/// Each agent's vote, once it has heard these messages.
pub fn vote(lookup: &mut ReplyLookup, meeting: &Meeting, heard: &[AgentMessage], seed: u32) -> Step<Vec<Vote>> {
    let template = &meeting.case.template;
    let brief = Brief::new(template, seed);
    let ballot = |agent: usize| {
        let call = Call::new(Purpose::Vote, brief.vote(agent, &facts_of(meeting, agent), heard), seed);
        let start = lookup.exchanges.len();
        let option = decision::choose(lookup, call, &template.options)?;
        Ok(Vote { option, calls: lookup.sent_from(start) })
    };
    together((0..template.agents).map(ballot).collect())
}

/// The option with the most votes. A tie is no decision.
pub fn majority(votes: &[Vote]) -> Option<usize> {
    let options = || votes.iter().filter_map(|vote| vote.option);
    let count = |option: usize| options().filter(|&other| other == option).count();
    options().find(|&option| options().all(|other| other == option || count(other) < count(option)))
}

fn facts_of<'a>(meeting: &Meeting<'a>, agent: usize) -> Vec<&'a str> {
    let held = meeting.draws.speech[agent].iter().filter(|&&fact| meeting.holders[fact].contains(agent));
    held.map(|&fact| meeting.case.template.facts[fact].text.as_str()).collect()
}

/// A longer message ends at its last sentence that fits, with a mark.
pub fn message(reply: &Reply) -> String {
    let said = one_line(&thinking::speech(&reply.text));
    if tokens::estimate(&said) <= MESSAGE_TOKENS { said } else { cut_to_budget(&said, MESSAGE_TOKENS) + " …" }
}
