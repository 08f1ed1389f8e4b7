//! One trial's facts, followed from held to said to kept, and the stage at which a wrong answer went wrong.

use std::cmp::Reverse;

use engine::{Case, Meeting, Role, Stage, choices};
use llm::Unread;
use study::{FactCounts, Grade, Outcome, Ranged, Results};

use super::matched::{Matched, Matches, Texts};

choices! {
    /// Where the evidence stopped favouring the right answer.
    Loss in "loss" {
        Talk = "talk",
        Memory = "memory",
        Decider = "decider",
        /// The memory lacks the evidence, and there are no messages to show whether it was said.
        TalkOrMemory = "talk-or-memory",
        /// The talk has the evidence, and the memory was not read, or has claims that nobody made.
        MemoryOrDecider = "memory-or-decider",
        /// Even all that the agents held does not favour it.
        Task = "task",
        /// Too little came back, or the task has no labels.
        Untraced = "untraced",
    }
}

/// The facts that reach one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    pub facts: Vec<usize>,
    pub grade: Grade,
    /// None without labels, like the next.
    pub margin: Option<Ranged<i32>>,
    /// Whether the right answer alone has the best score.
    pub leads: Option<Ranged<bool>>,
}

/// The relevant facts that one agent alone held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disclosure {
    pub said: Ranged<usize>,
    pub held: usize,
    pub unsaid: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    pub held: Evidence,
    /// None where a pipeline did not return its messages, or its memory.
    pub said: Option<Evidence>,
    pub kept: Option<Evidence>,
    /// From a pipeline's messages, like the next.
    pub disclosure: Option<Disclosure>,
    pub private_stated: Option<u8>,
    pub unread: Unread,
    /// A judge found claims in the memory that no fact supports.
    has_inventions: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LostFact {
    pub fact: usize,
    /// The first stage that is known to lack it.
    pub stage: Stage,
}

impl Evidence {
    fn exactly(case: &Case, facts: impl Iterator<Item = usize>) -> Self {
        let facts: Vec<usize> = facts.collect();
        Self::of(case, Ranged { low: facts.clone(), high: facts.clone(), likeliest: facts }, Grade::Exact)
    }

    fn in_text(case: &Case, matched: &Matched) -> Self {
        let [low, high] = matched.reading().extremes(case);
        Self::of(case, Ranged { low, likeliest: matched.reading().facts(), high }, matched.grade)
    }

    fn of(case: &Case, facts: Ranged<Vec<usize>>, grade: Grade) -> Self {
        let is_labelled = case.unlabelled == 0;
        let margin = facts.map(|facts| facts.iter().map(|&fact| case.effect(fact)).sum());
        let leader = facts.map(|facts| case.scores(&mut facts.iter().copied())?.leader());
        let leads = leader.map(|&leader| leader == Some(case.template.correct));
        Self {
            facts: facts.likeliest,
            grade,
            margin: is_labelled.then_some(margin),
            leads: is_labelled.then_some(leads),
        }
    }
}

impl Disclosure {
    fn of(meeting: &Meeting, talk: &Matched) -> Self {
        let counts = |fact: usize| meeting.holders[fact].count() == 1 && meeting.case.labels[fact].is_relevant();
        let [low, high] = talk.reading().extremes_by(&|fact| counts(fact).into());
        let said = Ranged { low, likeliest: talk.reading().facts(), high };
        let held = || (0..meeting.holders.len()).filter(|&fact| counts(fact));
        Self {
            unsaid: held().filter(|fact| !said.likeliest.contains(fact)).collect(),
            said: said.map(|facts| facts.iter().filter(|&&fact| counts(fact)).count()),
            held: held().count(),
        }
    }
}

impl Trace {
    pub fn of(Results { plan, outcomes }: Results, matches: &Matches, number: usize) -> Self {
        let trial = plan.trial(number);
        let none = Texts::default();
        let texts = matches.get(&number).unwrap_or(&none);
        let is_pipeline = plan.conditions[trial.condition].policy.is_pipeline();
        plan.with_meeting(trial, &mut |meeting| Self::new(meeting, &outcomes[number], texts, is_pipeline))
    }

