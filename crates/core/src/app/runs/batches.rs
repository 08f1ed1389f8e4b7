//! A run's pending calls out as batch files, and their results back in.

use std::collections::BTreeMap;

use super::{LineSource, Runs, archive::put_header, phase::RunError};
use crate::{
    app::connection::Connection,
    engine::pace::Pace,
    llm::call::Call,
    runner::{
        batch::{self, Splitter},
        experiment::Experiment,
        run::Spending,
    },
};

#[derive(Clone, Debug)]
pub struct BatchOrder {
    pub calls_per_file: usize,
    /// Whether to pay again for the replies that are no result. Calls that failed are always asked again.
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
        let experiment = self.read_header(id).await?;
        let mut opened = self.open(&experiment, pace).await?;
        let tally = opened.ledger.results().tally();
        let Experiment { mut run, method, .. } = experiment;
        if let Some(connection) = order.connection.filter(|connection| connection.endpoint.model == method.model) {
            run.endpoint.max_tokens = connection.endpoint.max_tokens;
            run.refused.extend(connection.refused);
        }
        opened.ledger.forget_failures();
        if order.retries_flawed {
            opened.ledger.forgive_flaws();
        }
        let (mut round, mut committed, mut files) = (BatchRound::default(), opened.ledger.committed(), BTreeMap::new());
        let exports = &mut opened.exports;
        (round.still_out, exports.rounds) = (exports.calls.len(), exports.rounds.saturating_add(1));
        let mut add = |call: Call| {
            let most = Spending::at_most(&call, &method, &run.endpoint);
            if exports.calls.contains_key(&call.key) {
                return;
            } else if !run.limits.allows(committed.plus(most)) {
                round.held_back += 1;
                return;
            }
            let line = batch::request_line_under(&method, &run, &call);
            let (splitter, file) =
                files.entry(method.model_for(call.purpose)).or_insert_with(|| (Splitter::of(order.calls_per_file), 0));
            if splitter.starts_file(&line) {
                *file = round.names.len();
                round.names.push(format!("batch-{id}-round-{}-part-{}.jsonl", exports.rounds, *file + 1));
            }
            write(*file, &line);
            exports.calls.insert(call.key, most);
            (committed, round.calls) = (committed.plus(most), round.calls + 1);
        };
        opened.ledger.settle_all(pace, &mut add).await;
        if round.calls > 0 {
            // If the store refuses the record, it waits in memory and counts, so the files must go out.
            _ = self.write(&claim.lock, opened.short_turn(id, tally)).await;
        }
        Ok(round)
    }

    /// For files that will not be submitted, or that failed whole. Their calls can then be exported or sent again.
    pub async fn withdraw_batch(&self, id: &str, pace: &dyn Pace) -> Result<usize, RunError> {
        let claim = self.claim_at_rest(id).await?;
        let mut opened = self.open(&self.read_header(id).await?, pace).await?;
        let count = std::mem::take(&mut opened.exports.calls).len();
        self.write(&claim.lock, opened.short_turn(id, opened.ledger.results().tally())).await.map(|()| count)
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
        let mut experiment = self.read_header(id).await?;
        let (mut intake, refused) = (self.intake(&experiment, pace).await?, experiment.run.refused.len());
        let unreadable = loop {
            let lines = match file.more().await {
                Ok(Some(lines)) => lines,
                end => break end.err(),
            };
            for (number, line) in lines {
                match batch::read_result(&mut experiment.run, &line)
                    .map(|entry| (entry.result.is_ok(), intake.add(entry)))
                {
                    Ok((true, true)) => report.replies += 1,
                    Ok((false, true)) => report.failed += 1,
                    Ok((_, false)) => report.known += 1,
                    Err(problem) => {
                        report.unread += 1;
                        report.first_problem.get_or_insert_with(|| file.problem_at(number, problem));
                    }
                }
            }
            intake.end_piece();
        };
        let header = (experiment.run.refused.len() > refused).then(|| put_header(&experiment));
        self.write(&claim.lock, intake.finish(header, pace).await).await?;
        unreadable.map_or(Ok(()), |problem| Err(RunError::File(problem)))
    }
}
