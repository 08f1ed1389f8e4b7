//! The `hidden-profile` program: the playground's work with no browser.

mod model;
mod progress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "hidden-profile", version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Prepare or run the small language model
    #[command(subcommand)]
    Model(model::Command),
}

/// For bad input, and for work that could not be finished.
const TROUBLE: u8 = 2;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("hidden-profile: {error:#}");
        ExitCode::from(TROUBLE)
    })
}

fn run() -> anyhow::Result<ExitCode> {
    match Arguments::parse().command {
        Command::Model(command) => command.run().map(|()| ExitCode::SUCCESS),
    }
}
