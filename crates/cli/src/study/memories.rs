//! The user's memories, from files and from commands.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use hidden_profile_core::{engine::policy::Policy, llm::memories::Memories, study::plan::Plan, text::Choice};

use super::{
    memory_source::{Home, Source},
    spare::Spare,
};
use crate::files;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own memories")]
#[group(id = "own")]
pub struct Arguments {
    /// A file of {"id", "memory"} lines, made from what `cases` wrote
    #[arg(long, value_name = "NAME=FILE", value_parser = named)]
    memories: Vec<Named>,
    /// A command that reads cases and writes memories. With --memories of the same NAME, it only fills that file's gaps
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named)]
    memory_command: Vec<Named>,
    /// Stop a command that writes no memory for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    memory_timeout: u32,
}

type Named = (Policy, String);

fn named(text: &str) -> Result<Named, String> {
    let (name, value) =
        text.split_once('=').filter(|(_, value)| !value.trim().is_empty()).ok_or("it needs a name, “=” and a value")?;
    Ok((Policy::own(name)?, value.to_owned()))
}

fn find(all: &[Named], wanted: Policy) -> Option<&str> {
    all.iter().find(|(policy, _)| *policy == wanted).map(|(_, value)| value.as_str())
}

impl Arguments {
    pub fn policies(&self) -> Result<Vec<Policy>> {
        let mut policies = Vec::new();
        for all in [&self.memories, &self.memory_command] {
            for (position, &(policy, _)) in all.iter().enumerate() {
                ensure!(find(&all[..position], policy).is_none(), "the name “{}” is given twice", policy.id());
                policies.extend((!policies.contains(&policy)).then_some(policy));
            }
        }
        Ok(policies)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.memories.iter().map(|(_, path)| Path::new(path))
    }

    /// Every file is read before any command starts, since a command may cost money.
    pub fn gather(&self, plan: &Plan, run: Option<&Path>) -> Result<(Memories, Vec<Spare>)> {
        let read = |policy: Policy| {
            let source = self.source(policy, run)?;
            Ok((source.read(plan)?, source))
        };
        let (mut memories, mut spares) = (Memories::new(), Vec::new());
        for (arrival, source) in plan.design.own_policies().map(read).collect::<Result<Vec<_>>>()? {
            let name = source.name;
            let set = source.complete(arrival, plan, &mut spares).with_context(|| format!("the memory “{name}”"))?;
            memories.insert(name.to_owned(), Arc::new(set));
        }
        Ok((memories, spares))
    }

    fn source(&self, policy: Policy, run: Option<&Path>) -> Result<Source<'_>> {
        let (name, chosen, command) = (policy.id(), find(&self.memories, policy), find(&self.memory_command, policy));
        ensure!(chosen.or(command).is_some(), "the link names your memory “{name}”. Add --memories {name}=FILE");
        let (home, path) = match (chosen, run) {
            (Some(path), _) => (Home::Chosen, path.into()),
            (None, Some(run)) => (Home::BesideRun, PathBuf::from(format!("{}.{name}.memories", run.display()))),
            (None, None) => (Home::Temporary, files::spare("memories")),
        };
        Ok(Source { name, home, path, command, patience: Duration::from_secs(self.memory_timeout.into()) })
    }
}
