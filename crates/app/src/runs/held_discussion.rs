//! One meeting's trials with a real decider: making each as far as the replies go, and measuring what was sent.

use std::{borrow::Cow, cell::OnceCell};

use engine::{Meeting, Policy, Settings};
use llm::{
    Blocked, Claims, Given, MatchedDiscussion, ReplyLookup, SentCall, Step,
    decider_input::DeciderInput,
    decision::{self, Pick},
    live::{self, Conversation, Talk, Vote},
    scoring::{LetterScores, prompt::ScoredAnswer},
};
use matcher::FactMatcher;
use study::{Disclosed, FactCounts, Kept, Live, MemorySize, Outcome, Status};

use super::entry::{SentDiscussion, SentMemory, SentTrial};
use crate::memories::{
    free_text,
    matched::{DecidedBy, Matched, Texts},
};

/// A discussion that is over, scripted or live.
pub struct HeldDiscussion<'a> {
    /// The meeting with the facts as they were dealt.
    dealt: &'a Meeting<'a>,
    pub live: Option<LiveDiscussion>,
    matcher: OnceCell<FactMatcher>,
}

pub struct LiveDiscussion {
    pub sent: SentDiscussion,
    pub heard: MatchedDiscussion,
    pub group_vote: Option<usize>,
}

/// A trial as far as the replies go.
pub struct TrialAttempt {
    /// None until it has a memory.
    pub sent: Option<SentTrial>,
    /// None once it is decided.
    pub blocked: Option<Blocked>,
}

/// An outcome, with what only some trials have.
pub struct Measured {
    pub outcome: Outcome,
    /// Empty unless the model gives them.
    pub probabilities: Vec<f64>,
    pub texts: Texts,
}

impl From<Outcome> for Measured {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, probabilities: Vec::new(), texts: Texts::default() }
    }
}

impl<'a> HeldDiscussion<'a> {
    pub fn hold(lookup: &mut ReplyLookup, dealt: &'a Meeting<'a>, talk: Talk, seed: u32) -> Step<Self> {
        if talk == Talk::Scripted {
            return Ok(Self { dealt, live: None, matcher: OnceCell::new() });
        }
        let start = lookup.exchanges.len();
        let mut conversation = Conversation::default();
        conversation.hold(lookup, dealt, talk, seed)?;
        let claims = Claims::of(lookup, &conversation.messages, seed)?;
        let sent = SentDiscussion {
            id: String::new(),
            messages: conversation.messages,
            claims,
            final_votes: Vec::new(),
            calls: lookup.sent_from(start),
        };
        Ok(Self::of_live(dealt, sent, conversation.final_votes, seed))
    }

    /// From a discussion as it was held. A final vote that is not plain by today's rules is asked for again.
    pub fn resume(lookup: &mut ReplyLookup, dealt: &'a Meeting<'a>, mut sent: SentDiscussion, seed: u32) -> Step<Self> {
        let read = |calls: &Vec<SentCall>| {
            let pick = Pick::of(calls, lookup.replies, &dealt.case.template.options)?;
            Some(Vote { option: pick.option(), calls: calls.clone() })
        };
        let votes = match sent.final_votes.iter().map(read).collect::<Option<Vec<Vote>>>() {
            Some(votes) => votes,
            None => live::vote(lookup, dealt, &sent.messages, seed)?,
        };
        for call in votes.iter().flat_map(|vote| &vote.calls) {
            if !sent.calls.contains(call) {
                sent.calls.push(*call);
            }
        }
        Ok(Self::of_live(dealt, sent, votes, seed))
    }

    fn of_live(dealt: &'a Meeting<'a>, mut sent: SentDiscussion, votes: Vec<Vote>, seed: u32) -> Self {
        let heard = MatchedDiscussion::of(dealt, &sent.messages, &sent.claims, seed);
        let group_vote = live::majority(&votes);
        sent.final_votes = votes.into_iter().map(|vote| vote.calls).collect();
        Self { dealt, live: Some(LiveDiscussion { sent, heard, group_vote }), matcher: OnceCell::new() }
    }

    pub fn heard(&self) -> Option<&MatchedDiscussion> {
        self.live.as_ref().map(|live| &live.heard)
    }

    /// The discussion that a policy's memory is made from, unless it is made from the facts as they were dealt.
    pub fn source(&self, policy: Policy) -> Option<&MatchedDiscussion> {
        // The all-facts control is the ceiling to compare a live discussion with, so it does not depend on what was said.
        self.heard().filter(|_| policy != Policy::EVERYTHING)
    }

    /// The meeting that a policy's memory is made from.
    pub fn meeting(&self, policy: Policy) -> Cow<'_, Meeting<'_>> {
        let dealt = self.dealt;
        match self.source(policy) {
            Some(heard) => Cow::Owned(heard.meeting(dealt)),
            None if self.live.is_some() => Cow::Owned(Meeting::hold(dealt.case, dealt.draws, dealt.holders, 100)),
            None => Cow::Borrowed(dealt),
        }
    }

