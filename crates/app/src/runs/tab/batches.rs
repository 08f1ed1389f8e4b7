//! A run's pending calls out as batch files, and their results back in.

use std::collections::{BTreeMap, HashMap};

use engine::Pace;
use llm::{Call, CallKey};

use super::{Runs, archive::put_header, drive::Ask};
use crate::{
    models::Connection,
    runs::{
        batch_file::{self, Splitter},
        entry::Entry,
        phase::RunError,
        run_state::RunState,
        spending::Spending,
    },
    shared::files::LineSource,
};

#[derive(Clone, Debug)]
pub struct BatchOrder {
    pub calls_per_file: usize,
    /// Whether to pay again for the replies that are no result. Calls that failed at no cost are always asked again.
    pub retries_flawed: bool,
    /// If it is to the run's model, its reply cap and what its test showed are used.
    pub connection: Option<Connection>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BatchRound {
    /// In the order of the numbers that the lines were written under.
    pub names: Vec<String>,
    pub calls: usize,
    /// The calls that would not fit under the cap.
    pub held_back: usize,
    /// The calls that are in earlier files, whose results have not been imported.
    pub still_out: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BatchImport {
    pub replies: usize,
    pub failed: usize,
    pub known: usize,
    pub unread: usize,
    pub first_problem: Option<String>,
}

impl Runs {
    /// Gives `write` each line with its file's number. A file has calls to one model only, as batch services demand.
    pub async fn export_batch(
        &self,
        id: &str,
        order: BatchOrder,
        write: &mut dyn FnMut(usize, &str),
        pace: &dyn Pace,
    ) -> Result<BatchRound, RunError> {
        let claim = self.claim_at_rest(id).await?;
        let mut run = self.read_header(id, pace).await?;
        let mut opened = self.open(&run, pace).await?;
        let tally = opened.run_state.results().tally();
        if let Some(connection) = order.connection.filter(|connection| connection.endpoint.model == run.method.model) {
            run.endpoint.max_tokens = connection.endpoint.max_tokens;
            run.refused.extend(connection.refused);
        }
        let ask = if order.retries_flawed { Ask::Retry } else { Ask::RetryUnpaid };
        opened.run_state.forgive(ask.calls_to_repeat(&opened.run_state));
        let mut pending = Vec::new();
        opened.run_state.settle_all(pace, &mut |call| pending.push(call)).await;

        let exports = &mut opened.exports;
        exports.rounds = exports.rounds.saturating_add(1);
        let mut round = BatchRound { still_out: exports.calls.len(), ..BatchRound::default() };
        let mut committed = opened.run_state.committed();
        let mut files = BTreeMap::new();
        pending.retain(|call| !exports.calls.contains_key(&call.key));
        for call in pending {
            let most = Spending::at_most(&call, &run.method, &run.endpoint);
            if !run.limits.allows(committed.plus(most)) {
                round.held_back += 1;
                continue;
            }
            let line = batch_file::request_line(&run, &call, opened.run_state.next_attempt(call.key));
            let model = run.method.model_for(call.purpose);
            let (splitter, file) = files.entry(model).or_insert_with(|| (Splitter::of(order.calls_per_file), 0));
            if splitter.starts_file(&line) {
                *file = round.names.len();
                round.names.push(format!("batch-{id}-round-{}-part-{}.jsonl", exports.rounds, *file + 1));
            }
            write(*file, &line);
            exports.calls.insert(call.key, most);
            committed = committed.plus(most);
            round.calls += 1;
            pace.yield_now(0.0).await;
        }
        if round.calls > 0 {
            // If the store refuses the record, it waits in memory and counts, so the files must go out.
            _ = self.write(&claim.lock, opened.short_turn(id, tally)).await;
        }
        Ok(round)
    }

    /// For files that will not be submitted, or that failed whole. Their calls can then be exported or sent again.
    pub async fn withdraw_batch(&self, id: &str, pace: &dyn Pace) -> Result<usize, RunError> {
        let claim = self.claim_at_rest(id).await?;
        let mut opened = self.open(&self.read_header(id, pace).await?, pace).await?;
        let count = std::mem::take(&mut opened.exports.calls).len();
        self.write(&claim.lock, opened.short_turn(id, opened.run_state.results().tally())).await?;
        Ok(count)
    }

    /// Every line that can be read is taken, since each was paid for.
    pub async fn import_batch(
        &self,
        id: &str,
        file: &mut dyn LineSource,
        report: &mut BatchImport,
        pace: &dyn Pace,
    ) -> Result<(), RunError> {
        let claim = self.claim_at_rest(id).await?;
        let mut run = self.read_header(id, pace).await?;
        let mut intake = self.intake(&run, pace).await?;
        let awaited = awaited_calls(self.open(&run, pace).await?.run_state, pace).await;
        let mut refused = Vec::new();
        let unreadable = loop {
            let lines = match file.more().await {
                Ok(Some(lines)) => lines,
                end => break end.err(),
            };
            for (number, line) in lines {
                match batch_file::read_result(&run, &line, &mut refused, &|key| awaited.get(&key)) {
                    Ok(result) => {
                        let is_reply = result.result.is_ok();
                        let is_new = !intake.run_state().has(&result) && intake.add(Entry::Call(result));
                        if !is_new {
                            report.known += 1;
                        } else if is_reply {
                            report.replies += 1;
                        } else {
                            report.failed += 1;
                        }
                    }
                    Err(problem) => {
                        report.unread += 1;
                        report.first_problem.get_or_insert_with(|| file.problem_at(number, problem));
                    }
                }
            }
        };
        run.refused.extend(&refused);
        let header = (!refused.is_empty()).then(|| put_header(&run));
        self.write(&claim.lock, intake.finish(header, pace).await).await?;
        unreadable.map_or(Ok(()), |problem| Err(RunError::File(problem)))
    }
}

/// Every call that a result could be to, whether it is pending or has failed before.
async fn awaited_calls(mut run_state: RunState, pace: &dyn Pace) -> HashMap<CallKey, Call> {
    let mut awaited = HashMap::new();
    run_state.forgive(run_state.missing_calls());
    let mut note = |call: Call| {
        awaited.insert(call.key, call);
    };
    run_state.settle_all(pace, &mut note).await;
    awaited
}
