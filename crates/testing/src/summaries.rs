//! Model-written summaries with model-made labels, as a study of a user's own memories, and how well it scores them.

use std::sync::Arc;

use app::{
    memories::cases::OwnCase,
    models::Connection,
    runs::{Limits, Run, setup::new_run},
    shared::storage::Stamp,
};
use engine::{Pattern, Policy};
use llm::{Endpoint, Given, Memories, MemorySet, Method, live::Talk};
use serde_json::Value;
use study::{Design, Outcome, Plan, Trial};

use crate::{json, template};

/// The gate that the manual recommends.
const LEAST_MARGIN: i32 = 1;

pub struct Summaries {
    pub plan: Arc<Plan>,
    pub memories: Memories,
    /// Each summary's trial, and its margin by the labels.
    truths: Vec<(usize, i32)>,
}

/// Counts of summaries.
#[derive(Debug, Default)]
pub struct MatcherScore {
    pub all: usize,
    pub missing: usize,
    pub exact: usize,
    pub in_range: usize,
    pub gate_wrong: usize,
    pub cannot_tell: usize,
    pub mean_error: f64,
    pub mean_width: f64,
}

impl Summaries {
    /// One of the files in `tests/fixtures/summaries/`. Summaries of one template each take a seed of their own.
    pub fn read(name: &str) -> Self {
        let file = json(&format!("tests/fixtures/summaries/{name}.json"));
        let mut summaries: Vec<&Value> = file.as_array().unwrap().iter().collect();
        summaries.sort_by_key(|summary| summary["template"].as_str());
        let groups: Vec<&[&Value]> = summaries.chunk_by(|first, next| first["template"] == next["template"]).collect();
        let design = Design {
            layouts: vec![Pattern::Psp],
            policies: vec![Policy::own(name).unwrap()],
            budgets: vec![60],
            seeds: (1..).take(groups.iter().map(|group| group.len()).max().unwrap()).collect(),
            ..Design::default()
        };
        let templates = groups.iter().map(|group| template(group[0]["template"].as_str().unwrap())).collect();
        let plan = Plan::new(design, templates).unwrap();

        let mut set = MemorySet::new();
        let mut truths = Vec::new();
        for group in groups {
            let template = plan.names.iter().position(|id| group[0]["template"] == **id).unwrap();
            for (seed, summary) in group.iter().enumerate() {
                let number = plan.number(Trial { template, layout: 0, seed, condition: 0 });
                let given = Given { memory: summary["memory"].as_str().map(str::to_owned), ..Given::default() };
                set.insert(OwnCase::of_meeting(&plan, number).remove(0).id, given);
                let kept = summary["kept"].as_array().unwrap().iter().map(|fact| fact.as_u64().unwrap() as usize - 1);
                truths.push((number, kept.map(|fact| plan.cases[template].effect(fact)).sum()));
            }
        }
        Self { plan: Arc::new(plan), memories: Memories::from([(name.to_owned(), Arc::new(set))]), truths }
    }

    /// A run in which a model only judges them. Its id is always the same, so that batch results find it.
    pub fn judged_by(&self, model: &str) -> Run {
        let endpoint = Endpoint { model: model.to_owned(), ..Endpoint::default() };
        let connection = Connection { endpoint, ..Connection::default() };
        let stamp = Stamp { random: 0, time: 0.0 };
        new_run(self.plan.clone(), Talk::Scripted, Method::judging(model), Limits::default(), connection, stamp)
            .with_memories(&self.memories)
    }

    pub fn figures(&self, outcomes: &[Outcome]) -> MatcherScore {
        let mut figures = MatcherScore { all: self.truths.len(), ..MatcherScore::default() };
        for &(trial, truth) in &self.truths {
            let outcome = &outcomes[trial];
            let (Some(margin), Some([low, high])) = (outcome.margin(), outcome.margins()) else {
                figures.missing += 1;
                continue;
            };
            figures.exact += usize::from(margin == truth);
            figures.in_range += usize::from((low..=high).contains(&truth));
            figures.mean_error += f64::from((margin - truth).abs());
            figures.mean_width += f64::from(high - low);
            match outcome.reaches(LEAST_MARGIN) {
                Some(passes) => figures.gate_wrong += usize::from(passes != (truth >= LEAST_MARGIN)),
                None => figures.cannot_tell += 1,
            }
        }
        let scored = (figures.all - figures.missing).max(1) as f64;
        MatcherScore { mean_error: figures.mean_error / scored, mean_width: figures.mean_width / scored, ..figures }
    }
}
