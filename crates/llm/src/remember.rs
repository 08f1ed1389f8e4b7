//! Balance first for real messages. A model takes out the claims and labels them, and nobody has the answer key.

use engine::{Choice, FACT_WEIGHTS, Label, Stance, keep_balance, tokens};
use matcher::sentences::sentences;
use serde::Deserialize;

use crate::{
    call::{Call, Purpose},
    memories::Spoken,
    prompts::{Brief, CLAIMS_REMINDER, one_line},
    reading,
    reply_lookup::{ReplyLookup, Step},
    scoring::labels::{self, Setting},
    thinking,
};

/// A discussion to make a memory of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Talked {
    pub task: String,
    /// Only the small model needs them apart from the task.
    pub criteria: Vec<String>,
    /// At most [`engine::MAX_OPTIONS`].
    pub options: Vec<String>,
    pub messages: Vec<Spoken>,
    pub budget_tokens: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remembered {
    /// A line for each claim that was kept.
    pub memory: String,
    /// Without any, there was no balance to keep.
    pub has_evidence: bool,
}

struct LabelledClaim {
    text: String,
    label: Label,
}

#[derive(Deserialize)]
struct ClaimsReply {
    claims: Vec<ListedClaim>,
}

#[derive(Deserialize)]
struct ListedClaim {
    claim: String,
    option: Option<String>,
    stance: Option<String>,
    weight: u8,
}

impl Talked {
    /// No call depends on the budget, so several budgets cost no more than one.
    pub fn remember(&self, lookup: &mut ReplyLookup) -> Step<Remembered> {
        let claims = if lookup.method.is_local() { self.sentences(lookup)? } else { self.listed_claims(lookup)? };
        let claims = merged(claims);
        let labels: Vec<Label> = claims.iter().map(|claim| claim.label).collect();
        let costs: Vec<u32> = claims.iter().map(|claim| tokens::estimate(&claim.text)).collect();
        let kept = keep_balance(&labels, &costs, self.options.len(), self.budget_tokens);
        let lines: Vec<String> = kept.into_iter().map(|claim| ["- ", &claims[claim].text].concat()).collect();
        Ok(Remembered { memory: lines.join("\n"), has_evidence: labels.iter().any(|label| label.evidence().is_some()) })
    }

    fn sentences(&self, lookup: &mut ReplyLookup) -> Step<Vec<LabelledClaim>> {
        let speech: Vec<String> = self.messages.iter().map(|message| thinking::speech(&message.content)).collect();
        let texts: Vec<&str> = speech.iter().flat_map(|text| sentences(text)).map(without_bullet).collect();
        let setting = Setting { task: &self.task, criteria: &self.criteria, options: &self.options };
        let labels = labels::of(lookup, setting, &texts)?;
        Ok(texts.into_iter().zip(labels).map(|(text, label)| LabelledClaim { text: one_line(text), label }).collect())
    }

    fn listed_claims(&self, lookup: &mut ReplyLookup) -> Step<Vec<LabelledClaim>> {
        if self.messages.is_empty() {
            return Ok(Vec::new());
        }
        let line = |Spoken { name, content }: &Spoken| {
            let speech = one_line(&thinking::speech(content));
            if name.is_empty() { speech } else { [one_line(name), speech].join(": ") }
        };
        let messages: Vec<String> = self.messages.iter().map(line).collect();
        let prompt = Brief::of(self.task.clone(), self.options.iter()).labelled_claims(&messages.join("\n"));
        lookup.ask_until_read(Call::new(Purpose::Labels, prompt, 0), CLAIMS_REMINDER, &|reply| {
            let ClaimsReply { claims } = reading::object(&reply.text)?;
            claims.into_iter().map(|listed| listed.read(&self.options)).collect()
        })
    }
}

impl ListedClaim {
    /// None if its label cannot be read, since a guess could turn the balance.
    fn read(self, options: &[String]) -> Option<LabelledClaim> {
        let label = match self.option.as_deref() {
            _ if self.weight == 0 => Label::irrelevant(),
            None => Label { relevant: Some(true), ..Label::default() },
            Some(name) => {
                let stance = Stance::from_id(&self.stance?.trim().to_lowercase())?;
                let weight = Some(self.weight).filter(|weight| FACT_WEIGHTS.contains(weight))?;
                Label { weight, ..Label::relevant(reading::option(name, options)?, stance) }
            }
        };
        Some(LabelledClaim { text: one_line(&self.claim), label })
    }
}

fn without_bullet(sentence: &str) -> &str {
    ["- ", "* ", "• "].iter().find_map(|bullet| sentence.strip_prefix(bullet)).unwrap_or(sentence)
}

/// A repeat takes no more room, and adds no more weight.
fn merged(mut claims: Vec<LabelledClaim>) -> Vec<LabelledClaim> {
    let mut seen = std::collections::HashSet::new();
    claims.retain(|claim| !claim.text.is_empty() && seen.insert(claim.text.trim_end_matches('.').to_lowercase()));
    claims
}
