//! What came of one trial.

use engine::{Case, Meeting, Role, Settings, Stance, choices};

use crate::matching::{Grade, Matching, Ranged};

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
    pub chances: Option<Chances>,
    pub spending: Option<MemorySize>,
    pub kept: Option<Kept>,
    /// For a memory that is free text.
    pub matching: Option<Box<Matching>>,
    /// Of all the facts, in this layout.
    pub held: FactCounts,
    pub live: Option<Live>,
}

/// How likely the decider is to pick each of two options: 0 or 1 for a real answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    pub correct: f64,
    pub decoy: f64,
}

/// In tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemorySize {
    pub used: u32,
    /// None for a control.
    pub budget: Option<u32>,
}

/// How many of some facts have one holder, and how many are held by everyone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FactCounts {
    pub private: u8,
    pub shared: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    /// In memory order.
    pub facts: Box<[u8]>,
    pub spread: FactCounts,
    pub margin: Option<i16>,
}

/// What a live discussion adds to an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Live {
    pub group_vote: Option<u8>,
    pub disclosed: Disclosed,
    /// The facts that were said, and those of them that no claim states.
    pub said: u8,
    pub unclaimed: u8,
    /// The kept lines that match no fact. None without a memory.
    pub uncounted: Option<u16>,
}

/// How many private facts came up in a live discussion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disclosed {
    /// Word for word.
    pub quoted: u8,
    /// By the looser match.
    pub stated: u8,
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
            if outcome.chances.is_some() {
                tally.answered += 1;
            }
            match outcome.status {
                Status::Missing => tally.missing += 1,
                Status::Pending => tally.pending += 1,
                Status::Ok | Status::Invalid | Status::Skipped => {}
            }
        }
        tally
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            answered: self.answered + other.answered,
            missing: self.missing + other.missing,
            pending: self.pending + other.pending,
        }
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
        self.chances.map(|chances| chances.correct)
    }

    pub fn accuracies(&self) -> Option<Ranged<f64>> {
        let likeliest = self.accuracy()?;
        let [low, high] = self.matching.as_ref().and_then(|matching| matching.accuracies).unwrap_or([likeliest; 2]);
        Some(Ranged { low, likeliest, high })
    }

    /// Whether a reply could still change it.
    pub fn is_open(&self) -> bool {
        matches!(self.status, Status::Pending | Status::Missing)
    }

    pub fn margin(&self) -> Option<i32> {
        self.kept.as_ref()?.margin.map(i32::from)
    }

    pub fn grade(&self) -> Option<Grade> {
        self.matching.as_ref().map(|matching| matching.grade)
    }

    /// The lowest and the highest that the margin may be. They differ only for an estimate.
    pub fn margins(&self) -> Option<[i32; 2]> {
        match &self.matching {
            Some(matching) => matching.margins,
            None => self.margin().map(|margin| [margin; 2]),
        }
    }

    /// Whether the margin is at least this. None if it has none, or if the ends of its range disagree.
    pub fn reaches(&self, least: i32) -> Option<bool> {
        let [low, high] = self.margins()?.map(|end| end >= least);
        (low == high).then_some(low)
    }

    pub fn simulated(meeting: &Meeting, settings: &Settings) -> Self {
        let unmade = Self::unmade(meeting, Status::Skipped);
        let Ok(memory) = meeting.remember(settings) else { return unmade };
        let kept = Kept::of(meeting, memory.kept.iter().map(|claim| claim.fact));
        let mut chances = None;
        if kept.margin.is_some() {
            let probabilities = meeting.impression(&memory, settings).probabilities(settings.weights);
            chances = Some(Chances::of(meeting.case, &probabilities));
        }
        let size = MemorySize { used: meeting.tokens_read(&memory, settings), budget: memory.budget };
        Self { status: Status::Ok, chances, spending: Some(size), kept: Some(kept), ..unmade }
    }

    /// Notes a real decision: the option picked, or none for an invalid answer.
    pub fn record(&mut self, case: &Case, answer: Option<usize>) {
        self.status = if answer.is_some() { Status::Ok } else { Status::Invalid };
        self.answer = answer.map(|option| option as u8);
        let chance = |option: usize| if answer == Some(option) { 1.0 } else { 0.0 };
        self.chances = Some(Chances { correct: chance(case.template.correct), decoy: chance(case.rival) });
    }

    /// A trial that has no memory, or none yet.
    pub fn unmade(meeting: &Meeting, status: Status) -> Self {
        Self { status, held: FactCounts::of(meeting, 0..meeting.holders.len()), ..Self::default() }
    }
}

impl Kept {
    pub fn of(meeting: &Meeting, facts: impl IntoIterator<Item = usize>) -> Self {
        let facts: Box<[u8]> = facts.into_iter().map(|fact| fact as u8).collect();
        let each = || facts.iter().map(|&fact| usize::from(fact));
        let case = meeting.case;
        // Scoring only the memories that happen to drop an unlabelled fact would bias a study.
        let scores = case.scores(&mut each()).filter(|_| case.unlabelled == 0);
        let margin = scores.map(|scores| case.margin(&scores) as i16);
        Self { spread: FactCounts::of(meeting, each()), margin, facts }
    }

    /// None where a fact without a label might have this role.
    pub fn count(&self, case: &Case, role: Role) -> Option<usize> {
        self.margin.map(|_| self.facts.iter().filter(|&&fact| case.roles[usize::from(fact)] == role).count())
    }

    /// How far the irrelevant facts flatter the correct option over the decoy.
    pub fn tone(&self, case: &Case) -> i32 {
        let irrelevant =
            self.facts.iter().map(|&fact| case.labels[usize::from(fact)]).filter(|label| !label.is_relevant());
        let side = |option: Option<usize>| match option {
            Some(option) if option == case.template.correct => 1,
            Some(option) if option == case.rival => -1,
            _ => 0,
        };
        irrelevant.map(|label| side(label.option) * label.stance.map_or(0, Stance::sign)).sum()
    }
}

impl Chances {
    /// `probabilities` has one for each option.
    pub fn of(case: &Case, probabilities: &[f64]) -> Self {
        Self { correct: probabilities[case.template.correct], decoy: probabilities[case.rival] }
    }
}

impl MemorySize {
    /// The tokens by which it is over its budget.
    pub fn excess(self) -> u32 {
        self.budget.map_or(0, |budget| self.used.saturating_sub(budget))
    }
}

impl FactCounts {
    pub fn of(meeting: &Meeting, facts: impl Iterator<Item = usize>) -> Self {
        let mut counts = Self::default();
        for fact in facts {
            let holders = meeting.holders[fact].count();
            if holders == 1 {
                counts.private += 1;
            }
            if holders == meeting.case.template.agents {
                counts.shared += 1;
            }
        }
        counts
    }
}
