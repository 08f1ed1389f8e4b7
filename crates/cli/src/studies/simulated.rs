//! A study with the simulated decider, on all cores.

use std::sync::Arc;

use app::{
    memories::free_text::simulate_meeting,
    studies::{Decided, Study},
};
use engine::Unhurried;
use futures::{FutureExt, executor::block_on};
use llm::Memories;
use rayon::prelude::*;
use study::{Analysis, Estimate, Plan, Results, Sample, bootstrap};

use crate::progress;

pub fn study(plan: Arc<Plan>, memories: Memories) -> Study {
    let bar = progress::bar("Simulating", plan.meetings());
    let simulate = |meeting: usize| {
        let trials = simulate_meeting(&plan, &memories, meeting);
        bar.inc(1);
        trials
    };
    let meetings: Vec<_> = (0..plan.meetings()).into_par_iter().map(simulate).collect();
    let mut decided = Decided::default();
    for trials in meetings {
        decided.add(trials);
    }
    block_on(Study::of_decided(plan, memories, decided, analyse))
}

async fn analyse(results: Results<'_>) -> Analysis {
    Analysis::estimated_by(async |samples| estimate(samples), results, &Unhurried).await
}

fn estimate(samples: &[Sample]) -> Vec<Option<Estimate>> {
    let shares = samples.par_chunks(samples.len().div_ceil(rayon::current_num_threads()).max(1));
    // Unhurried work never waits, and `block_on` may not be nested.
    shares.flat_map_iter(|share| bootstrap(share, &Unhurried).now_or_never().unwrap_or_default()).collect()
}
