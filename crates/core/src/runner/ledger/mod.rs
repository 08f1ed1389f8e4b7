//! A run's replies, and the outcomes that follow from them.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use super::{
    experiment::Experiment,
    own::{self, Matches},
    run::{Run, Spending},
    trial::{Extras, Sitting},
};
use crate::{
    engine::{draws::Draws, pace::Pace, policy::Needs, trial::Meeting},
    llm::{
        call::{Blocked, Call, CallKey, Ending, Replies, Reply, Script, Step},
        live::Talk,
        method::Method,
        recall::{self, Agreement},
        scoring::Scores,
    },
    study::{
        analysis::Results,
        outcome::{Outcome, Status},
        plan::{Plan, Trial},
    },
    text::Choice,
};

/// What came of one call: its reply, or why it failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: CallKey,
    pub result: Result<Reply, String>,
}

/// Each option's probability, for the trials whose model gave them.
pub type Probabilities = HashMap<usize, Vec<f64>>;

pub struct Ledger {
    pub plan: Arc<Plan>,
    talk: Talk,
    method: Method,
    replies: Replies,
    failures: HashMap<CallKey, String>,
    /// Calls whose reply is no result, and which the user wants asked again.
    forgiven: HashSet<CallKey>,
    /// Why each call that leaves a trial missing does so.
    obstacles: HashMap<CallKey, String>,
    outcomes: Vec<Outcome>,
    probabilities: Probabilities,
    matches: Matches,
    spending: Spending,
    doubtful: Spending,
}

impl Ledger {
    /// Reads replies as version 1 did. New work uses [`of`](Self::of).
    pub fn new(run: &Run) -> Self {
        Self::of(&Experiment::first(run.clone()))
    }

    pub fn of(Experiment { run, method, .. }: &Experiment) -> Self {
        Self {
            plan: run.plan.clone(),
            talk: run.talk,
            method: method.clone(),
            replies: Replies::new(),
            failures: HashMap::new(),
            forgiven: HashSet::new(),
            obstacles: HashMap::new(),
            outcomes: vec![Outcome::default(); run.plan.trials()],
            probabilities: HashMap::new(),
            matches: HashMap::new(),
            spending: Spending::default(),
            doubtful: Spending::default(),
        }
    }

    pub fn method(&self) -> &Method {
        &self.method
    }

