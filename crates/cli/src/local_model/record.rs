//! Makes the answers that ship with the site.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

use anyhow::{Context, Error, Result, ensure};
use app::{
    models::call_result::{self, CallResult},
    play::BoardResult,
    recorded::{self, Recording},
    runs::{RunState, run_file, setup::local_run},
    shared::{storage::Stamp, text::Sentence},
    templates::builtin,
};
use engine::Unhurried;
use futures::executor::block_on;
use llm::{
    Call,
    scoring::{LetterScores, prompt::options_in},
};
use rayon::prelude::*;
use study::Plan;

use super::folder::ModelFolder;
use crate::{files, progress, templates};

pub fn record(model: &ModelFolder, public: &Path) -> Result<()> {
    ensure!(model.manifest.name == recorded::MODEL, "the recording is of {}", recorded::MODEL);
    fs::write(public.join(recorded::BOARDS_PATH), boards(model)?)?;
    Ok(fs::write(public.join(recorded::RUN_PATH), run(model)?)?)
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

fn run(model: &ModelFolder) -> Result<String> {
    let templates = builtin::ids().iter().map(|id| templates::built_in(id)).collect::<Result<_>>()?;
    let plan = Plan::new(recorded::design(), templates).map_err(|problem| Error::msg(problem.sentence()))?;
    let stamp = Stamp { random: 0, ..files::stamp() };
    let run = local_run(Arc::new(plan), &model.manifest, stamp);

    let mut calls = Vec::new();
    block_on(RunState::of(&run).settle_all(&Unhurried, &mut |call| calls.push(call)));
    let bar = progress::bar("Deciding", calls.len());
    let entry = |call: &Call| {
        let reply = score(model, call)?.to_reply();
        bar.inc(1);
        Ok(call_result::write_result(&CallResult { key: call.key, attempt: 0, result: Ok(reply) }))
    };
    let entries: String = calls.par_iter().map(entry).collect::<Result<_>>()?;
    Ok(run_file::write_header(&run) + &entries)
}
