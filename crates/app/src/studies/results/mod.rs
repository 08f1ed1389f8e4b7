//! A study's results, whoever decided. The page, the report and the CSV are all made from one such value.

mod pipeline;
mod real;
mod texts;

use std::{cell::RefCell, sync::Arc};

use engine::Pace;
use llm::{Memories, live::Talk};
use study::{Analysis, Outcome, Plan, Results};

use super::{
    decided::Decided,
    report::{Focus, StudyReport, contrasts},
    study_csv::{self, Additions},
};
use crate::{
    memories::{corrections::Corrections, matched::Matches},
    runs::RunState,
    shared::{
        links::study_link,
        report::{Block, Section, markdown},
    },
    t,
};
pub use pipeline::Blame;
use real::Real;

const CSV_PIECE_ROWS: usize = 500;

pub struct Study {
    pub plan: Arc<Plan>,
    outcomes: Vec<Outcome>,
    pub analysis: Analysis,
    real: Option<Real>,
    matches: Matches,
    memories: Memories,
}

impl Study {
    pub async fn simulated(plan: Arc<Plan>, pace: &dyn Pace) -> Self {
        Self::with_memories(plan, Memories::new(), pace).await
    }

    /// `memories` has a set for each of the design's own policies.
    pub async fn with_memories(plan: Arc<Plan>, memories: Memories, pace: &dyn Pace) -> Self {
        Self::with_corrections(plan, memories, &Corrections::default(), pace).await
    }

    pub async fn with_corrections(
        plan: Arc<Plan>,
        memories: Memories,
        corrections: &Corrections,
        pace: &dyn Pace,
    ) -> Self {
        let mut decided = Decided::of(&plan, &memories, pace).await;
        decided.correct(&plan, corrections);
        Self::of_decided(plan, memories, decided, async |results| Analysis::of(results, pace).await).await
    }

    /// For a caller that shares the work out among threads.
    pub async fn of_decided(
        plan: Arc<Plan>,
        memories: Memories,
        decided: Decided,
        analyse: impl AsyncFnOnce(Results) -> Analysis,
    ) -> Self {
        let Decided { outcomes, matches } = decided;
        let analysis = analyse(Results { plan: &plan, outcomes: &outcomes }).await;
        Self { plan, outcomes, analysis, real: None, matches, memories }
    }

    /// A run as it stands. The regression waits for a stop, since it cannot be done a slice at a time.
    pub async fn of_run(run_state: &RefCell<RunState>, is_stopped: bool, pace: &dyn Pace) -> Self {
        let plan = run_state.borrow().run.plan.clone();
        let outcomes = run_state.borrow().results().outcomes.to_vec();
        let matches = run_state.borrow().matches().clone();
        let mut real = Real::of(&run_state.borrow());
        let results = Results { plan: &plan, outcomes: &outcomes };
        let analysis = Analysis::of(results, pace).await;
        let report = StudyReport { results, analysis: &analysis, model: real.method.decider() };
        let tags = Focus::default().within(&plan).tags;
        let all = 0..plan.conditions.len();
        let basis = report.basis(&all.clone().collect::<Vec<_>>());
        real.sections = real.sections.into_iter().map(|section| section.resting_on(&basis)).collect();
        if is_stopped && !real.method.only_judges {
            let used: Vec<usize> =
                all.filter(|&own| plan.conditions[own].tags == tags && plan.conditions[own].budget.is_some()).collect();
            real.sections
                .push(contrasts::regression(results, Focus::default().within(&plan)).resting_on(&report.basis(&used)));
        }
        let memories = real.method.memories.clone();
        Self { plan, outcomes, analysis, real: Some(real), matches, memories }
    }

    pub fn is_of(&self, plan: &Arc<Plan>, memories: &Memories) -> bool {
        Arc::ptr_eq(plan, &self.plan) && *memories == self.memories
    }

    pub fn report(&self) -> StudyReport<'_> {
        let model = self.real.as_ref().and_then(|real| real.method.decider());
        StudyReport { results: Results { plan: &self.plan, outcomes: &self.outcomes }, analysis: &self.analysis, model }
    }

    pub fn talk(&self) -> Talk {
        self.real.as_ref().map_or(Talk::Scripted, |real| real.talk)
    }

    /// The first is the answer: a pipeline's, or else that at the first focus.
    pub fn sections(&self, foci: &[Focus]) -> Vec<Section> {
        let mut sections = self.report().sections(foci);
        if self.has_text_sections() {
            sections.splice(1..1, foci.iter().map(|&focus| self.text_section(focus)));
        }
        sections.splice(..0, self.pipelines().map(|condition| self.pipeline_section(condition)));
        let warnings = self.real.iter().flat_map(|real| real.warnings.clone()).chain(self.text_warnings(foci[0]));
        let findings = sections[0].blocks.iter().take_while(|block| matches!(block, Block::Text(_))).count();
        sections[0].blocks.splice(findings..findings, warnings.map(Block::Warning));
        if let Some(real) = &self.real {
            sections.extend(real.sections.iter().cloned().chain([real.method_section()]));
        }
        sections
    }

    /// The answer at one focus, and what any free-text memories kept. Only the first section keeps its notes.
    pub fn headline(&self, focus: Focus) -> Vec<Block> {
        let count = self.pipelines().count() + 1 + usize::from(self.has_text_sections());
        let mut sections = self.sections(&[focus]).into_iter().take(count);
        let mut blocks = sections.next().map(|first| first.blocks).unwrap_or_default();
        blocks.extend(sections.flat_map(|section| section.blocks).filter(|block| !matches!(block, Block::Note(_))));
        blocks
    }

    /// Every budget and tag mode, beginning with one.
    pub fn all_sections(&self, first: Focus) -> Vec<Section> {
        let mut foci = Focus::all(&self.plan);
        foci.sort_by_key(|focus| *focus != first);
        self.sections(&foci)
    }

    pub fn markdown(&self, first: Focus, site: &str) -> String {
        self.with_design(&t!("study.title"), self.all_sections(first), site)
    }

    /// Some sections as Markdown, ending in the link that reproduces the design.
    pub fn with_design(&self, title: &str, mut sections: Vec<Section>, site: &str) -> String {
        sections.push(Section { title: t!("report.design"), blocks: vec![Block::Note(t!("report.method"))] });
        markdown::write(title, &sections)
            + &markdown::link(&[site, &study_link::write(&self.plan.design).to_string()].concat())
    }

    /// Excel needs a byte order mark to read UTF-8. Scripts that were written without one would trip on it.
    pub async fn csv(&self, for_excel: bool, write: &mut dyn FnMut(&str), pace: &dyn Pace) {
        let StudyReport { results, model, .. } = self.report();
        let count = self.outcomes.len();
        let additions = Additions {
            probabilities: self.real.as_ref().and_then(|real| real.probabilities.as_ref()),
            matches: self.has_texts().then_some(&self.matches),
            has_pipelines: self.plan.design.has_pipelines(),
        };
        write(&[if for_excel { "\u{feff}" } else { "" }, &study_csv::header(additions)].concat());
        for first in (0..count).step_by(CSV_PIECE_ROWS) {
            let trials = first..count.min(first + CSV_PIECE_ROWS);
            write(&study_csv::rows(results, additions, trials, model.unwrap_or(study_csv::SIMULATED), self.talk()));
            pace.yield_now(first as f64 / count as f64).await;
        }
    }
}