    /// Unless it `is_pipeline`, the talk was the scripted one.
    fn new(meeting: &Meeting, outcome: &Outcome, texts: &Texts, is_pipeline: bool) -> Self {
        let case = meeting.case;
        let held = (0..meeting.holders.len()).filter(|&fact| meeting.holders[fact].count() > 0);
        let scripted = || Evidence::exactly(case, meeting.discussion.claims.iter().map(|claim| claim.fact));
        let copied = || Some(Evidence::exactly(case, outcome.kept.as_ref()?.facts.iter().map(|&fact| fact.into())));
        let talk = texts.talk.as_ref();
        Self {
            held: Evidence::exactly(case, held),
            said: if is_pipeline { talk.map(|talk| Evidence::in_text(case, talk)) } else { Some(scripted()) },
            kept: texts.memory.as_ref().map(|memory| Evidence::in_text(case, memory)).or_else(copied),
            disclosure: talk.map(|talk| Disclosure::of(meeting, talk)),
            private_stated: talk.map(|talk| FactCounts::of(meeting, talk.reading().facts().into_iter()).private),
            unread: texts.unread.clone(),
            has_inventions: texts.memory.as_ref().is_some_and(|memory| !memory.unsupported.is_empty()),
        }
    }

    pub fn at(&self, stage: Stage) -> Option<&Evidence> {
        match stage {
            Stage::Held => Some(&self.held),
            Stage::Said => self.said.as_ref(),
            Stage::Kept => self.kept.as_ref(),
        }
    }

    /// What the decider read: the memory, or without one the talk.
    pub fn last(&self) -> Option<&Evidence> {
        self.kept.as_ref().or(self.said.as_ref().filter(|_| self.unread.is_empty()))
    }

    /// Whether the memory surely has a fact that the talk surely lacks. Some of the talk is then missing.
    pub fn keeps_the_unsaid(&self) -> bool {
        let (Some(said), Some(kept)) = (&self.said, &self.kept) else { return false };
        said.grade.max(kept.grade) < Grade::Estimated && kept.facts.iter().any(|fact| !said.facts.contains(fact))
    }

    /// None for a talk of which too much is missing to tell.
    fn leads(&self, stage: Stage) -> Option<Ranged<bool>> {
        let leads = self.at(stage)?.leads?;
        let may_be_elsewhere = self.keeps_the_unsaid() || (self.unread.has_messages && !leads.likeliest);
        (stage != Stage::Said || !may_be_elsewhere).then_some(leads)
    }

    /// For a wrong answer.
    pub fn loss(&self) -> Loss {
        let leads = |stage: Stage| Some(self.leads(stage)?.likeliest);
        self.loss_if(leads(Stage::Said), leads(Stage::Kept))
    }

    /// Each loss that the ends of the estimates allow.
    pub fn possible_losses(&self) -> Vec<Loss> {
        let ends = |stage: Stage| self.leads(stage).map_or([None; 3], |leads| leads.each().map(Some));
        let pairs = ends(Stage::Said).into_iter().flat_map(|said| ends(Stage::Kept).map(|kept| (said, kept)));
        pairs.map(|(said, kept)| self.loss_if(said, kept)).collect()
    }

    fn loss_if(&self, said_leads: Option<bool>, kept_leads: Option<bool>) -> Loss {
        match (said_leads, kept_leads) {
            (Some(true), None) if self.unread.key.is_some() => Loss::MemoryOrDecider,
            (_, Some(true)) if self.has_inventions => Loss::MemoryOrDecider,
            (_, Some(true)) | (Some(true), None) => Loss::Decider,
            (Some(true), Some(false)) => Loss::Memory,
            _ if self.held.leads.is_some_and(|leads| !leads.likeliest) => Loss::Task,
            (Some(false), _) => Loss::Talk,
            (None, Some(false)) => Loss::TalkOrMemory,
            (None, None) => Loss::Untraced,
        }
    }

    /// The support that was held and did not reach the decider, the heaviest first.
    pub fn lost(&self, case: &Case) -> Vec<LostFact> {
        let Some(last) = self.last() else { return Vec::new() };
        let is_lost = |fact: &usize| case.roles[*fact] == Role::Support && !last.facts.contains(fact);
        let lost_fact = |fact: usize| {
            let whole_talk = self.said.as_ref().filter(|_| !self.unread.has_messages);
            let is_unsaid = whole_talk.is_some_and(|said| !said.facts.contains(&fact));
            LostFact { fact, stage: if is_unsaid { Stage::Said } else { Stage::Kept } }
        };
        let mut lost: Vec<LostFact> = self.held.facts.iter().copied().filter(is_lost).map(lost_fact).collect();
        lost.sort_by_key(|lost| Reverse(case.effect(lost.fact)));
        lost
    }
}
