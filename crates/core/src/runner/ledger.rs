//! A run's replies, and the outcomes that follow from them.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    run::{Run, Spending},
    trial::Sitting,
};
use crate::{
    engine::{draws::Draws, pace::Pace, policy::Needs},
    llm::{
        call::{Blocked, Call, CallKey, Replies, Reply, Script},
        live::Talk,
        recall::{self, Agreement},
    },
    study::{
        analysis::Results,
        outcome::{Outcome, Status},
        plan::{Plan, Trial},
    },
};

/// What came of one call: its reply, or why it failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: CallKey,
    pub result: Result<Reply, String>,
}

pub struct Ledger {
    pub plan: Arc<Plan>,
    talk: Talk,
    replies: Replies,
    failures: HashMap<CallKey, String>,
    outcomes: Vec<Outcome>,
    spending: Spending,
}

impl Ledger {
    pub fn new(run: &Run) -> Self {
        Self {
            plan: run.plan.clone(),
            talk: run.talk,
            replies: Replies::new(),
            failures: HashMap::new(),
            outcomes: vec![Outcome::default(); run.plan.trials()],
            spending: Spending::default(),
        }
    }

    pub fn results(&self) -> Results<'_> {
        Results { plan: &self.plan, outcomes: &self.outcomes }
    }

    pub fn spending(&self) -> Spending {
        self.spending
    }

    pub fn has_reply(&self, key: CallKey) -> bool {
        self.replies.contains_key(&key)
    }

    /// The first reply to a call stands, and any reply outranks a failure, in whatever order they come.
    pub fn enter(&mut self, Entry { key, result }: Entry) {
        match result {
            _ if self.has_reply(key) => {}
            Ok(reply) => {
                self.failures.remove(&key);
                self.spending.add(&reply);
                self.replies.insert(key, reply);
            }
            Err(why) => _ = self.failures.insert(key, why),
        }
    }

    /// Makes the calls that failed pending again, once their meetings are settled.
    pub fn forget_failures(&mut self) {
        self.failures.clear();
    }

    /// Brings one meeting's outcomes up to date, and gives the calls that they wait for.
    pub fn settle(&mut self, meeting: usize) -> Vec<Call> {
        let (plan, conditions) = (&self.plan, self.plan.conditions.len());
        let outcomes = &mut self.outcomes[meeting * conditions..][..conditions];
        let is_open = |outcome: &Outcome| matches!(outcome.status, Status::Pending | Status::Missing);
        let (first, mut needed) = (plan.trial(meeting * conditions), Vec::new());
        if !outcomes.iter().any(is_open) {
            return needed;
        }
        plan.with_meeting(first, &mut |table| {
            let sitting = Sitting::hold(&mut Script::new(&self.replies), table, self.talk, plan.settings(first).seed);
            for (condition, outcome) in outcomes.iter_mut().enumerate().filter(|(_, outcome)| is_open(outcome)) {
                *outcome = Outcome::unmade(table, Status::Pending);
                let settings = plan.settings(Trial { condition, ..first });
                let decide = |sitting: &Sitting| sitting.decide(&mut Script::new(&self.replies), &settings, outcome);
                match sitting.as_ref().map_err(Blocked::clone).and_then(decide) {
                    Ok(()) => {}
                    Err(Blocked::Labels) => outcome.status = Status::Skipped,
                    Err(Blocked::Calls(calls)) if calls.iter().any(|call| self.failures.contains_key(&call.key)) => {
                        outcome.status = Status::Missing;
                    }
                    Err(Blocked::Calls(calls)) => needed.extend(calls),
                }
            }
        });
        needed
    }

    /// Settles every meeting, and gives each call that is waited for to `pending`, once.
    pub async fn settle_all(&mut self, pace: &dyn Pace, pending: &mut dyn FnMut(Call)) {
        let mut seen = HashSet::new();
        for meeting in 0..self.plan.meetings() {
            self.settle(meeting).into_iter().filter(|call| seen.insert(call.key)).for_each(&mut *pending);
            pace.breathe(meeting as f64 / self.plan.meetings() as f64).await;
        }
    }

    /// Every call of one trial, with its reply or its failure if it has one yet.
    pub fn exchanges(&self, trial: Trial) -> Vec<(Call, Option<Result<Reply, String>>)> {
        let (mut script, settings, mut waiting) = (Script::new(&self.replies), self.plan.settings(trial), Vec::new());
        self.plan.with_meeting(trial, &mut |table| {
            let sitting = Sitting::hold(&mut script, table, self.talk, settings.seed);
            if let Err(Blocked::Calls(calls)) =
                sitting.and_then(|held| held.decide(&mut script, &settings, &mut Outcome::default()))
            {
                waiting = calls;
            }
        });
        let failed = |call: Call| (self.failures.get(&call.key).cloned().map(Err), call);
        let answered = script.exchanges.into_iter().map(|(call, reply)| (call, Some(Ok(reply.clone()))));
        answered.chain(waiting.into_iter().map(failed).map(|(failure, call)| (call, failure))).collect()
    }

    /// How the model's filter, or its labels, agree with the author's, over the templates and seeds it has sorted.
    pub fn agreement(&self, needs: Needs) -> Agreement {
        let mut agreement = Agreement::default();
        let sort = if needs == Needs::ModelFilter { recall::filter } else { recall::label };
        for case in &self.plan.cases {
            for &seed in &self.plan.design.seeds {
                if let Ok(sorting) =
                    sort(&mut Script::new(&self.replies), &case.template, &Draws::new(&case.template, seed), seed)
                {
                    agreement.add(&sorting.labels, &case.labels);
                }
            }
        }
        agreement
    }
}
