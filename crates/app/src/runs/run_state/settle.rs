//! Brings a run's outcomes up to date with its entries.

use std::collections::HashSet;

use engine::{Meeting, Pace, Settings};
use llm::{
    Blocked, Call, Given, Replies, ReplyLookup, SentCall, Step,
    failure::{Cause, Failure},
    live::Talk,
};
use study::{Outcome, Status, Trial};

use super::RunState;
use crate::{
    memories::free_text,
    runs::{
        entry::{Entry, SentDiscussion, SentMemory, SentTrial},
        held_discussion::{HeldDiscussion, Measured},
    },
};

/// How a trial stands.
pub(crate) struct TrialState {
    pub measured: Measured,
    /// What was sent for it so far.
    pub sent: Option<SentTrial>,
    /// The calls that have no reply which will do.
    pub needs: Vec<Call>,
    /// The judge's calls that have been answered.
    pub judged_by: Vec<SentCall>,
}

impl TrialState {
    fn unmade(outcome: Outcome, needs: Vec<Call>) -> Self {
        Self::new(outcome.into(), None, needs)
    }

    fn new(measured: Measured, sent: Option<SentTrial>, needs: Vec<Call>) -> Self {
        Self { measured, sent, needs, judged_by: Vec::new() }
    }
}

impl RunState {
    /// Brings one meeting's outcomes up to date, and gives the calls that they wait for.
    pub fn settle(&mut self, meeting: usize) -> Vec<Call> {
        let plan = self.run.plan.clone();
        let numbers = meeting * plan.conditions.len()..(meeting + 1) * plan.conditions.len();
        let open: Vec<usize> = numbers.filter(|&number| self.outcomes[number].is_open()).collect();
        let mut pending = Vec::new();
        let Some(first) = open.first().map(|&first| plan.trial(first)) else { return pending };
        plan.with_meeting(first, &mut |dealt| {
            let held_discussion = self.held_discussion(&mut self.lookup(), dealt, first);
            if let Ok(HeldDiscussion { live: Some(live), .. }) = &held_discussion {
                self.keep_discussion(SentDiscussion { id: plan.meeting_id(first), ..live.sent.clone() });
            }
            for &number in &open {
                let standing = self.standing(dealt, &held_discussion, plan.trial(number));
                pending.extend(self.note(number, standing));
            }
        });
        pending
    }

    /// Settles every meeting, and gives each call that is waited for to `pending`, once.
    pub async fn settle_all(&mut self, pace: &dyn Pace, pending: &mut dyn FnMut(Call)) {
        let mut seen = HashSet::new();
        let meetings = self.run.plan.meetings();
        for meeting in 0..meetings {
            for call in self.settle(meeting) {
                if seen.insert(call.key) {
                    pending(call);
                }
            }
            pace.yield_now(meeting as f64 / meetings as f64).await;
        }
    }

