//! One of the user's memories: its file, and the command that fills the file's gaps.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Error, Result};
use futures::executor::block_on;
use hidden_profile_core::{
    app::memories::Arrival,
    engine::pace::Unhurried,
    formats::memories::write_line,
    llm::memories::{Given, MemorySet},
    runner::own::cases::OwnCase,
    study::plan::Plan,
};

use super::{memory_command, spare::Spare};
use crate::{
    files::{self, LineFile},
    terminal,
};

/// Only a file that the user chose outlasts a finished study.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Chosen,
    /// The same command finds it again, so a resumed run asks about the same memories.
    BesideRun,
    Temporary,
}

pub struct Source<'a> {
    pub name: &'a str,
    pub home: Home,
    pub path: PathBuf,
    pub command: Option<&'a str>,
    pub patience: Duration,
}

impl Source<'_> {
    pub fn read(&self, plan: &Plan) -> Result<Arrival> {
        let mut arrival = block_on(Arrival::expecting(plan, &Unhurried));
        if self.command.is_none() || self.path.exists() {
            block_on(arrival.read(&mut LineFile::open(&self.path)?)).map_err(Error::msg)?;
        }
        if self.home == Home::BesideRun && !arrival.set.is_empty() {
            let path = self.path.display();
            terminal::remark(&format!(
                "Going on from the memories in {path}. If your code has changed, delete that file."
            ));
        }
        Ok(arrival)
    }

    pub fn complete(&self, mut arrival: Arrival, plan: &Plan, spares: &mut Vec<Spare>) -> Result<MemorySet> {
        let command = self.command.filter(|_| !arrival.missing().is_empty());
        let ended = command.map_or(Ok(()), |command| self.ask(command, &mut arrival, plan));
        let is_cut_short = command.is_some() && (ended.is_err() || !arrival.missing().is_empty());
        match (self.home, arrival.set.len()) {
            (Home::Chosen, count @ 1..) if is_cut_short => terminal::remark(&self.advice(count)),
            (Home::Chosen, _) => {}
            (_, 0) => _ = fs::remove_file(&self.path),
            (_, count) => spares.push(Spare::new(self.path.clone(), self.advice(count))),
        }
        ended?;
        for remark in arrival.remarks().map_err(Error::msg)? {
            terminal::remark(&format!("{}: {remark}", self.name));
        }
        Ok(arrival.set)
    }

    fn advice(&self, count: usize) -> String {
        let (name, path) = (self.name, self.path.display());
        match self.home {
            Home::BesideRun => format!("The memories so far ({count}) are kept for this run, in {path}"),
            _ => {
                format!("The memories so far ({count}) are kept. To go on, the command needs --memories {name}={path}")
            }
        }
    }

    /// Each memory is on disk as soon as it arrives.
    fn ask(&self, command: &str, arrival: &mut Arrival, plan: &Plan) -> Result<()> {
        let cannot_write = || files::cannot_write(&self.path);
        let mut file = File::options().create(true).append(true).open(&self.path).with_context(cannot_write)?;
        // The user's own last line may lack its end.
        file.write_all(if arrival.set.is_empty() { b"" } else { b"\n" })?;
        let cases = OwnCase::all(plan).filter(|case| !arrival.set.contains_key(&case.id)).collect();
        let mut take = |id: String, given: Given| {
            let line = write_line(&id, &given);
            arrival.add(id, given).map_err(Error::msg)?;
            file.write_all(line.as_bytes()).with_context(cannot_write)
        };
        memory_command::run(command, cases, self.patience, &mut take)
    }
}
