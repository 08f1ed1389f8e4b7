//! A run's entries, and the outcomes that follow from them.

mod inspect;
mod settle;

pub use inspect::{CauseCount, Exchange, UnreadPieces};

use std::collections::{HashMap, HashSet};

use engine::Case;
use llm::{CallKey, Replies, failure::Failure, scoring::language};
use study::{Outcome, Results};

use super::{
    entry::{EarlierFault, Entry, SentDiscussion, SentTrial},
    run::Run,
    spending::Spending,
};
use crate::{
    memories::{corrections::Corrections, matched::Matches},
    models::call_result::CallResult,
};

/// Each option's probability, for the trials whose model gave them.
pub type Probabilities = HashMap<usize, Vec<f64>>;

pub struct RunState {
    pub run: Run,
    replies: Replies,
    /// The latest of each call.
    failures: HashMap<CallKey, Failure>,
    /// How many results each call has had.
    attempts: HashMap<CallKey, u32>,
    /// By id. There may be several, as when a decision was asked for again.
    sent_trials: HashMap<String, Vec<SentTrial>>,
    sent_discussions: HashMap<String, Vec<SentDiscussion>>,
    reopened: HashMap<String, EarlierFault>,
    /// What settling has found to be finished, and the store has yet to be given.
    unsaved: Vec<Entry>,
    /// For each template, whether the model cannot read its language.
    is_foreign: Vec<bool>,
    /// Why each call that leaves a trial missing does so.
    obstacles: HashMap<CallKey, Failure>,
    /// The calls among those that the user wants sent again.
    forgiven: HashSet<CallKey>,
    outcomes: Vec<Outcome>,
    probabilities: Probabilities,
    matches: Matches,
    spending: Spending,
    doubtful: Spending,
}

impl RunState {
    pub fn of(run: &Run) -> Self {
        let is_foreign = |case: &Case| run.method.is_local() && !language::is_in_english(&case.template);
        Self {
            run: run.clone(),
            replies: Replies::default(),
            failures: HashMap::new(),
            attempts: HashMap::new(),
            sent_trials: HashMap::new(),
            sent_discussions: HashMap::new(),
            reopened: HashMap::new(),
            unsaved: Vec::new(),
            is_foreign: run.plan.cases.iter().map(is_foreign).collect(),
            obstacles: HashMap::new(),
            forgiven: HashSet::new(),
            outcomes: vec![Outcome::default(); run.plan.trials()],
            probabilities: HashMap::new(),
            matches: HashMap::new(),
            spending: Spending::default(),
            doubtful: Spending::default(),
        }
    }

    pub fn results(&self) -> Results<'_> {
        Results { plan: &self.run.plan, outcomes: &self.outcomes }
    }

    pub fn probabilities(&self) -> &Probabilities {
        &self.probabilities
    }

    pub fn matches(&self) -> &Matches {
        &self.matches
    }

    /// For the trials that are settled so far.
    pub fn correct(&mut self, corrections: &Corrections) {
        corrections.apply(&self.run.plan, &mut self.outcomes, &mut self.matches);
    }

    pub fn replies(&self) -> &Replies {
        &self.replies
    }

    /// What the replies cost.
    pub fn spending(&self) -> Spending {
        self.spending
    }

    /// The most that the calls can have cost which were sent and left no reply.
    pub fn doubtful(&self) -> Spending {
        self.doubtful
    }

    pub fn doubt(&mut self, more: Spending) {
        self.doubtful = self.doubtful.plus(more);
    }

    /// What counts against a cap.
    pub fn committed(&self) -> Spending {
        self.spending.plus(self.doubtful)
    }

    /// The number that a call's next result will have.
    pub fn next_attempt(&self, key: CallKey) -> u32 {
        self.attempts.get(&key).copied().unwrap_or(0)
    }

    /// Whether it has this very reply to this attempt, whatever its tokens were estimated at.
    pub fn has(&self, CallResult { key, result, .. }: &CallResult) -> bool {
        let Ok(reply) = result else { return false };
        self.replies.to(*key).iter().any(|known| known.sent == reply.sent && known.text == reply.text)
    }

    pub fn enter(&mut self, entry: Entry) {
        match entry {
            Entry::Call(result) => self.enter_result(result),
            Entry::Discussion(sent) => self.sent_discussions.entry(sent.id.clone()).or_default().push(sent),
            Entry::Trial(sent) => self.sent_trials.entry(sent.id.clone()).or_default().push(sent),
            Entry::Reopened(reopened) => {
                self.reopened.insert(reopened.id, reopened.fault);
            }
        }
    }

    fn enter_result(&mut self, CallResult { key, attempt, result }: CallResult) {
        self.forgiven.remove(&key);
        self.obstacles.remove(&key);
        self.attempts.insert(key, self.next_attempt(key).max(attempt).saturating_add(1));
        match result {
            Ok(reply) => {
                self.spending = self.spending.plus(Spending::of(&reply));
                self.replies.add(key, reply);
            }
            Err(failure) => {
                self.failures.insert(key, failure);
            }
        }
    }

    pub fn take_unsaved(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.unsaved)
    }

    /// The calls that leave trials missing.
    pub fn missing_calls(&self) -> Vec<CallKey> {
        self.obstacles.keys().copied().collect()
    }

    /// Those of them that cost nothing, as when the server was overloaded.
    pub fn unpaid_missing_calls(&self) -> Vec<CallKey> {
        let is_unpaid = |key: &CallKey| self.replies.to(*key).is_empty() && !self.obstacles[key].cause.may_be_charged();
        self.missing_calls().into_iter().filter(is_unpaid).collect()
    }

    /// Makes these calls pending again, once their meetings are settled.
    pub fn forgive(&mut self, calls: Vec<CallKey>) {
        for key in calls {
            self.obstacles.remove(&key);
            self.forgiven.insert(key);
        }
    }
}
