//! What came of one trial, and the simulated study.

use engine::{Case, Meeting, Pace, Role, Settings, Stance, choices};

use crate::plan::{Plan, Trial};

choices! {
    #[derive(Default)]
    Status in "status" {
        #[default]
        Pending = "pending",
        Ok = "ok",
        /// The model answered twice without naming one option. It counts as wrong.
        Invalid = "invalid",
        /// A call failed, or its reply is no result. It counts as nothing.
        Missing = "missing",
        /// The policy needs labels that the template lacks.
        Skipped = "skipped",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub status: Status,
    /// A real model's pick.
    pub answer: Option<u8>,
    /// The chance of the correct option and of the decoy: 0 or 1 for a real answer.
    pub chances: Option<[f64; 2]>,
    /// The tokens used, and the budget if there is one.
    pub spending: Option<(u32, Option<u32>)>,
    /// None for a summary.
    pub kept: Option<Kept>,
    /// The numbers of private and of shared facts in the layout.
    pub held: [u8; 2],
    pub live: Option<Live>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    /// In memory order.
    pub facts: Box<[u8]>,
    /// The numbers of private and of shared facts among them.
    pub spread: [u8; 2],
    pub margin: Option<i16>,
}

/// What a live discussion adds to an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Live {
    pub group_vote: Option<u8>,
    /// The private facts that were stated: word for word, and by the looser match.
    pub disclosed: [u8; 2],
    /// The facts that were said, and those of them that no claim states.
    pub said: u8,
    pub unclaimed: u8,
    /// The kept lines that match no fact. None without a memory.
    pub uncounted: Option<u16>,
}

/// How far some trials are. Those that can have no answer, for lack of labels, are in none of the three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Invalid answers included, since they count.
    pub answered: usize,
    pub missing: usize,
    pub pending: usize,
}

impl Tally {
    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Self {
        let mut tally = Self::default();
        for outcome in outcomes {
            tally.answered += usize::from(outcome.chances.is_some());
            tally.missing += usize::from(outcome.status == Status::Missing);
            tally.pending += usize::from(outcome.status == Status::Pending);
        }
        tally
    }

    pub fn all(self) -> usize {
        self.answered + self.missing + self.pending
    }

    pub fn is_whole(self) -> bool {
        self.answered == self.all()
    }
}

impl Outcome {
    pub fn accuracy(&self) -> Option<f64> {
        self.chances.map(|[correct, _]| correct)
    }

    /// Whether a reply could still change it.
    pub fn is_open(&self) -> bool {
        matches!(self.status, Status::Pending | Status::Missing)
    }

    pub fn margin(&self) -> Option<i32> {
        self.kept.as_ref()?.margin.map(i32::from)
    }

    pub fn simulated(meeting: &Meeting, settings: &Settings) -> Self {
        let unmade = Self::unmade(meeting, Status::Skipped);
        let Ok(memory) = meeting.remember(settings) else { return unmade };
        let case = meeting.case;
        let judgement = meeting.judge(&memory, settings).filter(|_| case.unlabelled == 0);
        let probabilities = judgement.map(|judgement| judgement.probabilities);
        let used = meeting.lines(&memory, settings).iter().map(|line| line.cost).sum();
        Self {
            status: Status::Ok,
            chances: probabilities.map(|chances| [chances[case.template.correct], chances[case.rival]]),
            spending: Some((used, memory.budget)),
            kept: Some(Kept::of(meeting, memory.kept.iter().map(|claim| claim.fact).collect())),
            ..unmade
        }
    }

    /// Notes a real decision: the option picked, or none for an invalid answer.
    pub fn record(&mut self, case: &Case, answer: Option<usize>) {
        self.status = if answer.is_some() { Status::Ok } else { Status::Invalid };
        self.answer = answer.map(|option| option as u8);
        self.chances = Some([case.template.correct, case.rival].map(|option| f64::from(answer == Some(option))));
    }

    /// A trial that has no memory, or none yet.
    pub fn unmade(meeting: &Meeting, status: Status) -> Self {
        Self { status, held: spread(meeting, &mut (0..meeting.holders.len())), ..Self::default() }
    }
}

impl Kept {
    pub fn of(meeting: &Meeting, facts: Vec<usize>) -> Self {
        // Scoring only the memories that happen to drop an unlabelled fact would bias a study.
        let scores = meeting.case.scores(&mut facts.iter().copied()).filter(|_| meeting.case.unlabelled == 0);
        Self {
            spread: spread(meeting, &mut facts.iter().copied()),
            margin: scores.map(|scores| meeting.case.margin(&scores) as i16),
            facts: facts.into_iter().map(|fact| fact as u8).collect(),
        }
    }

    /// None where a fact without a label might have this role.
    pub fn count(&self, case: &Case, role: Role) -> Option<usize> {
        self.margin.map(|_| self.facts.iter().filter(|&&fact| case.roles[usize::from(fact)] == role).count())
    }

    /// How far the irrelevant facts flatter the correct option over the decoy.
    pub fn tone(&self, case: &Case) -> i32 {
        let irrelevant =
            self.facts.iter().map(|&fact| case.labels[usize::from(fact)]).filter(|label| !label.is_relevant());
        let side = |option: Option<usize>| {
            i32::from(option == Some(case.template.correct)) - i32::from(option == Some(case.rival))
        };
        irrelevant.map(|label| side(label.option) * label.stance.map_or(0, Stance::sign)).sum()
    }
}

/// How many of these facts are private, and how many shared.
pub fn spread(meeting: &Meeting, facts: &mut dyn Iterator<Item = usize>) -> [u8; 2] {
    let mut counts = [0, 0];
    for holders in facts.map(|fact| meeting.holders[fact].count()) {
        counts[0] += u8::from(holders == 1);
        counts[1] += u8::from(holders == meeting.case.template.agents);
    }
    counts
}

/// Every trial of the plan, decided by the simulated decider.
pub async fn simulate(plan: &Plan, pace: &dyn Pace) -> Vec<Outcome> {
    let mut outcomes = Vec::with_capacity(plan.trials());
    while outcomes.len() < plan.trials() {
        let first = plan.trial(outcomes.len());
        plan.with_meeting(first, &mut |meeting| {
            for condition in 0..plan.conditions.len() {
                outcomes.push(Outcome::simulated(meeting, &plan.settings(Trial { condition, ..first })));
            }
        });
        pace.yield_now(outcomes.len() as f64 / plan.trials() as f64).await;
    }
    outcomes
}
