//! One of the user's memories or pipelines: its file, and the command that fills the file's gaps.

use std::{
    collections::HashSet,
    fs::{self, File},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Error, Result};
use app::{
    memories::{
        cases::OwnCase,
        memory_file::write_line,
        own_code::{CaseLine, OwnCode},
        saved::ArrivingLines,
    },
    runs::Run,
};
use engine::{Choice, Policy, Unhurried};
use futures::executor::block_on;
use llm::{Given, MemorySet, Spoken, shorten::cut_to_budget};
use study::Plan;
use xxhash_rust::xxh64::xxh64;

use super::{memory_command, wording::Words};
use crate::{
    files::{self, LineFile},
    terminal,
};

const SCRIPTS: [&str; 6] = ["py", "js", "mjs", "ts", "sh", "rb"];

/// The file that a command's memories go to as they arrive.
pub enum Home {
    Chosen(PathBuf),
    /// Until the run's own file has them.
    BesideRun(PathBuf),
    Temporary(PathBuf),
}

pub struct MemorySource<'a> {
    pub name: &'a str,
    pub code: OwnCode,
    pub home: Home,
    command: Option<&'a str>,
    patience: Duration,
    arrival: ArrivingLines,
    /// The length of the file's last line, if that stops short.
    cut_bytes: usize,
}

impl<'a> MemorySource<'a> {
    pub fn new(policy: Policy, home: Home, command: Option<&'a str>, patience: Duration, plan: &Plan) -> Self {
        let code = OwnCode::of(policy);
        let arrival = block_on(ArrivingLines::expecting(code, plan, &Unhurried));
        Self { name: policy.id(), code, home, command, patience, arrival, cut_bytes: 0 }
    }

    fn path(&self) -> &Path {
        let (Home::Chosen(path) | Home::BesideRun(path) | Home::Temporary(path)) = &self.home;
        path
    }

    /// A hash, since a command may hold a secret. It covers the scripts that the command names, which are what people edit.
    pub fn command_hash(&self) -> Option<String> {
        let command = self.command?;
        let is_script = |path: &PathBuf| SCRIPTS.iter().any(|kind| path.extension() == Some(kind.as_ref()));
        let scripts = files_named_in(command).filter(is_script).flat_map(fs::read).flatten();
        Some(format!("{:016x}", xxh64(&command.bytes().chain(scripts).collect::<Vec<u8>>(), 0)))
    }

    /// Takes the memories in its file, and those that the same command made for the `earlier` run.
    pub fn read(&mut self, earlier: Option<&Run>) -> Result<()> {
        if self.command.is_none() || self.path().exists() {
            self.read_file()?;
        }
        if matches!(self.home, Home::Chosen(_)) && self.command.is_some() && !self.arrival.set.is_empty() {
            terminal::remark(&format!(
                "Going on from the {} {} in {}, which are not made again. If your code has changed, delete that file.",
                self.arrival.set.len(),
                Words::of(self.code).many,
                self.path().display()
            ));
        }
        let Home::BesideRun(_) = self.home else { return Ok(()) };
        let is_same_command =
            |run: &&Run| run.commands.get(self.name).is_none_or(|hash| Some(hash) == self.command_hash().as_ref());
        if let Some(kept) = earlier.filter(is_same_command).and_then(|run| run.method.memories.get(self.name)) {
            self.arrival.set.extend(MemorySet::clone(kept));
        }
        if !self.arrival.set.is_empty() {
            terminal::remark(&format!(
                "Going on from the {} {} that “{}” made for this run. If its code has changed, give --run a new file.",
                self.arrival.set.len(),
                Words::of(self.code).many,
                self.name
            ));
        }
        Ok(())
    }

    /// A last line that stops short, as when the disk was full, is left out.
    fn read_file(&mut self) -> Result<()> {
        let mut file = LineFile::open(self.path())?;
        let stops_short = |(_, line): &mut (usize, String)| {
            serde_json::from_str::<serde_json::Value>(line).is_err_and(|error| error.is_eof())
        };
        if let Some((number, _)) = file.lines.pop_if(stops_short) {
            terminal::remark(&format!("{}, line {number}: It stops short, and is left out.", self.path().display()));
            let bytes = fs::read(self.path())?;
            let start = bytes.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            self.cut_bytes = bytes.len() - start;
        }
        block_on(self.arrival.read(&mut file)).map_err(Error::msg)
    }