    pub(super) fn lookup(&self) -> ReplyLookup<'_> {
        ReplyLookup::new(&self.run.method, &self.replies)
    }

    /// The discussion as it was held, or else as far as the replies go.
    pub(super) fn held_discussion<'a>(
        &self,
        lookup: &mut ReplyLookup,
        dealt: &'a Meeting<'a>,
        trial: Trial,
    ) -> Step<HeldDiscussion<'a>> {
        let seed = self.run.plan.settings(trial).seed;
        let agents = dealt.case.template.agents;
        let fits = |sent: &&SentDiscussion| {
            let speakers = sent.messages.iter().map(|message| message.agent);
            speakers.chain(sent.claims.made.iter().map(|claim| claim.agent)).all(|agent| agent < agents)
        };
        let kept = self.sent_discussions.get(&self.run.plan.meeting_id(trial));
        // A later one has the votes that were asked for again.
        match kept.into_iter().flatten().filter(fits).max_by_key(|sent| sent.calls.len()) {
            Some(sent) => HeldDiscussion::resume(lookup, dealt, sent.clone(), seed),
            None => HeldDiscussion::hold(lookup, dealt, self.run.talk, seed),
        }
    }

    /// From what was sent for it, if that makes a decision. Otherwise it is made by today's rules.
    pub(super) fn standing(&self, dealt: &Meeting, held_discussion: &Step<HeldDiscussion>, trial: Trial) -> TrialState {
        let settings = self.run.plan.settings(trial);
        let held_discussion = match held_discussion {
            Ok(held_discussion) => held_discussion,
            Err(Blocked::Calls(calls)) => {
                return TrialState::unmade(Outcome::unmade(dealt, Status::Pending), calls.clone());
            }
            Err(Blocked::Labels) => return TrialState::unmade(Outcome::unmade(dealt, Status::Skipped), Vec::new()),
        };
        let mut given = None;
        if settings.policy.is_own() {
            // The user's code saw the scripted discussion, and no other.
            if self.run.talk != Talk::Scripted {
                return TrialState::unmade(held_discussion.unmade(Status::Skipped), Vec::new());
            }
            given = free_text::given(&self.run.method.memories, &self.run.plan, trial, dealt);
            if given.is_none() {
                return TrialState::unmade(held_discussion.unmade(Status::Missing), Vec::new());
            }
        }
        let decided = if self.run.method.only_judges || settings.policy.is_pipeline() {
            TrialState::new(held_discussion.simulate(&settings, given), None, Vec::new())
        } else {
            self.decided(dealt, held_discussion, trial, given)
        };
        self.graded(decided, dealt, &settings, given)
    }

    /// Puts surer knowledge of what a free text states in place of the matcher's: its maker's word, or a judge's.
    fn graded(&self, mut state: TrialState, dealt: &Meeting, settings: &Settings, given: Option<&Given>) -> TrialState {
        let mut texts = std::mem::take(&mut state.measured.texts);
        if let Some(facts) = given.and_then(|given| free_text::kept_facts(given, dealt)) {
            texts.memory = texts.memory.map(|matched| matched.keeping(dealt, &facts));
        }
        let mut lookup = self.lookup();
        let outcome = &mut state.measured.outcome;
        match texts.judged(&mut lookup, dealt) {
            Ok(texts) => {
                if let Some(matched) = &texts.memory {
                    matched.score(dealt, settings, outcome);
                }
                state.measured.texts = texts;
            }
            Err(blocked) => {
                *outcome = Outcome {
                    spending: outcome.spending,
                    live: outcome.live,
                    ..Outcome::unmade(dealt, Status::Pending)
                };
                if let Blocked::Calls(calls) = blocked {
                    state.needs.extend(calls);
                }
            }
        }
        TrialState { judged_by: lookup.sent_from(0), ..state }
    }

    /// By a real model, as far as its replies go.
    fn decided(
        &self,
        dealt: &Meeting,
        held_discussion: &HeldDiscussion,
        trial: Trial,
        given: Option<&Given>,
    ) -> TrialState {
        let settings = self.run.plan.settings(trial);
        // An answer to a language that the model cannot read is noise, even one that is stored.
        let no_replies = Replies::default();
        let replies = if self.is_foreign[trial.template] { &no_replies } else { &self.replies };
        let mut lookup = ReplyLookup::new(&self.run.method, replies);

        let id = self.run.plan.trial_id(trial);
        for sent in self.sent_trials.get(&id).into_iter().flatten().filter(|sent| is_of(sent, given, dealt)) {
            if let Some(measured) = held_discussion.measure(sent, &lookup, &settings)
                && !measured.outcome.is_open()
            {
                return TrialState::new(measured, Some(sent.clone()), Vec::new());
            }
        }

        let attempt = held_discussion.attempt(&mut lookup, &settings, given);
        let needs = match attempt.blocked {
            Some(Blocked::Labels) => return TrialState::unmade(held_discussion.unmade(Status::Skipped), Vec::new()),
            Some(Blocked::Calls(calls)) => calls,
            None => Vec::new(),
        };
        let sent = attempt.sent.map(|sent| SentTrial { id, ..sent });
        let measured = sent.as_ref().and_then(|sent| held_discussion.measure(sent, &lookup, &settings));
        TrialState::new(measured.unwrap_or_else(|| held_discussion.unmade(Status::Pending).into()), sent, needs)
    }

    /// Files a trial's standing, and gives the calls that can be sent for it.
    fn note(&mut self, number: usize, TrialState { mut measured, sent, mut needs, .. }: TrialState) -> Vec<Call> {
        let is_foreign = self.is_foreign[self.run.plan.trial(number).template];
        for call in &needs {
            let obstacle = if is_foreign { Some(Cause::NotEnglish.into()) } else { self.obstacle(call) };
            if let Some(obstacle) = obstacle {
                self.obstacles.insert(call.key, obstacle);
                measured.outcome.status = Status::Missing;
            }
        }
        if measured.outcome.status == Status::Missing {
            needs.clear();
        }
        if let Some(sent) = sent
            && !measured.outcome.is_open()
        {
            self.keep_trial(sent);
        }
        self.outcomes[number] = measured.outcome;
        if !measured.probabilities.is_empty() {
            self.probabilities.insert(number, measured.probabilities);
        }
        if !measured.texts.is_empty() {
            self.matches.insert(number, measured.texts);
        }
        needs
    }

    /// Why a call that is needed will not be sent unless the user asks.
    fn obstacle(&self, call: &Call) -> Option<Failure> {
        if self.forgiven.contains(&call.key) {
            return None;
        }
        match self.replies.to(call.key).last() {
            Some(reply) => Some(reply.why_unused(call).into()),
            None => self.failures.get(&call.key).cloned(),
        }
    }

    fn keep_discussion(&mut self, sent: SentDiscussion) {
        let kept = self.sent_discussions.entry(sent.id.clone()).or_default();
        if !kept.contains(&sent) {
            kept.push(sent.clone());
            self.unsaved.push(Entry::Discussion(sent));
        }
    }

    fn keep_trial(&mut self, sent: SentTrial) {
        let kept = self.sent_trials.entry(sent.id.clone()).or_default();
        if !kept.contains(&sent) {
            kept.push(sent.clone());
            self.unsaved.push(Entry::Trial(sent));
        }
    }
}

/// A memory of the user's that has changed is decided anew.
fn is_of(sent: &SentTrial, given: Option<&Given>, dealt: &Meeting) -> bool {
    given.is_none_or(|given| sent.memory == SentMemory::Text(free_text::text(given, dealt)))
}
