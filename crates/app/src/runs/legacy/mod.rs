//! Runs of the first two releases, which kept only replies, found by the hashes of their prompts.
//!
//! Converting one replays it, and notes what was sent for each trial. Today's rules build the same prompts as those
//! releases did, except where they had a fault, so a trial that no longer finds its replies is pending again.

mod faults;
mod first_matcher;
pub mod header;
mod terms;

use std::sync::Arc;

use engine::{Case, Meeting, Pace, Template};
use llm::{MatchedDiscussion, Replies, ReplyLookup, live::Talk, unnamed_criteria};
use matcher::FactMatcher;
use study::{Plan, Trial};

use super::{
    entry::{EarlierFault, Entry, Reopened, SentDiscussion, SentTrial},
    held_discussion::HeldDiscussion,
    run::Run,
};
use crate::{
    memories::{cases, free_text},
    models::call_result::CallResult,
};
use first_matcher::FirstMatcher;
use header::ReplyRules;

/// The entries that an earlier run lacks.
pub(crate) async fn convert(run: &Run, reading: ReplyRules, replies: &Replies, pace: &dyn Pace) -> Vec<Entry> {
    let templates = run.plan.cases.iter().map(|case| as_sent(&case.template));
    let plan = Plan { cases: templates.map(Case::new).collect(), ..Plan::clone(&run.plan) };
    let replay = Replay { run, plan: &plan, reading, replies };
    let mut entries = Vec::new();
    for meeting in 0..plan.meetings() {
        let first = plan.trial(meeting * plan.conditions.len());
        let mut found = Vec::new();
        plan.with_meeting(first, &mut |dealt| found = replay.meeting(dealt, first));
        if unnamed_criteria(&run.plan.cases[first.template].template).is_some() {
            found = found.into_iter().filter_map(of_edited_task).collect();
        }
        entries.extend(found);
        pace.yield_now(meeting as f64 / plan.meetings() as f64).await;
    }
    entries
}

/// The replies among some entries.
pub(crate) fn replies_in(entries: &[Entry]) -> Replies {
    let mut replies = Replies::default();
    for entry in entries {
        if let Entry::Call(CallResult { key, result: Ok(reply), .. }) = entry {
            replies.add(*key, reply.clone());
        }
    }
    replies
}

/// Those releases added to a task that its criteria weigh the same, in the words that the ids of cases still cover.
fn as_sent(template: &Template) -> Arc<Template> {
    Arc::new(Template { task: cases::task_in_id(template), criteria: Vec::new(), ..template.clone() })
}

/// The model answered a task that the user did not set, so none of its trials stands.
fn of_edited_task(entry: Entry) -> Option<Entry> {
    let (Entry::Trial(SentTrial { id, .. }) | Entry::Reopened(Reopened { id, .. })) = entry else { return None };
    Some(Entry::Reopened(Reopened { id, fault: EarlierFault::EditedTask }))
}

/// Gives the facts that a claim states.
type FactsIn = Box<dyn Fn(&str) -> Vec<usize>>;

struct Replay<'a> {
    run: &'a Run,
    /// With each task as it was sent.
    plan: &'a Plan,
    reading: ReplyRules,
    replies: &'a Replies,
}

impl Replay<'_> {
    fn meeting(&self, dealt: &Meeting, first: Trial) -> Vec<Entry> {
        let seed = self.plan.settings(first).seed;
        let trials = (0..self.plan.conditions.len()).map(|condition| Trial { condition, ..first });
        let mut lookup = ReplyLookup::new(&self.run.method, self.replies);
        let mut held_discussion = match HeldDiscussion::hold(&mut lookup, dealt, self.run.talk, seed) {
            Ok(held_discussion) => held_discussion,
            Err(blocked) => {
                let fault = faults::in_discussion(&lookup, &blocked, dealt, self.reading);
                return trials.filter_map(|trial| Some(self.reopened(trial, fault?))).collect();
            }
        };

        let mut entries = Vec::new();
        if let Some(live) = &mut held_discussion.live {
            // Some policies go by the labels that the matcher of the time gave to the claims.
            let facts_in = self.matcher(&dealt.case.template);
            live.heard = MatchedDiscussion::of_claims(dealt, &live.sent.messages, &live.sent.claims, seed, &facts_in);
            entries.push(Entry::Discussion(SentDiscussion { id: self.plan.meeting_id(first), ..live.sent.clone() }));
        }
        let misread = faults::misread_speech(&lookup, self.reading);
        entries.extend(trials.filter_map(|trial| self.trial(&held_discussion, dealt, trial, misread)));
        entries
    }

    /// `misread` is a fault in the discussion, which only some memories depend on.
    fn trial(
        &self,
        held_discussion: &HeldDiscussion,
        dealt: &Meeting,
        trial: Trial,
        misread: Option<EarlierFault>,
    ) -> Option<Entry> {
        let settings = self.plan.settings(trial);
        let mut given = None;
        if settings.policy.is_own() {
            let memory = free_text::given(&self.run.method.memories, self.plan, trial, dealt);
            given = Some(memory.filter(|_| self.run.talk == Talk::Scripted)?);
        }
        let mut lookup = ReplyLookup::new(&self.run.method, self.replies);
        let attempt = held_discussion.attempt(&mut lookup, &settings, given);
        let Some(sent) = attempt.sent else {
            return Some(self.reopened(trial, faults::in_filter(&lookup, &attempt.blocked?)?));
        };
        if attempt.blocked.is_none() {
            return Some(Entry::Trial(SentTrial { id: self.plan.trial_id(trial), ..sent }));
        }
        Some(self.reopened(trial, faults::in_trial(&lookup, &sent, self.reading).or(misread)?))
    }

    fn reopened(&self, trial: Trial, fault: EarlierFault) -> Entry {
        Entry::Reopened(Reopened { id: self.plan.trial_id(trial), fault })
    }

    fn matcher(&self, template: &Template) -> FactsIn {
        if self.reading == ReplyRules::Third {
            let matcher = FactMatcher::new(template);
            return Box::new(move |claim| matcher.stated_in(claim));
        }
        let matcher = FirstMatcher::new(template);
        Box::new(move |claim| matcher.stated_in(claim))
    }
}
