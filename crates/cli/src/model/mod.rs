//! The commands for the small language model.

mod folder;
mod record;

use std::{
    io::{self, BufRead},
    path::PathBuf,
    time::Instant,
};

use anyhow::{Context, Result};
use clap::Subcommand;
use hidden_profile_core::llm::scoring::options_in;
use serde_json::json;

#[derive(Subcommand)]
pub enum Command {
    /// Quantise the official files into parts, with a manifest
    Pack {
        /// The folder with config.json, tokenizer.json and model.safetensors. Its name becomes the model's
        source: PathBuf,
        /// The wasm file that runs the model in a page
        engine: PathBuf,
        /// Where the parts go
        folder: PathBuf,
    },
    /// Score prompts, one JSON string a line, from standard input
    Score {
        /// What `pack` wrote
        folder: PathBuf,
    },
    /// Remake the recorded run and boards
    Record {
        /// What `pack` wrote
        folder: PathBuf,
        /// The project's public folder
        public: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Pack { source, engine, folder } => folder::write(&source, &engine, &folder),
            Self::Score { folder } => score(&folder::open(&folder)?),
            Self::Record { folder, public } => record::record(&folder::open(&folder)?, &public),
        }
    }
}

fn score(model: &folder::Model) -> Result<()> {
    for line in io::stdin().lock().lines() {
        let prompt: String = serde_json::from_str(&line?).context("a line is not a JSON string")?;
        let (options, began) = (options_in(&prompt).context("a prompt does not end in its options")?, Instant::now());
        let scores = model.reader.score(&prompt, options)?;
        println!("{}", json!({ "scores": scores, "seconds": began.elapsed().as_secs_f64() }));
    }
    Ok(())
}
