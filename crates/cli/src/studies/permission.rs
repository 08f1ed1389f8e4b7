//! Says what a run will take, and gets leave to spend it.

use anyhow::{Result, bail};
use app::{
    runs::{
        Limits, MOST_UNASKED_CALLS, Permission, Spending,
        forecast::{TOKENS_PER_REPLY, forecast},
        spending_in_words,
    },
    shared::{report::Block, text::number::grouped},
};
use engine::Unhurried;
use futures::executor::block_on;

use super::{
    decider::{Decider, DeciderArguments},
    memories::Sources,
};
use crate::terminal;

/// The run's limits. None for a dry run.
pub fn ask(arguments: &DeciderArguments, decider: &Decider, memories: &Sources) -> Result<Option<Limits>> {
    let run = decider.run.clone().with_memories(&memories.with_stand_ins(&decider.run.plan));
    let mut run_state = decider.file.run_state_as(run);
    block_on(run_state.settle_all(&Unhurried, &mut drop));
    run_state.forgive(arguments.ask().calls_to_repeat(&run_state));
    let committed = run_state.committed();
    let expected = block_on(forecast(run_state, &Unhurried));

    let estimate = describe(expected, committed);
    if arguments.dry_run {
        terminal::print(&[Block::Text(estimate)])?;
        return Ok(None);
    }
    terminal::remark(&estimate);
    let permission = arguments.max_calls.map_or(Permission::Unasked, Permission::MostCalls);
    if decider.run.method.is_local() && permission == Permission::Unasked {
        return Ok(Some(Limits::default()));
    }
    let agreed = || Permission::ToEstimate.limits(committed, expected).filter(|_| terminal::confirm("Send them?"));
    match permission.limits(committed, expected).or_else(agreed) {
        Some(limits) => Ok(Some(limits)),
        None => bail!(
            "nothing was sent. More than {} calls need --max-calls N, or a yes at a terminal",
            grouped(MOST_UNASKED_CALLS)
        ),
    }
}

fn describe(expected: Spending, committed: Spending) -> String {
    let what = if committed.calls == 0 { "The whole run" } else { "The rest of the run" };
    let spending = spending_in_words(expected, &Limits::default());
    format!("{what} takes an estimated {spending}, at {TOKENS_PER_REPLY} tokens a reply.")
}