    /// Makes the memory and has it decided. `given` is the memory, if the policy is the user's own.
    pub fn attempt(&self, lookup: &mut ReplyLookup, settings: &Settings, given: Option<&Given>) -> TrialAttempt {
        let start = lookup.exchanges.len();
        let meeting = &*self.meeting(settings.policy);
        let decider_input = match given {
            Some(given) => Ok(free_text::decider_input(given, self.dealt, settings)),
            None => DeciderInput::of(lookup, meeting, settings),
        };
        let decider_input = match decider_input {
            Ok(decider_input) => decider_input,
            Err(blocked) => return TrialAttempt { sent: None, blocked: Some(blocked) },
        };
        let blocked = decision::decide(lookup, &decider_input, meeting, settings).err();

        let (used_tokens, budget_tokens) = decider_input.spending();
        let memory = match decider_input {
            DeciderInput::Summary { text, .. } => SentMemory::Text(text),
            DeciderInput::Lines { memory, .. } if self.source(settings.policy).is_some() => {
                let claims = &meeting.case.template.facts;
                SentMemory::Claims(memory.kept.iter().map(|claim| claims[claim.fact].text.clone()).collect())
            }
            DeciderInput::Lines { memory, .. } => {
                SentMemory::Facts(memory.kept.iter().map(|claim| claim.fact).collect())
            }
        };
        let sent = SentTrial { id: String::new(), memory, used_tokens, budget_tokens, calls: lookup.sent_from(start) };
        TrialAttempt { sent: Some(sent), blocked }
    }

    /// A trial with no memory. It still has its discussion's votes.
    pub fn unmade(&self, status: Status) -> Outcome {
        Outcome { live: self.live_part(), ..Outcome::unmade(self.dealt, status) }
    }

    /// What came of what was sent, by today's rules. It is pending unless its replies make a decision.
    /// None if it does not belong to this discussion.
    pub fn measure(&self, sent: &SentTrial, lookup: &ReplyLookup, settings: &Settings) -> Option<Measured> {
        let mut measured = self.measure_memory(&sent.memory, settings)?;
        measured.outcome.spending = Some(MemorySize { used: sent.used_tokens, budget: sent.budget_tokens });

        let case = self.dealt.case;
        let calls = sent.decision_calls();
        if !lookup.method.is_local() {
            if let Some(pick) = Pick::of(&calls, lookup.replies, &case.template.options) {
                measured.outcome.record(case, pick.option());
            }
        } else if let Some(reply) = calls.first().and_then(|&call| lookup.replies.sound(call).next()) {
            let scores = LetterScores::of_reply(reply);
            let answer =
                scores.and_then(|scores| ScoredAnswer::of(&case.template, settings.seed, &scores.probabilities));
            measured.outcome.record(case, answer.as_ref().map(|answer| answer.pick));
            measured.probabilities = answer.map(|answer| answer.probabilities).unwrap_or_default();
        }
        Some(measured)
    }

    fn measure_memory(&self, memory: &SentMemory, settings: &Settings) -> Option<Measured> {
        let dealt = self.dealt;
        let mut measured = Measured::from(self.unmade(Status::Pending));
        let mut uncounted = 0;
        let kept = match memory {
            SentMemory::Facts(facts) => {
                let count = dealt.holders.len();
                let are_known = facts.len() <= count && facts.iter().all(|&fact| fact < count);
                Kept::of(dealt, are_known.then(|| facts.clone())?)
            }
            SentMemory::Claims(texts) => {
                let heard = self.heard()?;
                let claims: Vec<usize> = texts.iter().map(|text| heard.claim(text)).collect::<Option<_>>()?;
                uncounted = claims.iter().filter(|&&claim| heard.facts_of(claim).is_empty()).count();
                let mut facts = heard.facts_in(&claims);
                // A transcript is the messages themselves, so it has whatever was said, copied out as a claim or not.
                if settings.policy == Policy::TRANSCRIPT {
                    facts.extend(heard.unclaimed());
                }
                Kept::of(dealt, facts)
            }
            SentMemory::Text(text) => {
                let matched = Matched::by_matcher(self.matcher(), text, DecidedBy::Model);
                matched.score(dealt, settings, &mut measured.outcome);
                measured.texts.memory = Some(matched);
                measured.outcome.kept.take()?
            }
        };
        measured.outcome.kept = Some(kept);
        if let Some(live) = &mut measured.outcome.live {
            live.uncounted = Some(uncounted as u16);
        }
        Some(measured)
    }

    /// A trial that the simulated decider decides, or the user's own code. `given` is the memory, if the policy is the user's own.
    pub fn simulate(&self, settings: &Settings, given: Option<&Given>) -> Measured {
        let Some(given) = given else { return Outcome::simulated(self.dealt, settings).into() };
        let (outcome, texts) = free_text::simulate(self.matcher(), given, self.dealt, settings);
        Measured { texts, ..outcome.into() }
    }

    fn matcher(&self) -> &FactMatcher {
        self.matcher.get_or_init(|| FactMatcher::new(&self.dealt.case.template))
    }

    fn live_part(&self) -> Option<Live> {
        let LiveDiscussion { heard, group_vote, .. } = self.live.as_ref()?;
        let trails = heard.funnel(self.dealt.holders, None).0;
        let is_said = |fact: usize| trails[fact].said_by.count() > 0;
        let private = |stated: &dyn Fn(usize) -> bool| {
            FactCounts::of(self.dealt, (0..trails.len()).filter(|&fact| stated(fact))).private
        };
        Some(Live {
            group_vote: group_vote.map(|option| option as u8),
            disclosed: Disclosed { quoted: private(&|fact| heard.quoted[fact]), stated: private(&is_said) },
            said: (0..trails.len()).filter(|&fact| is_said(fact)).count() as u8,
            unclaimed: heard.unclaimed().len() as u8,
            uncounted: None,
        })
    }
}
