//! The `hidden-profile` program: the playground's work with no browser.

mod cases;
mod design;
mod files;
mod http;
mod interrupt;
#[cfg(feature = "local-model")]
mod local_model;
mod log_choices;
mod progress;
mod remember;
mod server;
mod studies;
mod templates;
mod terminal;
mod transcripts;

use std::{io, process::ExitCode};

use app::shared::text;
use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(
    name = "hidden-profile",
    version,
    about = "Test whether your agents decide rightly, whoever holds the key facts."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write the design's discussions or briefings as JSON lines, for your own code to read
    Cases(cases::CaseArguments),
    /// Run a study of your own pipeline or memory, or of the built-in policies
    Study(Box<studies::StudyArguments>),
    /// Make a memory of each discussion on standard input, keeping the balance of its evidence
    Remember(remember::RememberArguments),
    /// Check which of a template's facts a real discussion states
    Transcript(transcripts::TranscriptArguments),
    /// Prepare or run the small language model
    #[cfg(feature = "local-model")]
    #[command(subcommand)]
    Model(local_model::Command),
}

/// For bad input, and for work that could not be finished.
const TROUBLE: u8 = 2;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        // A reader such as `head` has had all that it wants.
        if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            terminal::remark(&format!("hidden-profile: {error:#}"));
        }
        ExitCode::from(TROUBLE)
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let command = Arguments::parse().command;
    text::extend(include_str!("messages.txt"));
    interrupt::listen(TROUBLE)?;
    match command {
        Command::Cases(cases) => cases.run()?,
        Command::Remember(remember) => remember.run()?,
        Command::Study(study) => return study.run(),
        Command::Transcript(transcript) => transcript.run()?,
        #[cfg(feature = "local-model")]
        Command::Model(command) => command.run()?,
    }
    Ok(ExitCode::SUCCESS)
}
