//! What a run's state can tell of its trials: their calls, their cost, and why some have no result.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use engine::{Choice, Needs, Pace, draws::Draws};
use llm::{
    CallKey, Purpose, Reply,
    decider_input::{self, Agreement},
    failure::Failure,
    judge::Judging,
    scoring::LetterScores,
};
use study::{Status, Trial};

use super::RunState;
use crate::{
    memories::{free_text, matched::Texts},
    runs::{entry::EarlierFault, held_discussion::HeldDiscussion, spending::Spending},
};

/// One call of a trial.
#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    pub purpose: Purpose,
    pub key: CallKey,
    /// None if it was worded otherwise than it would be today.
    pub prompt: Option<String>,
    pub replies: Vec<Reply>,
    /// Why it has no result, unless it has one or is pending.
    pub failure: Option<Failure>,
}

/// One reason why trials are missing.
pub struct CauseCount {
    /// The first failure with this cause.
    pub failure: Failure,
    pub calls: usize,
}

/// The pieces of text that a local model had no token for.
#[derive(Default)]
pub struct UnreadPieces {
    pub pieces: BTreeSet<String>,
    /// The number of prompts that held any.
    pub prompts: usize,
}

impl RunState {
    /// The commonest first.
    pub fn causes(&self) -> Vec<CauseCount> {
        let mut by_cause = BTreeMap::<&str, CauseCount>::new();
        let by_key: BTreeMap<_, _> = self.obstacles.iter().collect();
        for failure in by_key.into_values() {
            by_cause
                .entry(failure.cause.id())
                .or_insert_with(|| CauseCount { failure: failure.clone(), calls: 0 })
                .calls += 1;
        }
        let mut causes: Vec<_> = by_cause.into_values().collect();
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.calls));
        causes
    }

    /// How many trials are still pending for each fault of an earlier release.
    pub fn reopened(&self) -> BTreeMap<EarlierFault, usize> {
        let mut counts = BTreeMap::new();
        if self.reopened.is_empty() {
            return counts;
        }
        let plan = &self.run.plan;
        for number in (0..plan.trials()).filter(|&number| self.outcomes[number].status == Status::Pending) {
            if let Some(&fault) = self.reopened.get(&plan.trial_id(plan.trial(number))) {
                *counts.entry(fault).or_default() += 1;
            }
        }
        counts
    }

    pub fn unread(&self) -> UnreadPieces {
        let mut unread = UnreadPieces::default();
        if !self.run.method.is_local() {
            return unread;
        }
        for scores in self.replies.all().filter_map(LetterScores::of_reply) {
            if !scores.unread.is_empty() {
                unread.prompts += 1;
                unread.pieces.extend(scores.unread);
            }
        }
        unread
    }

    /// Every call of one trial, with what came of it.
    pub fn exchanges(&self, trial: Trial) -> Vec<Exchange> {
        let prompts = self.prompts(trial);
        let answered = |purpose: Purpose, key: CallKey, prompt: Option<String>| Exchange {
            purpose,
            key,
            prompt,
            replies: self.replies.to(key).to_vec(),
            failure: None,
        };
        let mut exchanges = Vec::new();
        self.run.plan.with_meeting(trial, &mut |dealt| {
            let mut lookup = self.lookup();
            let held_discussion = self.held_discussion(&mut lookup, dealt, trial);
            let standing = self.standing(dealt, &held_discussion, trial);
            let mut sent = match &held_discussion {
                Ok(HeldDiscussion { live: Some(live), .. }) => live.sent.calls.clone(),
                _ => lookup.sent_from(0),
            };
            sent.extend(standing.sent.into_iter().flat_map(|sent| sent.calls).chain(standing.judged_by));
            for call in sent {
                exchanges.push(answered(call.purpose, call.key, prompts.get(&call.key).cloned()));
            }
            for call in standing.needs {
                let failure = self.obstacles.get(&call.key).cloned();
                exchanges.push(Exchange { failure, ..answered(call.purpose, call.key, Some(call.prompt)) });
            }
        });
        exchanges
    }

    /// Prompts are not stored. Those that today's rules would send again are found by their keys.
    fn prompts(&self, trial: Trial) -> HashMap<CallKey, String> {
        let plan = &self.run.plan;
        let settings = plan.settings(trial);
        let mut lookup = self.lookup();
        plan.with_meeting(trial, &mut |dealt| {
            _ = HeldDiscussion::hold(&mut lookup, dealt, self.run.talk, settings.seed);
            if let Ok(held_discussion) = self.held_discussion(&mut lookup, dealt, trial) {
                let given = free_text::given(&self.run.method.memories, plan, trial, dealt);
                held_discussion.attempt(&mut lookup, &settings, given);
            }
            for matched in self.matches.get(&plan.number(trial)).into_iter().flat_map(Texts::each) {
                _ = Judging::of(&dealt.case.template, &matched.text).ruling(&mut lookup);
            }
        });
        lookup.exchanges.into_iter().map(|answered| (answered.call.key, answered.call.prompt)).collect()
    }

    /// What the replies that these trials used cost, each counted once.
    pub async fn spending_on(&self, trials: &[usize], pace: &dyn Pace) -> Spending {
        let mut spending = Spending::default();
        let mut seen = HashSet::new();
        for (done, &trial) in trials.iter().enumerate() {
            let exchanges = self.exchanges(self.run.plan.trial(trial));
            let replies = exchanges.iter().filter(|exchange| seen.insert(exchange.key)).flat_map(|own| &own.replies);
            spending = replies.map(Spending::of).fold(spending, Spending::plus);
            pace.yield_now(done as f64 / trials.len() as f64).await;
        }
        spending
    }

    /// How the model's filter, or its labels, agree with the author's, over the templates and seeds it has sorted.
    pub fn agreement(&self, needs: Needs) -> Agreement {
        let mut agreement = Agreement::default();
        let sort = if needs == Needs::ModelFilter { decider_input::filter } else { decider_input::label };
        for case in &self.run.plan.cases {
            for &seed in &self.run.plan.design.seeds {
                if let Ok(labels) = sort(&mut self.lookup(), &case.template, &Draws::new(&case.template, seed), seed) {
                    agreement.add(&labels, &case.labels);
                }
            }
        }
        agreement
    }
}
