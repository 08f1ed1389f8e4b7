//! Downloads, starts and removes the small model. Its weights are downloaded only when the user asks.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use engine::tokens;
use futures::{
    future::{AbortHandle, Abortable, LocalBoxFuture},
    lock::Mutex,
};
use llm::{
    Method,
    scoring::{LetterScores, Scorer, Unscored},
};

use super::{
    model_manifest::{self, Manifest, ModelFile},
    status::{ModelPhase, ModelStatus, Trouble},
};

/// What the model needs of the page.
pub trait ModelFiles {
    /// The manifest's text.
    fn manifest(&self) -> LocalBoxFuture<'_, Result<String, Trouble>>;

    /// The names of the stored files.
    fn stored(&self) -> LocalBoxFuture<'_, Result<Vec<String>, Trouble>>;

    /// Stores the part if its hash is right. `progress` is given the bytes so far.
    fn download<'a>(
        &'a self,
        part: &'a ModelFile,
        progress: &'a dyn Fn(u64),
    ) -> LocalBoxFuture<'a, Result<(), Trouble>>;

    fn discard<'a>(&'a self, file: &'a str) -> LocalBoxFuture<'a, Result<(), Trouble>>;

    /// Loads the stored files, checking each against its hash.
    fn launch<'a>(&'a self, manifest: &'a Manifest) -> LocalBoxFuture<'a, Result<Rc<dyn Engine>, Trouble>>;

    /// In milliseconds.
    fn now(&self) -> f64;

    fn changed(&self, status: &ModelStatus);
}

/// The model in memory, which dropping it frees.
pub trait Engine {
    /// The outer error is the engine's end, and the inner one is about this prompt.
    fn score<'a>(
        &'a self,
        prompt: &'a str,
        options: usize,
    ) -> LocalBoxFuture<'a, Result<Result<LetterScores, Unscored>, Trouble>>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    Download,
    /// Only what is stored may be used, though new code for it may be fetched.
    StoredOnly,
}

pub struct LocalModel {
    model_files: Box<dyn ModelFiles>,
    status: RefCell<ModelStatus>,
    engine: RefCell<Option<Rc<dyn Engine>>>,
    /// One change to the files at a time.
    changing: Mutex<()>,
    /// One prompt at a time, so that its time is its own.
    scoring: Mutex<()>,
    starts: RefCell<Vec<AbortHandle>>,
    effort: Cell<Effort>,
}

/// The time spent scoring so far, and the estimated tokens read in it.
#[derive(Clone, Copy, Default)]
struct Effort {
    milliseconds: f64,
    tokens: f64,
}

impl LocalModel {
    pub fn new(model_files: Box<dyn ModelFiles>) -> Self {
        Self {
            model_files,
            status: RefCell::default(),
            engine: RefCell::default(),
            changing: Mutex::default(),
            scoring: Mutex::default(),
            starts: RefCell::default(),
            effort: Cell::default(),
        }
    }

    pub fn status(&self) -> ModelStatus {
        self.status.borrow().clone()
    }

    /// Finds out what the site offers and what is stored, which another tab may have changed.
    pub async fn look(&self) {
        let Some(_changing) = self.changing.try_lock() else { return };
        let trouble = self.take_stock().await.err();
        self.rest(trouble.or(self.status().trouble));
    }

    /// Returns once the model is ready. A start that was cancelled keeps the parts that it has.
    pub async fn start(&self, consent: Consent) -> Result<(), Trouble> {
        let (handle, registration) = AbortHandle::new_pair();
        // Those that wait their turn are cancelled too.
        self.starts.borrow_mut().push(handle);
        let _changing = self.changing.lock().await;
        let end = Abortable::new(self.fetch_and_launch(consent), registration).await;
        _ = self.take_stock().await;
        let end = end.unwrap_or(Err(Trouble::NotDownloaded));
        self.rest(end.clone().err().filter(|trouble| *trouble != Trouble::NotDownloaded));
        end
    }

    /// Starts it for a run, which must not go on with other weights than it began with.
    pub async fn start_for(&self, method: &Method) -> Result<(), Trouble> {
        self.look().await;
        match self.status().manifest {
            Some(manifest) if Some(&manifest.weights) != method.weights.as_ref() => {
                Err(Trouble::OtherWeights(method.model.clone()))
            }
            _ => self.start(Consent::StoredOnly).await,
        }
    }

    pub fn cancel(&self) {
        for start in self.starts.take() {
            start.abort();
        }
    }

