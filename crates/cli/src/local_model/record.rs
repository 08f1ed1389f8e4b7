//! Makes the answers that ship with the site.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Error, Result, ensure};
use app::{
    models::call_result::{self, CallResult},
    play::BoardResult,
    recorded::{self, Recording},
    runs::{Entry, RunState, run_file, setup::local_run},
    shared::{storage::Stamp, text::Sentence},
    templates::builtin,
};
use engine::Unhurried;
use futures::executor::block_on;
use llm::{
    Call, CallKey,
    scoring::{LetterScores, prompt::options_in},
};
use rayon::prelude::*;
use study::Plan;

use super::folder::ModelFolder;
use crate::{files, progress, templates};

pub fn record(model: &ModelFolder, public: &Path) -> Result<()> {
    ensure!(model.manifest.name == recorded::MODEL, "the recording is of {}", recorded::MODEL);
    fs::write(public.join(recorded::BOARDS_PATH), boards(model)?)?;
    let path = public.join(recorded::RUN_PATH);
    let earlier = fs::read_to_string(&path).unwrap_or_default();
    Ok(fs::write(path, run(model, &earlier)?)?)
}

fn score(model: &ModelFolder, call: &Call) -> Result<LetterScores> {
    Ok(model.score(&call.prompt, options_in(&call.prompt).context("the prompt lists no options")?)?)
}

fn boards(model: &ModelFolder) -> Result<String> {
    let mut calls = BTreeMap::new();
    for board in recorded::boards() {
        let question = recorded::question(&BoardResult::by_rule(&board), board.settings.tags);
        let call = question.context("a board has no memory")?.call;
        calls.insert(call.key, call);
    }
    calls.values().map(|call| Ok(Recording::board_line(call.key, &score(model, call)?))).collect()
}

/// A reply that the `earlier` file has from the same weights is not worked out again.
fn run(model: &ModelFolder, earlier: &str) -> Result<String> {
    let templates = builtin::ids().iter().map(|id| templates::built_in(id)).collect::<Result<_>>()?;
    let plan = Plan::new(recorded::design(), templates).map_err(|problem| Error::msg(problem.sentence()))?;
    let stamp = Stamp { random: 0, ..files::stamp() };
    let run = local_run(Arc::new(plan), &model.manifest, stamp);
    let lines = earlier.lines().filter(|_| earlier.contains(&model.manifest.weights));
    let known: HashMap<CallKey, CallResult> =
        lines.filter_map(call_result::read_result).map(|result| (result.key, result)).collect();

    let mut run_state = RunState::of(&run);
    let mut file = run_file::write_header(&run);
    // The model's labels come before the decisions that rest on them.
    loop {
        let mut calls = Vec::new();
        block_on(run_state.settle_all(&Unhurried, &mut |call| calls.push(call)));
        if calls.is_empty() {
            return Ok(file);
        }
        let bar = progress::bar("Scoring", calls.len());
        let answer = |call: &Call| {
            bar.inc(1);
            match known.get(&call.key) {
                Some(result) => Ok(result.clone()),
                None => Ok(CallResult { key: call.key, attempt: 0, result: Ok(score(model, call)?.to_reply()) }),
            }
        };
        for result in calls.par_iter().map(answer).collect::<Result<Vec<_>>>()? {
            file += &call_result::write_result(&result);
            run_state.enter(Entry::Call(result));
        }
    }
}