    /// With something in place of each result that its command is yet to make.
    pub fn with_stand_ins(&self, plan: &Plan) -> MemorySet {
        let mut set = if self.command.is_some() { stand_ins(self.code, plan) } else { MemorySet::new() };
        set.extend(self.arrival.set.clone());
        set
    }

    pub fn complete(mut self, plan: &Plan) -> Result<MemorySet> {
        if let Some(command) = self.command.filter(|_| !self.arrival.missing().is_empty()) {
            let ended = self.ask(command, plan);
            self.say_where(ended.is_ok());
            ended?;
        }
        for remark in self.arrival.remarks().map_err(Error::msg)? {
            terminal::remark(&format!("{}: {remark}", self.name));
        }
        Ok(self.arrival.set)
    }

    /// The command may have paid for them, so they are never deleted.
    fn say_where(&self, has_ended_well: bool) {
        let path = self.path().display();
        let count = self.arrival.set.len();
        let is_whole = has_ended_well && self.arrival.missing().is_empty();
        let goes_without_saying = match self.home {
            Home::Chosen(_) => is_whole || count == 0,
            Home::BesideRun(_) => has_ended_well && count > 0,
            Home::Temporary(_) => false,
        };
        if goes_without_saying {
            return;
        }
        if count == 0 {
            _ = fs::remove_file(self.path());
        } else {
            let Words { many, file_flag, .. } = Words::of(self.code);
            terminal::remark(&format!(
                "The command's {count} {many} are kept. To use them again, add {file_flag} {}={path}",
                self.name
            ));
        }
    }

    /// Each memory is on disk as soon as it arrives.
    fn ask(&mut self, command: &str, plan: &Plan) -> Result<()> {
        let path = self.path().to_owned();
        let cannot_write = || files::cannot_write(&path);
        let file = File::options().create(true).append(true).open(&path).with_context(cannot_write)?;
        let length = file.metadata()?.len() - self.cut_bytes as u64;
        file.set_len(length).with_context(cannot_write)?;
        // The user's own last line may lack its end.
        files::append(&file, if length == 0 { "" } else { "\n" }).with_context(cannot_write)?;

        let cases: Vec<CaseLine> =
            self.code.lines(plan).filter(|case| !self.arrival.set.contains_key(&case.id)).collect();
        let mut awaited: HashSet<String> = cases.iter().map(|case| case.id.clone()).collect();
        let mut take = |id: String, given: Given| {
            let is_awaited = awaited.remove(&id);
            let line = write_line(&id, &given);
            // A line that is refused stays out of the file, which could otherwise not be read again.
            self.arrival.add(id, given).map_err(Error::msg)?;
            if is_awaited {
                files::append(&file, &line).with_context(cannot_write)?;
            }
            Ok(is_awaited)
        };
        memory_command::run(self.code, command, cases, self.patience, &mut take)
    }
}

pub fn files_named_in(command: &str) -> impl Iterator<Item = PathBuf> {
    command.split([' ', '\'', '"']).map(PathBuf::from).filter(|path| path.is_file())
}

/// Texts of about the right length, each different, so that an estimate counts a call for every one.
fn stand_ins(code: OwnCode, plan: &Plan) -> MemorySet {
    let memory = |case: OwnCase| {
        let said: Vec<&str> = case.messages.iter().map(|message| message.text.as_str()).collect();
        let memory = cut_to_budget(&[&case.id, "\n", &said.join("\n")].concat(), case.budget_tokens);
        (case.id, Given { memory: Some(memory), ..Given::default() })
    };
    let pipeline = |CaseLine { id, text, .. }: CaseLine| {
        let messages = Some(vec![Spoken { content: text.clone(), name: String::new() }]);
        (id, Given { memory: Some(text + "."), answer: Some(String::new()), messages, ..Given::default() })
    };
    match code {
        OwnCode::Memory => OwnCase::all(plan).map(memory).collect(),
        OwnCode::Pipeline => code.lines(plan).map(pipeline).collect(),
    }
}