    /// Frees its memory and its storage.
    pub async fn remove(&self) {
        self.cancel();
        let _changing = self.changing.lock().await;
        self.engine.take();
        let removed = self.discard_all_but(&[]).await;
        _ = self.take_stock().await;
        self.rest(removed.err());
    }

    /// This machine's speed, once it has scored something. The tokens are the estimator's.
    pub fn seconds_per_token(&self) -> Option<f64> {
        let Effort { milliseconds, tokens } = self.effort.get();
        (tokens > 0.0).then(|| milliseconds / 1000.0 / tokens)
    }

    async fn fetch_and_launch(&self, consent: Consent) -> Result<(), Trouble> {
        if self.engine.borrow().is_some() {
            return Ok(());
        }
        let stored = self.take_stock().await?;
        let ModelStatus { manifest, is_whole, mut arrived, .. } = self.status();
        let manifest = manifest.ok_or(Trouble::NotInBuild)?;
        if !is_whole {
            if consent != Consent::Download {
                return Err(Trouble::NotDownloaded);
            }
            // Another model's parts may hold the room that this one needs.
            self.discard_all_but(&manifest.files().map(|part| &part.file).collect::<Vec<_>>()).await?;
        }
        for part in manifest.files().filter(|part| !stored.contains(&part.file)) {
            let progress = |bytes: u64| {
                self.change(|status| {
                    status.phase = ModelPhase::Downloading;
                    status.trouble = None;
                    status.arrived = arrived + bytes.min(part.bytes.into());
                });
            };
            progress(0);
            self.model_files.download(part, &progress).await?;
            arrived += u64::from(part.bytes);
        }
        self.change(|status| {
            status.phase = ModelPhase::Starting;
            status.arrived = arrived;
            status.trouble = None;
        });
        let launched = self.model_files.launch(&manifest).await;
        if let Err(Trouble::StoredDamaged(file)) = &launched {
            self.model_files.discard(file).await?;
        }
        self.engine.replace(Some(launched?));
        Ok(())
    }

    /// Gives the stored files' names.
    async fn take_stock(&self) -> Result<Vec<String>, Trouble> {
        // A release has one manifest, and the worker's script belongs to it.
        if self.status.borrow().manifest.is_none() {
            let manifest = model_manifest::read(&self.model_files.manifest().await?);
            self.status.borrow_mut().manifest = manifest;
        }
        let stored = self.model_files.stored().await?;
        let mut status = self.status.borrow_mut();
        let is_stored = |part: &&ModelFile| stored.contains(&part.file);
        let files = status.manifest.iter().flat_map(Manifest::files);
        status.arrived = files.filter(is_stored).map(|part| u64::from(part.bytes)).sum();
        status.is_whole = status.manifest.as_ref().is_some_and(|own| own.parts.iter().all(|part| is_stored(&part)));
        status.has_files = !stored.is_empty();
        Ok(stored)
    }

    async fn discard_all_but(&self, kept: &[&String]) -> Result<(), Trouble> {
        for file in self.model_files.stored().await?.iter().filter(|file| !kept.contains(file)) {
            self.model_files.discard(file).await?;
        }
        Ok(())
    }

    fn rest(&self, trouble: Option<Trouble>) {
        let phase = if self.engine.borrow().is_some() { ModelPhase::Ready } else { ModelPhase::Idle };
        self.change(|status| {
            status.phase = phase;
            status.trouble = trouble;
        });
    }

    fn change(&self, change: impl FnOnce(&mut ModelStatus)) {
        change(&mut self.status.borrow_mut());
        self.model_files.changed(&self.status());
    }
}

impl Scorer for LocalModel {
    fn score<'a>(&'a self, prompt: &'a str, options: usize) -> LocalBoxFuture<'a, Result<LetterScores, Unscored>> {
        Box::pin(async move {
            let _scoring = self.scoring.lock().await;
            let engine = self.engine.borrow().clone().ok_or(Unscored::Stopped)?;
            let began = self.model_files.now();
            let scores = engine.score(prompt, options).await.map_err(|trouble| {
                self.engine.take();
                self.rest(Some(trouble));
                Unscored::Stopped
            })??;
            let mut effort = self.effort.get();
            effort.milliseconds += self.model_files.now() - began;
            effort.tokens += f64::from(tokens::estimate(prompt));
            self.effort.set(effort);
            Ok(scores)
        })
    }
}
