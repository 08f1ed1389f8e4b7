//! A site that serves a small model, and a browser's storage for it. Both can fail.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

use app::local_model::{
    Engine, LocalModel, ModelFiles, ModelStatus, Trouble,
    model_manifest::{self, Manifest, ModelFile},
};
use futures::{FutureExt, channel::oneshot, future::LocalBoxFuture};
use llm::scoring::{LetterScores, Unscored};
use xxhash_rust::xxh64::xxh64;

pub(crate) const MILLISECONDS_A_PROMPT: f64 = 2000.0;

pub(crate) fn manifest(engine: &str, weights: &str) -> Manifest {
    let part = |file: String| ModelFile { file, bytes: 100, sha256: String::new() };
    let parts = (1..=3).map(|number| part(format!("{weights}{number}.gguf"))).collect();
    Manifest { name: "tiny".into(), weights: weights.into(), engine: part(format!("{engine}.wasm")), parts }
}

#[derive(Default)]
pub(crate) struct Site {
    pub manifest: RefCell<Option<Manifest>>,
    /// Each stored file, and whether it is intact.
    pub files: RefCell<BTreeMap<String, bool>>,
    pub fetched: RefCell<Vec<String>>,
    pub prompts: RefCell<Vec<String>>,
    /// What the next downloads, launches and prompts come to, in turn.
    pub faults: RefCell<VecDeque<Option<Trouble>>>,
    /// While set, each of those waits to be released.
    pub is_slow: Cell<bool>,
    pub longest_prompt: Cell<Option<usize>>,
    waiting: RefCell<VecDeque<oneshot::Sender<()>>>,
    time: Cell<f64>,
}

impl Site {
    pub(crate) fn serve(&self, engine: &str, weights: &str) {
        self.manifest.replace(Some(manifest(engine, weights)));
    }

    pub(crate) fn open(self: &Rc<Self>) -> Rc<LocalModel> {
        Rc::new(LocalModel::new(Box::new(Visit(self.clone()))))
    }

    pub(crate) fn release(&self) -> bool {
        self.waiting.borrow_mut().pop_front().map(|waiting| waiting.send(())).is_some()
    }

    async fn step(&self) -> Result<(), Trouble> {
        if self.is_slow.get() {
            let (release, released) = oneshot::channel();
            self.waiting.borrow_mut().push_back(release);
            _ = released.await;
        }
        self.faults.borrow_mut().pop_front().flatten().map_or(Ok(()), Err)
    }
}

struct Visit(Rc<Site>);

impl ModelFiles for Visit {
    fn manifest(&self) -> LocalBoxFuture<'_, Result<String, Trouble>> {
        async { Ok(self.0.manifest.borrow().as_ref().map_or("{}".into(), model_manifest::write)) }.boxed_local()
    }

    fn stored(&self) -> LocalBoxFuture<'_, Result<Vec<String>, Trouble>> {
        async { Ok(self.0.files.borrow().keys().cloned().collect()) }.boxed_local()
    }

    fn download<'a>(
        &'a self,
        part: &'a ModelFile,
        progress: &'a dyn Fn(u64),
    ) -> LocalBoxFuture<'a, Result<(), Trouble>> {
        Box::pin(async move {
            self.0.fetched.borrow_mut().push(part.file.clone());
            progress(40);
            self.0.step().await?;
            self.0.files.borrow_mut().insert(part.file.clone(), true);
            Ok(())
        })
    }

    fn discard<'a>(&'a self, file: &'a str) -> LocalBoxFuture<'a, Result<(), Trouble>> {
        self.0.files.borrow_mut().remove(file);
        async { Ok(()) }.boxed_local()
    }

    fn launch<'a>(&'a self, manifest: &'a Manifest) -> LocalBoxFuture<'a, Result<Rc<dyn Engine>, Trouble>> {
        Box::pin(async move {
            self.0.step().await?;
            match manifest.files().find(|part| self.0.files.borrow().get(&part.file) != Some(&true)) {
                Some(part) => Err(Trouble::StoredDamaged(part.file.clone())),
                None => Ok(Rc::new(Visit(self.0.clone())) as Rc<dyn Engine>),
            }
        })
    }

    fn now(&self) -> f64 {
        self.0.time.get()
    }

    fn changed(&self, _: &ModelStatus) {}
}

/// Gives one letter, chosen by the prompt's hash, 0.7. It cannot read a tilde.
impl Engine for Visit {
    fn score<'a>(
        &'a self,
        prompt: &'a str,
        options: usize,
    ) -> LocalBoxFuture<'a, Result<Result<LetterScores, Unscored>, Trouble>> {
        Box::pin(async move {
            self.0.prompts.borrow_mut().push(prompt.into());
            self.0.step().await?;
            self.0.time.set(self.0.time.get() + MILLISECONDS_A_PROMPT);
            if self.0.longest_prompt.get().is_some_and(|longest| prompt.len() > longest) {
                return Ok(Err(Unscored::TooLong(prompt.len())));
            }
            let mut probabilities = vec![0.3 / (options - 1) as f64; options];
            probabilities[xxh64(prompt.as_bytes(), 0) as usize % options] = 0.7;
            Ok(Ok(LetterScores {
                probabilities,
                tokens: 200,
                unread: prompt.matches('~').take(1).map(Into::into).collect(),
            }))
        })
    }
}
