//! The model as a folder of parts with a manifest, the same that a site serves.

use std::{fs, path::Path, rc::Rc, sync::Arc};

use anyhow::{Context, Result, ensure};
use app::local_model::{
    megabytes,
    model_manifest::{self, Manifest, ModelFile},
};
use futures::{FutureExt, future::LocalBoxFuture};
use llm::scoring::{LetterScores, Scorer, Unscored};
use sha2::{Digest, Sha256};
use t5::{Error, FlanT5, Loader, QUANTISATION, pack};

use crate::progress;

const MANIFEST: &str = "manifest.json";

pub struct ModelFolder {
    pub manifest: Manifest,
    pub t5: FlanT5,
}

impl ModelFolder {
    pub fn score(&self, prompt: &str, options: usize) -> Result<LetterScores, Error> {
        let scores = self.t5.score(prompt, options)?;
        let probabilities = scores.probabilities.into_iter().map(f64::from).collect();
        Ok(LetterScores { probabilities, tokens: scores.tokens as u32, unread: scores.unread })
    }

    pub fn into_scorer(self) -> Rc<dyn Scorer> {
        Rc::new(OffThread(Arc::new(self)))
    }
}

/// Scores on another thread, so that progress and Ctrl+C are seen meanwhile.
struct OffThread(Arc<ModelFolder>);

impl Scorer for OffThread {
    fn score<'a>(&'a self, prompt: &'a str, options: usize) -> LocalBoxFuture<'a, Result<LetterScores, Unscored>> {
        let model = self.0.clone();
        let prompt = prompt.to_owned();
        let cause =
            |error| if let Error::TooLong(tokens) = error { Unscored::TooLong(tokens) } else { Unscored::Stopped };
        blocking::unblock(move || model.score(&prompt, options).map_err(cause)).boxed_local()
    }
}

pub fn open(folder: &Path) -> Result<ModelFolder> {
    let manifest = model_manifest::read(&String::from_utf8_lossy(&read(&folder.join(MANIFEST))?))
        .with_context(|| format!("{} has no model. Run scripts/add-model.", folder.display()))?;
    let mut loader = Loader::default();
    for part in &manifest.parts {
        let path = folder.join(&part.file);
        let bytes = read(&path)?;
        ensure!(sha256(&bytes) == part.sha256, "{} is damaged. Run scripts/add-model again.", path.display());
        loader.add(&bytes)?;
    }
    Ok(ModelFolder { manifest, t5: loader.finish()? })
}

pub fn write(source: &Path, engine: &[u8], folder: &Path) -> Result<()> {
    let name = source.file_name().context("the source folder has no name")?.to_string_lossy().into_owned();
    let [configuration, tokenizer, tensors] =
        ["config.json", "tokenizer.json", "model.safetensors"].map(|file| read(&source.join(file)));
    let tensors = tensors?;
    let bar = progress::bar("Quantising", 0);
    let parts = pack(&configuration?, &tokenizer?, &tensors, &|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    })?;
    fs::create_dir_all(folder)?;
    let put = |bytes: &[u8], extension: &str| -> Result<ModelFile> {
        let sha256 = sha256(bytes);
        let file = format!("{}.{extension}", &sha256[..16]);
        fs::write(folder.join(&file), bytes).with_context(|| format!("cannot write to {}", folder.display()))?;
        Ok(ModelFile { file, bytes: bytes.len().try_into()?, sha256 })
    };
    let manifest = Manifest {
        name,
        weights: format!("{}-{QUANTISATION}", &sha256(&tensors)[..12]),
        engine: put(engine, "wasm")?,
        parts: parts.iter().map(|part| put(&part.bytes, part.extension)).collect::<Result<_>>()?,
    };
    fs::write(folder.join(MANIFEST), model_manifest::write(&manifest))?;
    bar.finish_and_clear();
    eprintln!("{} is {} MB in {} files.", manifest.name, megabytes(manifest.bytes()), manifest.files().count());
    Ok(())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
