//! The commands for the small language model.

mod fetch;
mod folder;
mod record;

pub use fetch::Size;

use std::{
    io::{self, BufRead},
    path::PathBuf,
    rc::Rc,
    sync::Arc,
    time::Instant,
};

use anyhow::{Context, Result, bail};
use app::runs::{Run, obstacle, setup::local_run};
use clap::Subcommand;
use llm::{
    Client, Endpoint, Method,
    scoring::{Scorer, prompt::options_in},
};
use serde_json::json;
use study::Plan;
use t5::QUANTISATION;

use crate::{files, http::Http};
use folder::ModelFolder;

#[derive(Subcommand)]
pub enum Command {
    /// Download the official files into the cache, and print their folder
    Fetch { size: Size },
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
            Self::Fetch { size } => fetch::fetch(size).map(|folder| println!("{}", folder.display())),
            Self::Pack { source, engine, folder } => folder::write(&source, &folder::read(&engine)?, &folder),
            Self::Score { folder } => score(&folder::open(&folder)?),
            Self::Record { folder, public } => record::record(&folder::open(&folder)?, &public),
        }
    }
}

/// A run of this plan by the small model, and the model to score it.
pub fn prepare_run(plan: &Arc<Plan>, size: Size) -> Result<(Run, Rc<dyn Scorer>)> {
    if let Some(obstacle) = obstacle(plan) {
        bail!(obstacle);
    }
    let model = cached(size)?;
    let run = local_run(plan.clone(), &model.manifest, files::stamp());
    Ok((run, model.into_scorer()))
}

/// The small model, as a client.
pub fn client(size: Size) -> Result<(Method, Client)> {
    let model = cached(size)?;
    let method = Method::local(&model.manifest.name, &model.manifest.weights);
    let client = Client::new(Endpoint::default(), None, Box::new(Http::to(""))).scoring_with(model.into_scorer());
    Ok((method, client))
}

/// The model from the user's cache. It is fetched and quantised if it is not there whole.
fn cached(size: Size) -> Result<ModelFolder> {
    let packed = size.folder()?.join(QUANTISATION);
    folder::open(&packed).or_else(|_| {
        // Only a page needs the engine.
        folder::write(&fetch::fetch(size)?, &[], &packed)?;
        folder::open(&packed)
    })
}

fn score(model: &ModelFolder) -> Result<()> {
    for line in io::stdin().lock().lines() {
        let prompt: String = serde_json::from_str(&line?).context("a line is not a JSON string")?;
        let options = options_in(&prompt).context("a prompt does not end in its options")?;
        let began = Instant::now();
        let scores = model.t5.score(&prompt, options)?;
        println!("{}", json!({ "scores": scores, "seconds": began.elapsed().as_secs_f64() }));
    }
    Ok(())
}
