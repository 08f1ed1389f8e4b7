//! The user's memories, from files and from commands.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Error, Result, ensure};
use futures::executor::block_on;
use hidden_profile_core::{
    app::memories::Arrival,
    engine::{pace::Unhurried, policy::Policy},
    formats::memories::write_line,
    llm::memories::{Given, Memories, MemorySet},
    runner::own::cases::OwnCase,
    study::plan::Plan,
    text::Choice,
};

use super::{memory_command, spare::Spare};
use crate::{
    files::{self, LineFile},
    terminal,
};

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
    pub fn gather(&self, plan: &Plan) -> Result<(Memories, Vec<Spare>)> {
        let read = |policy: Policy| Ok((policy, self.read(policy, plan)?));
        let (mut memories, mut spares) = (Memories::new(), Vec::new());
        for (policy, arrival) in plan.design.own_policies().map(read).collect::<Result<Vec<_>>>()? {
            let set = self.complete(policy, arrival, plan, &mut spares);
            let set = set.with_context(|| format!("the memory “{}”", policy.id()))?;
            memories.insert(policy.id().to_owned(), Arc::new(set));
        }
        Ok((memories, spares))
    }

    fn read(&self, policy: Policy, plan: &Plan) -> Result<Arrival> {
        let (path, has_command) =
            (find(&self.memories, policy).map(Path::new), find(&self.memory_command, policy).is_some());
        ensure!(
            path.is_some() || has_command,
            "the link names your memory “{0}”. Add --memories {0}=FILE",
            policy.id()
        );
        let mut arrival = block_on(Arrival::expecting(plan, &Unhurried));
        if let Some(path) = path.filter(|path| !has_command || path.exists()) {
            block_on(arrival.read(&mut LineFile::open(path)?)).map_err(Error::msg)?;
        }
        Ok(arrival)
    }

    fn complete(
        &self,
        policy: Policy,
        mut arrival: Arrival,
        plan: &Plan,
        spares: &mut Vec<Spare>,
    ) -> Result<MemorySet> {
        if let Some(command) = find(&self.memory_command, policy).filter(|_| !arrival.missing().is_empty()) {
            self.ask(policy, command, &mut arrival, plan, spares)?;
        }
        for remark in arrival.remarks().map_err(Error::msg)? {
            terminal::remark(&format!("{}: {remark}", policy.id()));
        }
        Ok(arrival.set)
    }

    /// Each memory is on disk as soon as it arrives.
    fn ask(
        &self,
        policy: Policy,
        command: &str,
        arrival: &mut Arrival,
        plan: &Plan,
        spares: &mut Vec<Spare>,
    ) -> Result<()> {
        let (chosen, spare) = (find(&self.memories, policy).map(Path::new), files::spare("memories"));
        let (path, mut count) = (chosen.unwrap_or(&spare), 0);
        let mut file =
            File::options().create(true).append(true).open(path).with_context(|| files::cannot_write(path))?;
        // The user's own last line may lack its end.
        file.write_all(if arrival.set.is_empty() { b"" } else { b"\n" })?;
        let cases = OwnCase::all(plan).filter(|case| !arrival.set.contains_key(&case.id)).collect();
        let mut take = |id: String, given: Given| {
            let line = write_line(&id, &given);
            arrival.add(id, given).map_err(Error::msg)?;
            count += 1;
            file.write_all(line.as_bytes()).with_context(|| files::cannot_write(path))
        };
        let ended = memory_command::run(command, cases, Duration::from_secs(self.memory_timeout.into()), &mut take);
        let advice = format!(
            "The memories so far ({count}) are kept. To go on from them, run again with --memories {}={}",
            policy.id(),
            path.display()
        );
        match (chosen, count) {
            (None, 0) => _ = fs::remove_file(&spare),
            (None, _) => spares.push(Spare::new(spare, advice)),
            (Some(_), 1..) if ended.is_err() || !arrival.missing().is_empty() => terminal::remark(&advice),
            (Some(_), _) => {}
        }
        ended
    }
}
