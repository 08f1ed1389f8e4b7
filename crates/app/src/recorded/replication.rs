//! The recorded run, with the simulated decider on the very same trials.

use std::{cell::RefCell, sync::Arc};

use engine::{Pace, Policy};
use study::{Paired, Side};

use crate::{
    runs::{RunState, run_entries, run_file},
    shared::report::Section,
    studies::{
        Study,
        replication::{self, REMEDIES, RIVALS, Sides},
    },
    t,
};

pub struct Replication {
    pub study: Arc<Study>,
    simulated: Study,
    /// Each of [`REMEDIES`] against each of [`RIVALS`].
    gains: Vec<Paired>,
}

impl Replication {
    /// `file` is the one at [`RUN_PATH`](super::RUN_PATH). The run's state has its prompts and replies.
    pub async fn read(file: &str, pace: &dyn Pace) -> Result<(Self, RunState), String> {
        let (header, entries) = file.split_once('\n').unwrap_or_default();
        let mut run_state = RunState::of(&run_file::read_header(&run_file::parse_header(header)?)?);
        for line in entries.lines() {
            run_state.enter(run_entries::read(line).ok_or_else(|| t!("run.bad-line"))?);
        }
        run_state.settle_all(pace, &mut drop).await;
        let run_state = RefCell::new(run_state);
        let study = Study::of_run(&run_state, true, pace).await;

        let results = study.report().results;
        let mut gains = Vec::new();
        let side = |policy: Policy| {
            let condition = results.plan.conditions.iter().position(|condition| condition.policy == policy);
            condition.map(|condition| Side { results, condition }).ok_or_else(|| t!("run.not-one"))
        };
        for remedy in REMEDIES {
            for rival in RIVALS {
                gains.push(Paired::of([side(rival)?, side(remedy)?], pace).await);
            }
        }
        let simulated = Study::simulated(study.plan.clone(), pace).await;
        Ok((Self { study: Arc::new(study), simulated, gains }, run_state.into_inner()))
    }

    pub fn sides(&self) -> Sides<'_> {
        Sides { real: self.study.report(), simulated: self.simulated.report() }
    }

    /// H1, each form of Balance first, and the regression. Each begins with its answer in words.
    pub fn findings(&self) -> Vec<Section> {
        let sides = self.sides();
        let mut sections = Vec::from_iter(sides.first_hypothesis());
        for (remedy, gains) in REMEDIES.into_iter().zip(self.gains.chunks(RIVALS.len())) {
            sections.push(replication::balance(sides.real, remedy, gains));
        }
        sections.push(replication::regression(sides.real));
        sections
    }
}
