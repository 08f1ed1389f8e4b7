//! The user's pipelines and memories, from files and from commands.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use app::{memories::own_code::OwnCode, shared::text::Sentence};
use engine::{Choice, Policy};
use llm::Memories;
use study::Plan;

use super::{
    memory_command::CALLER,
    memory_source::{Home, MemorySource, files_named_in},
    run_file::OpenFile,
    wording::Words,
};
use crate::files;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own code")]
#[group(id = "own")]
pub struct MemoryArguments {
    /// A file of {"id", "answer"} lines, made from what `cases --briefings` wrote
    #[arg(long, value_name = "NAME=FILE", value_parser = |text: &str| named(OwnCode::Pipeline, text))]
    pipeline: Vec<Named>,
    /// A command that reads briefings and writes answers. With --pipeline of the same NAME, it only fills that file's gaps
    #[arg(long, value_name = "NAME=COMMAND", value_parser = |text: &str| named(OwnCode::Pipeline, text))]
    pipeline_command: Vec<Named>,
    /// Stop a pipeline that writes no answer for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    pipeline_timeout: u32,
    /// A file of {"id", "memory"} lines, made from what `cases` wrote
    #[arg(long, value_name = "NAME=FILE", value_parser = |text: &str| named(OwnCode::Memory, text))]
    memories: Vec<Named>,
    /// A command that reads cases and writes memories. With --memories of the same NAME, it only fills that file's gaps
    #[arg(long, value_name = "NAME=COMMAND", value_parser = |text: &str| named(OwnCode::Memory, text))]
    memory_command: Vec<Named>,
    /// Stop a command that writes no memory for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    memory_timeout: u32,
}

/// A flag's `NAME=VALUE`.
#[derive(Clone)]
struct Named {
    policy: Policy,
    value: String,
}

fn named(code: OwnCode, text: &str) -> Result<Named, String> {
    let (name, value) =
        text.split_once('=').filter(|(_, value)| !value.trim().is_empty()).ok_or("it needs a name, “=” and a value")?;
    let policy = code.named(name).map_err(|problem| problem.sentence())?;
    Ok(Named { policy, value: value.to_owned() })
}

fn find(all: &[Named], wanted: Policy) -> Option<&str> {
    all.iter().find(|named| named.policy == wanted).map(|named| named.value.as_str())
}

impl MemoryArguments {
    pub fn policies(&self) -> Result<Vec<Policy>> {
        let mut policies: Vec<Policy> = Vec::new();
        for all in [self.files(), self.commands()] {
            for (position, &Named { policy, .. }) in all.iter().enumerate() {
                let is_twin = |other: &Policy| other.id() == policy.id() && *other != policy;
                let is_taken = find(&all[..position], policy).is_some() || policies.iter().any(is_twin);
                ensure!(!is_taken, "the name “{}” is given twice", policy.id());
                if !policies.contains(&policy) {
                    policies.push(policy);
                }
            }
        }
        let callers = self.commands().into_iter().filter(|command| command.value == CALLER);
        ensure!(callers.count() <= 1, "only one command can be “{CALLER}”");
        policies.sort_by_key(|policy| policy.is_pipeline());
        Ok(policies)
    }

    /// The files of results, and any file that a command names, such as its script.
    pub fn paths(&self) -> Vec<PathBuf> {
        let commands = self.commands();
        let scripts = commands.iter().flat_map(|command| files_named_in(&command.value));
        self.files().into_iter().map(|file| file.value.into()).chain(scripts).collect()
    }

    fn files(&self) -> Vec<Named> {
        [&self.memories[..], &self.pipeline].concat()
    }

    fn commands(&self) -> Vec<Named> {
        [&self.memory_command[..], &self.pipeline_command].concat()
    }

    /// Every file is read before any command starts, since a command may cost money.
    pub fn read(&self, plan: &Plan, run: Option<&OpenFile>) -> Result<Sources<'_>> {
        let read = |policy: Policy| {
            let mut source = self.source(policy, plan, run)?;
            source.read(run.and_then(|file| file.earlier.as_ref()).map(|earlier| &earlier.run))?;
            Ok(source)
        };
        Ok(Sources(plan.design.own_policies().map(read).collect::<Result<_>>()?))
    }

    fn source(&self, policy: Policy, plan: &Plan, run: Option<&OpenFile>) -> Result<MemorySource<'_>> {
        let name = policy.id();
        let code = OwnCode::of(policy);
        let Words { file_flag, many, .. } = Words::of(code);
        let (files, commands, seconds) = match code {
            OwnCode::Pipeline => (&self.pipeline, &self.pipeline_command, self.pipeline_timeout),
            OwnCode::Memory => (&self.memories, &self.memory_command, self.memory_timeout),
        };
        let chosen = find(files, policy);
        let command = find(commands, policy);
        ensure!(
            chosen.or(command).is_some(),
            "the link names your {} “{name}”. Add {file_flag} {name}=FILE",
            code.id()
        );
        let home = match (chosen, run) {
            (Some(path), _) => Home::Chosen(path.into()),
            (None, Some(run)) => Home::BesideRun(format!("{}.{name}.memories", run.path.display()).into()),
            (None, None) => {
                let file = format!("hidden-profile-{many}-{:016x}.jsonl", files::stamp().random);
                Home::Temporary(std::env::temp_dir().join(file))
            }
        };
        Ok(MemorySource::new(policy, home, command, Duration::from_secs(seconds.into()), plan))
    }
}

/// The memories that are there before any command runs.
pub struct Sources<'a>(Vec<MemorySource<'a>>);

impl Sources<'_> {
    /// Has each command make what is lacking.
    pub fn complete(self, plan: &Plan) -> Result<Memories> {
        let complete = |source: MemorySource| {
            let name = source.name.to_owned();
            let kind = source.code.id();
            let set = source.complete(plan).with_context(|| format!("the {kind} “{name}”"))?;
            Ok((name, Arc::new(set)))
        };
        self.0.into_iter().map(complete).collect()
    }

    /// For an estimate, before the commands have run.
    pub fn with_stand_ins(&self, plan: &Plan) -> Memories {
        self.0.iter().map(|source| (source.name.to_owned(), Arc::new(source.with_stand_ins(plan)))).collect()
    }

    pub fn commands(&self) -> BTreeMap<String, String> {
        self.0.iter().filter_map(|source| Some((source.name.to_owned(), source.command_hash()?))).collect()
    }

    /// The files that are needed only until the run's own has their memories.
    pub fn drafts(&self) -> Vec<PathBuf> {
        let draft =
            |source: &MemorySource| if let Home::BesideRun(path) = &source.home { Some(path.clone()) } else { None };
        self.0.iter().filter_map(draft).collect()
    }
}