    pub fn results(&self) -> Results<'_> {
        Results { plan: &self.plan, outcomes: &self.outcomes }
    }

    pub fn probabilities(&self) -> &Probabilities {
        &self.probabilities
    }

    pub fn matches(&self) -> &Matches {
        &self.matches
    }

    /// The pieces that a local model had no token for, and the number of prompts that held any.
    pub fn unread(&self) -> (BTreeSet<String>, usize) {
        let scores = self.replies.values().filter(|_| self.method.is_local()).filter_map(Scores::of_reply);
        let unread: Vec<Vec<String>> = scores.map(|scores| scores.unread).filter(|unread| !unread.is_empty()).collect();
        (unread.iter().flatten().cloned().collect(), unread.len())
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

    /// Whether a call has a reply that no other will replace.
    pub fn has_reply(&self, key: CallKey) -> bool {
        self.replies.get(&key).is_some_and(|reply| self.method.reading.flaw(None, reply).is_none())
    }

    /// The first sound reply to a call stands, and any reply outranks a failure, in whatever order they come.
    pub fn enter(&mut self, Entry { key, result }: Entry) {
        self.forgiven.remove(&key);
        let is_sound = |reply: &Reply| self.method.reading.flaw(None, reply).is_none();
        let rank = |reply: &Reply| (is_sound(reply), reply.ending == Ending::Finished);
        match result {
            Ok(reply) if self.has_reply(key) && is_sound(&reply) => {}
            Ok(reply) => {
                self.failures.remove(&key);
                self.obstacles.remove(&key);
                self.spending.add(&reply);
                if self.replies.get(&key).is_none_or(|earlier| rank(&reply) > rank(earlier)) {
                    self.replies.insert(key, reply);
                }
            }
            Err(_) if self.replies.contains_key(&key) => {}
            Err(why) => _ = self.failures.insert(key, why),
        }
    }

    /// Makes the calls that failed pending again, once their meetings are settled.
    pub fn forget_failures(&mut self) {
        self.failures.drain().for_each(|(key, _)| _ = self.obstacles.remove(&key));
    }

    /// The same for the calls whose replies were paid for and are no result, as when they were cut off.
    pub fn forgive_flaws(&mut self) {
        self.forgiven = self.replies.keys().copied().filter(|&key| !self.has_reply(key)).collect();
        self.obstacles.retain(|key, _| !self.forgiven.contains(key));
    }

    /// Why trials are missing: each cause with its number of calls, the commonest first.
    pub fn causes(&self) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::<String, usize>::new();
        self.obstacles.values().for_each(|why| *counts.entry(why.clone()).or_default() += 1);
        let mut causes: Vec<_> = counts.into_iter().collect();
        causes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        causes
    }

    pub fn cut_off_replies(&self) -> usize {
        self.replies.values().filter(|reply| reply.ending == Ending::CutOff).count()
    }

    fn script(&self) -> Script<'_> {
        Script::under(&self.method, &self.replies)
    }

    /// Why a call that is needed will not be sent unless the user asks.
    fn obstacle(&self, call: &Call) -> Option<String> {
        let reply = self.replies.get(&call.key).filter(|_| !self.forgiven.contains(&call.key));
        let flaw = reply.and_then(|reply| self.method.reading.flaw(Some(call.purpose), reply));
        flaw.map(Choice::name).or_else(|| self.failures.get(&call.key).cloned())
    }

    /// Brings one meeting's outcomes up to date, and gives the calls that they wait for.
    pub fn settle(&mut self, meeting: usize) -> Vec<Call> {
        let (plan, mut needed, mut obstacles) = (&self.plan, Vec::new(), Vec::new());
        let trials = meeting * plan.conditions.len()..(meeting + 1) * plan.conditions.len();
        let open: Vec<usize> = trials.filter(|&trial| self.outcomes[trial].is_open()).collect();
        let Some(first) = open.first().map(|&first| plan.trial(first)) else { return needed };
        let mut settled = Vec::new();
        plan.with_meeting(first, &mut |table| {
            let sitting = Sitting::hold(&mut self.script(), table, self.talk, plan.settings(first).seed);
            for &trial in &open {
                let (mut outcome, mut extras) = (Outcome::unmade(table, Status::Pending), Extras::default());
                match self.decide(&mut self.script(), table, &sitting, plan.trial(trial), &mut outcome, &mut extras) {
                    Ok(()) => {}
                    Err(Blocked::Labels) => outcome.status = Status::Skipped,
                    Err(Blocked::Calls(calls)) => {
                        let known = obstacles.len();
                        obstacles.extend(calls.iter().filter_map(|call| Some((call.key, self.obstacle(call)?))));
                        if obstacles.len() > known { outcome.status = Status::Missing } else { needed.extend(calls) }
                    }
                }
                settled.push((outcome, extras));
            }
        });
        for (trial, (outcome, Extras { probabilities, matched })) in open.into_iter().zip(settled) {
            self.outcomes[trial] = outcome;
            self.probabilities.extend((!probabilities.is_empty()).then_some((trial, probabilities)));
            self.matches.extend(matched.map(|matched| (trial, matched)));
        }
        self.obstacles.extend(obstacles);
        needed
    }

    fn decide(
        &self,
        script: &mut Script,
        table: &Meeting,
        sitting: &Step<Sitting>,
        trial: Trial,
        outcome: &mut Outcome,
        extras: &mut Extras,
    ) -> Step<()> {
        let settings = self.plan.settings(trial);
        let given = settings.policy.is_own().then(|| own::given(&self.method.memories, &self.plan, trial, table));
        match given {
            // The user's code saw the scripted discussion, and no other.
            Some(_) if self.talk != Talk::Scripted => outcome.status = Status::Skipped,
            Some(None) => outcome.status = Status::Missing,
            _ => {
                sitting.as_ref().map_err(Blocked::clone)?.weigh(script, &settings, given.flatten(), outcome, extras)?
            }
        }
        Ok(())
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
        let (mut script, settings, mut waiting) = (self.script(), self.plan.settings(trial), Vec::new());
        self.plan.with_meeting(trial, &mut |table| {
            let sitting = Sitting::hold(&mut script, table, self.talk, settings.seed);
            if let Err(Blocked::Calls(calls)) =
                self.decide(&mut script, table, &sitting, trial, &mut Outcome::default(), &mut Extras::default())
            {
                waiting = calls;
            }
        });
        let failed = |call: Call| {
            (
                self.replies.get(&call.key).cloned().map(Ok).or_else(|| self.failures.get(&call.key).cloned().map(Err)),
                call,
            )
        };
        let answered = script.exchanges.into_iter().map(|(call, reply)| (call, Some(Ok(reply.clone()))));
        answered.chain(waiting.into_iter().map(failed).map(|(failure, call)| (call, failure))).collect()
    }

    /// What the replies that these trials used cost, each counted once.
    pub async fn spending_on(&self, trials: &[usize], pace: &dyn Pace) -> Spending {
        let (mut spending, mut seen) = (Spending::default(), HashSet::new());
        for (done, &trial) in trials.iter().enumerate() {
            for (call, result) in self.exchanges(self.plan.trial(trial)) {
                result.and_then(Result::ok).filter(|_| seen.insert(call.key)).inspect(|reply| spending.add(reply));
            }
            pace.breathe(done as f64 / trials.len() as f64).await;
        }
        spending
    }

    /// How the model's filter, or its labels, agree with the author's, over the templates and seeds it has sorted.
    pub fn agreement(&self, needs: Needs) -> Agreement {
        let mut agreement = Agreement::default();
        let sort = if needs == Needs::ModelFilter { recall::filter } else { recall::label };
        for case in &self.plan.cases {
            for &seed in &self.plan.design.seeds {
                if let Ok(sorting) = sort(&mut self.script(), &case.template, &Draws::new(&case.template, seed), seed) {
                    agreement.add(&sorting.labels, &case.labels);
                }
            }
        }
        agreement
    }
}
