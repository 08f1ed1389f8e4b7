//! A discussion among model agents: a private vote, two rounds of messages, and a final vote.

use super::{
    call::{Call, Purpose, Reply, Script, Step, together},
    decision,
    prompts::{self, Brief},
    reading::Reading,
    recall::cut_to_budget,
};
use crate::{
    choices,
    engine::{tokens, trial::Meeting},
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

/// What has been said so far. A vote that could not be read is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conversation {
    pub first_votes: Vec<Option<usize>>,
    pub messages: Vec<(usize, String)>,
    pub final_votes: Vec<Option<usize>>,
}

impl Conversation {
    /// Fills an empty conversation as far as the replies go. Only the meeting's template, holders and draws are used.
    pub fn hold(&mut self, script: &mut Script, meeting: &Meeting, talk: Talk, seed: u32) -> Step<()> {
        let template = &meeting.case.template;
        let brief = Brief::new(template, seed);
        let facts_of = |agent: usize| -> Vec<&str> {
            let held = meeting.draws.speech[agent].iter().filter(|&&fact| meeting.holders[fact].contains(agent));
            held.map(|&fact| template.facts[fact].text.as_str()).collect()
        };
        let vote = |script: &mut Script, heard: &[&(usize, String)]| {
            let ballot = |agent: usize| Call::new(Purpose::Vote, brief.vote(agent, &facts_of(agent), heard), seed);
            together(
                (0..template.agents).map(|agent| decision::choose(script, ballot(agent), &template.options)).collect(),
            )
        };

        self.first_votes = vote(script, &[])?;
        for round in 0..ROUNDS {
            for &agent in &meeting.draws.speakers {
                let mut reminders = String::new();
                if round == 0 {
                    reminders
                        .extend(self.first_votes[agent].map(|option| prompts::first_vote(&template.options[option])));
                    reminders += if talk == Talk::EvidenceFirst { prompts::EVIDENCE_FIRST } else { "" };
                }
                // Agents speak in a fixed order, so the last few messages are the latest of each of the others.
                let latest = self.messages.iter().skip(self.messages.len().saturating_sub(template.agents - 1));
                let prompt = brief.message(agent, &facts_of(agent), &latest.collect::<Vec<_>>(), &reminders);
                let reply = script.ask(Call::sample(Purpose::Message, prompt, seed, round))?;
                self.messages.push((agent, message(script.reading(), reply)));
            }
        }
        self.final_votes = vote(script, &self.messages.iter().collect::<Vec<_>>())?;
        Ok(())
    }

    /// The option with the most final votes. A tie is no decision.
    pub fn group_vote(&self) -> Option<usize> {
        let votes = || self.final_votes.iter().flatten().copied();
        let count = |option: usize| votes().filter(|&vote| vote == option).count();
        votes().find(|&option| votes().all(|other| other == option || count(other) < count(option)))
    }
}

/// A longer message ends at its last sentence that fits, with a mark. Version 1 left the cutting to the server.
fn message(reading: Reading, reply: &Reply) -> String {
    let said = reading.speech(reply);
    if reading == Reading::First || tokens::estimate(&said) <= MESSAGE_TOKENS {
        return said;
    }
    match cut_to_budget(&said, MESSAGE_TOKENS) {
        none if none.is_empty() => crate::text::excerpt(&said, 3 * MESSAGE_TOKENS as usize),
        sentences => sentences + " …",
    }
}
