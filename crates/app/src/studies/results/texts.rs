//! What a study says of its free-text memories: what they kept, and how far that can be trusted.

use engine::{Choice, Policy};
use llm::{Given, live::Talk, one_line, shorten::excerpt, thinking};
use study::{Mean, MemorySize, OWN_TAGS, Outcome, Status};

use super::Study;
use crate::{
    memories::{
        free_text,
        matched::{Matched, Texts, has_own_answer},
        trace::Trace,
    },
    shared::{
        report::{Block, Cell, Section, TrialSet, figures::points},
        text::{
            Named,
            number::{decimal, grouped, signed_decimal},
        },
    },
    studies::report::Focus,
    t,
};

impl Study {
    pub(crate) fn has_texts(&self) -> bool {
        !self.matches.is_empty() || self.plan.design.has_own_policies()
    }

    pub fn matched(&self, trial: usize) -> Option<&Matched> {
        self.texts(trial)?.memory.as_ref()
    }

    pub fn texts(&self, trial: usize) -> Option<&Texts> {
        self.matches.get(&trial)
    }

    pub fn trace(&self, trial: usize) -> Trace {
        Trace::of(self.report().results, &self.matches, trial)
    }

    /// The trials that a gate applies to.
    pub fn tested(&self) -> impl Iterator<Item = (usize, &Outcome)> {
        self.outcomes.iter().enumerate().filter(|(trial, _)| self.plan.design.tests(self.policy(*trial)))
    }

    pub fn has_own_answer(&self, trial: usize) -> bool {
        has_own_answer(&self.plan, &self.matches, trial)
    }

    /// The start of an answer of the user's code, as it was written.
    pub fn own_answer(&self, number: usize) -> Option<String> {
        let trial = self.plan.trial(number);
        let given =
            self.plan.with_meeting(trial, &mut |meeting| free_text::given(&self.memories, &self.plan, trial, meeting));
        Some(excerpt(&one_line(given?.answer.as_ref()?), 80))
    }

    fn policy(&self, trial: usize) -> Policy {
        self.plan.conditions[trial % self.plan.conditions.len()].policy
    }

    pub(crate) fn text_warnings(&self, focus: Focus) -> Vec<String> {
        let mut warnings: Vec<String> = self.plan.design.own_policies().flat_map(|own| self.faults_of(own)).collect();
        if self.plan.design.has_own_memories() && focus.tags != OWN_TAGS {
            warnings.push(t!("own.no-tags"));
        }
        if self.plan.design.has_own_policies() && self.talk() != Talk::Scripted {
            warnings.push(t!("own.not-live"));
        }
        warnings
    }

    fn faults_of(&self, own: Policy) -> impl Iterator<Item = String> {
        let trials = || self.outcomes.iter().enumerate().filter(|(trial, _)| self.policy(*trial) == own);
        let count = |is_so: &dyn Fn(usize, &Outcome) -> bool| {
            Some(trials().filter(|(trial, outcome)| is_so(*trial, outcome)).count())
                .filter(|&count| count > 0)
                .map(grouped)
        };
        let excess = |outcome: &Outcome| outcome.spending.map_or(0, MemorySize::excess);
        let has_answer = |trial: usize| self.has_own_answer(trial);
        let is_invalid = |trial: usize, outcome: &Outcome| has_answer(trial) && outcome.status == Status::Invalid;
        let first_invalid = trials().find(|&(trial, outcome)| is_invalid(trial, outcome));
        let example = first_invalid.and_then(|(trial, _)| self.own_answer(trial)).unwrap_or_default();
        let name = own.name();
        let all = grouped(trials().count());
        let most = trials().map(|(_, outcome)| excess(outcome)).max();
        let has_thought =
            |given: &&Given| given.memory.as_ref().is_some_and(|text| thinking::without_thought(text) != *text);
        let with_thought = self.memories.get(own.id()).map_or(0, |set| set.values().filter(has_thought).count());
        let faults = [
            (with_thought > 0).then(|| t!("own.thinking", name = name, count = grouped(with_thought))),
            count(&|trial, _| self.matched(trial).is_some_and(|matched| !matched.unsupported.is_empty()))
                .map(|count| t!("own.unsupported", name = name, count = count, all = all)),
            count(&|_, outcome| outcome.status == Status::Missing && outcome.spending.is_none())
                .map(|count| t!("own.missing", name = name, count = count, all = all)),
            count(&|_, outcome| outcome.kept.as_ref().is_some_and(|kept| kept.facts.is_empty()))
                .map(|count| t!("own.no-facts", name = name, count = count, all = all)),
            count(&|_, outcome| excess(outcome) > 0)
                .map(|count| t!("own.over-budget", name = name, count = count, all = all, most = most.unwrap_or(0))),
            count(&|trial, _| has_answer(trial) && !own.is_pipeline())
                .map(|count| t!("own.own-answers", name = name, count = count, all = all)),
            count(&is_invalid).map(|count| t!("own.invalid-answers", name = name, count = count, example = example)),
        ];
        faults.into_iter().flatten()
    }

    /// Pipelines have sections of their own.
    pub(crate) fn has_text_sections(&self) -> bool {
        let design = &self.plan.design;
        design.has_own_memories() || (self.has_texts() && !design.has_pipelines())
    }

    pub(crate) fn text_section(&self, focus: Focus) -> Section {
        let report = self.report();
        let conditions = focus.conditions(&self.plan);
        let mean = |condition: usize, layout: Option<usize>, measure: &dyn Fn(usize) -> Option<f64>| {
            Mean::of(&mut TrialSet { condition, layout, template: None }.trials(&self.plan).map(measure))
        };
        let margins = report.by_layout(t!("own.margin-table"), &conditions, &|condition, layout| {
            let margin = mean(condition, layout, &|trial| self.outcomes[trial].margin().map(f64::from));
            let [low, high] =
                [0, 1].map(|end| mean(condition, layout, &|trial| Some(self.outcomes[trial].margins()?[end].into())));
            let range = low
                .zip(high)
                .filter(|_| low != high)
                .map(|ends| <[f64; 2]>::from(ends).map(|end| signed_decimal(end, 1)));
            let text = margin.map_or_else(|| points(None), |margin| signed_decimal(margin, 1));
            Cell::detailed(text, range.map(|ends| ends.join(" … ")).unwrap_or_default())
        });
        let facts = report.by_layout(t!("own.kept-table"), &conditions, &|condition, layout| {
            let kept = mean(condition, layout, &|trial| Some(self.outcomes[trial].kept.as_ref()?.facts.len() as f64));
            let possible = mean(condition, layout, &|trial| Some(self.matched(trial)?.unsure().count() as f64));
            let detail = possible.filter(|&count| count > 0.0).map(|count| t!("own.unsure", count = decimal(count, 1)));
            Cell::detailed(kept.map_or_else(|| points(None), |kept| decimal(kept, 1)), detail.unwrap_or_default())
        });
        let blocks = vec![Block::Table(margins), Block::Table(facts), Block::Note(t!("own.matched-note"))];
        Section { title: t!("own.section", focus = focus.name()), blocks }
    }
}
