//! The facts that a free text states, with the grade of that knowledge, and the outcome that they give.

use std::{collections::HashMap, sync::Arc};

use engine::{Holders, Impression, Meeting, Settings, memory::Line};
use llm::{ReplyLookup, Step, Unread, judge::Judging, together};
use matcher::{Certainty, FactMatcher, Match, Reading};
use study::{Chances, Grade, Kept, Matching, Outcome, Plan};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matched {
    pub text: Arc<str>,
    pub grade: Grade,
    /// Before any correction.
    pub found: Arc<Reading>,
    /// With the user's corrections, if there are any.
    pub corrected: Option<Arc<Reading>>,
    /// The claims that a judge found no fact for.
    pub unsupported: Vec<String>,
    pub decided_by: DecidedBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecidedBy {
    /// It reads the facts that were matched, and not the text.
    Simulation,
    Model,
    /// The user's code gave an answer.
    Pipeline,
}

/// A trial's free texts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Texts {
    /// A pipeline's messages, as one text.
    pub talk: Option<Matched>,
    pub memory: Option<Matched>,
    pub unread: Unread,
}

/// By trial. One with no free text is not in it.
pub type Matches = HashMap<usize, Texts>;

/// Whether the user's own code decided a trial.
pub fn has_own_answer(plan: &Plan, matches: &Matches, trial: usize) -> bool {
    let memory = matches.get(&trial).and_then(|texts| texts.memory.as_ref());
    let is_pipeline = plan.conditions[plan.trial(trial).condition].policy.is_pipeline();
    is_pipeline || memory.is_some_and(|matched| matched.decided_by == DecidedBy::Pipeline)
}

impl Texts {
    pub fn each(&self) -> impl Iterator<Item = &Matched> {
        self.talk.iter().chain(&self.memory)
    }

    pub fn is_empty(&self) -> bool {
        self.each().next().is_none() && self.unread.is_empty()
    }

    /// With a judge's reading in place of each estimate.
    pub fn judged(mut self, lookup: &mut ReplyLookup, meeting: &Meeting) -> Step<Self> {
        let each = self.talk.iter_mut().chain(&mut self.memory);
        together(each.map(|matched| matched.judge(lookup, meeting)).collect())?;
        Ok(self)
    }
}

impl Matched {
    pub fn by_matcher(matcher: &FactMatcher, text: &str, decided_by: DecidedBy) -> Self {
        Self::new(text, matcher.read(text), decided_by)
    }

    pub fn of_talk(matcher: &FactMatcher, text: &str) -> Self {
        Self::new(text, matcher.read_speech(text), DecidedBy::Pipeline)
    }

    fn new(text: &str, found: Reading, decided_by: DecidedBy) -> Self {
        let grade = if found.is_exact { Grade::Exact } else { Grade::Estimated };
        Self { text: text.into(), grade, found: Arc::new(found), corrected: None, unsupported: Vec::new(), decided_by }
    }

    /// For a memory whose maker says which facts it kept.
    pub fn keeping(self, meeting: &Meeting, facts: &[usize]) -> Self {
        let mut matches: Vec<Match> = Vec::new();
        for &fact in facts {
            if matches.iter().all(|earlier| earlier.fact != fact) {
                let quote = meeting.case.template.facts[fact].text.clone();
                matches.push(Match { fact, certainty: Certainty::Certain, quote });
            }
        }
        Self { grade: Grade::Exact, found: Arc::new(Reading { matches, ..Reading::default() }), ..self }
    }

    /// What is exact already costs no call.
    fn judge(&mut self, lookup: &mut ReplyLookup, meeting: &Meeting) -> Step<()> {
        if self.grade == Grade::Estimated && lookup.method.judge.is_some() {
            let ruling = Judging::of(&meeting.case.template, &self.text).ruling(lookup)?;
            self.grade = Grade::Judged;
            self.found = Arc::new(Reading { matches: ruling.matches, ..Reading::default() });
            self.unsupported = ruling.unsupported;
        }
        Ok(())
    }

    pub fn reading(&self) -> &Reading {
        self.corrected.as_ref().unwrap_or(&self.found)
    }

    /// The facts that were found, but not for sure.
    pub fn unsure(&self) -> impl Iterator<Item = usize> {
        self.reading().matches.iter().filter(|found| !found.is_confident()).map(|found| found.fact)
    }

    /// Fills in all of an outcome that follows from the facts kept.
    pub fn score(&self, dealt: &Meeting, settings: &Settings, outcome: &mut Outcome) {
        let case = dealt.case;
        let facts = self.reading().facts();
        let extremes = self.reading().extremes(case);
        let kept = Kept::of(dealt, facts.iter().copied());
        let margin = |facts: &Vec<usize>| facts.iter().map(|&fact| case.effect(fact)).sum();
        let margins = kept.margin.map(|_| extremes.each_ref().map(margin));

        let mut accuracies = None;
        if self.decided_by == DecidedBy::Simulation && margins.is_some() {
            let chances = simulated_chances(dealt, settings, &facts);
            let [low, high] = extremes.map(|facts| simulated_chances(dealt, settings, &facts).correct);
            accuracies = Some([low.min(chances.correct), high.max(chances.correct)]);
            outcome.chances = Some(chances);
        }
        outcome.kept = Some(kept);
        outcome.matching = Some(Box::new(Matching { grade: self.grade, margins, accuracies }));
    }
}

fn simulated_chances(Meeting { case, .. }: &Meeting, settings: &Settings, facts: &[usize]) -> Chances {
    let lines: Vec<Line> = facts.iter().map(|&fact| Line { fact, tags: Holders::NOBODY, cost: 0 }).collect();
    let impression = Impression::of(&lines, &case.labels, case.template.options.len(), case.template.agents);
    Chances::of(case, &impression.probabilities(settings.weights))
}
