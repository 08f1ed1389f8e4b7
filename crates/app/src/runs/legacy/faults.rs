//! Which fault of an earlier release explains why a replay finds no reply. A run that was only unfinished has none.

use engine::{Meeting, tokens};
use llm::{Answered, Blocked, Call, Purpose, Reply, ReplyLookup, first_vote, one_line, reading, thinking};
use matcher::sentences;

use super::header::ReplyRules;
use crate::runs::entry::{EarlierFault, SentMemory, SentTrial};

const MOST_CLAIMS_IN_FIRST_READING: usize = 8;

pub(crate) fn in_discussion(
    lookup: &ReplyLookup,
    blocked: &Blocked,
    dealt: &Meeting,
    reading: ReplyRules,
) -> Option<EarlierFault> {
    let Blocked::Calls(needed) = blocked else { return None };
    let options = &dealt.case.template.options;
    let is_unclear = |Answered { call, reply }: &Answered| {
        call.purpose == Purpose::Vote && reading::decision(&reply.text, options).is_none()
    };
    let is_reminder = |call: &Call| {
        lookup.exchanges.iter().filter(|own| is_unclear(own)).any(|first| call.prompt.starts_with(&first.call.prompt))
    };
    if needed.iter().any(is_reminder) {
        return Some(EarlierFault::Unclear);
    }
    if needed.iter().any(|call| was_sent_with_another_vote(lookup, call, options)) {
        return Some(EarlierFault::MisreadVote);
    }
    misread_speech(lookup, reading)
}

/// An agent's first message follows a reminder of how it voted.
fn was_sent_with_another_vote(lookup: &ReplyLookup, call: &Call, options: &[String]) -> bool {
    let reminders: Vec<String> = options.iter().map(|option| first_vote(option)).chain([String::new()]).collect();
    let Some(own) = reminders.iter().find(|reminder| call.prompt.contains(*reminder)) else { return false };
    reminders.iter().filter(|other| *other != own).any(|other| {
        let as_sent = Call::new(call.purpose, call.prompt.replace(own, other), call.seed);
        !lookup.replies.to(lookup.method.key(&as_sent)).is_empty()
    })
}

/// The first release took most thinking for speech, and kept only a few claims from a message.
pub(crate) fn misread_speech(lookup: &ReplyLookup, reading: ReplyRules) -> Option<EarlierFault> {
    let was_misread = |Answered { call, reply }: &Answered| {
        let as_read = reply.text.rsplit("</think>").next().unwrap_or_default();
        match call.purpose {
            Purpose::Claims if as_read.trim().lines().count() > MOST_CLAIMS_IN_FIRST_READING => true,
            Purpose::Message | Purpose::Summary | Purpose::Claims => {
                one_line(as_read) != one_line(&thinking::speech(&reply.text))
            }
            _ => false,
        }
    };
    (reading == ReplyRules::First && lookup.exchanges.iter().any(was_misread)).then_some(EarlierFault::MisreadSpeech)
}

/// For a trial that has no memory, since its filter is now asked for again.
pub(crate) fn in_filter(lookup: &ReplyLookup, blocked: &Blocked) -> Option<EarlierFault> {
    let was_answered = lookup.exchanges.iter().any(|answered| answered.call.purpose == Purpose::Filter);
    (was_answered && matches!(blocked, Blocked::Calls(_))).then_some(EarlierFault::Unclear)
}

/// For a trial that has its memory, and lacks its decision.
pub(crate) fn in_trial(lookup: &ReplyLookup, sent: &SentTrial, reading: ReplyRules) -> Option<EarlierFault> {
    if !sent.decision_calls().is_empty() {
        return Some(EarlierFault::Unclear);
    }
    let summary = lookup.exchanges.iter().find(|answered| answered.call.purpose == Purpose::Summary);
    let is_short = match (summary, &sent.memory, sent.budget_tokens) {
        (Some(Answered { reply, .. }), SentMemory::Text(text), Some(budget)) => {
            summary_as_it_was_cut(reply, budget) != one_line(text)
        }
        _ => false,
    };
    misread_speech(lookup, reading).or(is_short.then_some(EarlierFault::ShortSummary))
}

/// A summary was put on one line before it was cut, so a list with no full stops was one sentence.
fn summary_as_it_was_cut(reply: &Reply, budget: u32) -> String {
    let text = one_line(&thinking::speech(&reply.text));
    let mut room = budget;
    let mut kept = Vec::new();
    for sentence in sentences(&text) {
        let Some(left) = room.checked_sub(tokens::estimate(sentence)) else { break };
        room = left;
        kept.push(sentence);
    }
    kept.join(" ")
}

/// A word such as "VMs" was taken for a title, and ended no sentence.
pub(crate) fn sentences(text: &str) -> Vec<&str> {
    let mut joined: Vec<&str> = Vec::new();
    for sentence in sentences::sentences(text) {
        let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
        let goes_on =
            |last: &mut &str| ["Dr.", "Mr.", "Mrs.", "Ms.", "St.", "Prof."].iter().any(|title| last.ends_with(title));
        let start = joined.pop_if(goes_on).unwrap_or(sentence);
        joined.push(&text[offset(start)..offset(sentence) + sentence.len()]);
    }
    joined
}
