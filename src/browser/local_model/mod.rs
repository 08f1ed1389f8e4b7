//! The small model in a browser: its files in a cache, and its engine in a worker.

mod files;
mod worker;

use std::rc::Rc;

use app::local_model::{
    Engine, ModelFiles, ModelStatus, Trouble,
    model_manifest::{self, Manifest, ModelFile},
};
use futures::{FutureExt, future::LocalBoxFuture};

use super::{clock, fetch};
use worker::ModelWorker;

/// Holds what to call when the status changes.
pub struct BrowserModelFiles(pub Box<dyn Fn(&ModelStatus)>);

impl ModelFiles for BrowserModelFiles {
    fn manifest(&self) -> LocalBoxFuture<'_, Result<String, Trouble>> {
        fetch::own_file(model_manifest::PATH).map(|text| text.ok_or(Trouble::Unreachable)).boxed_local()
    }

    fn stored(&self) -> LocalBoxFuture<'_, Result<Vec<String>, Trouble>> {
        files::list().boxed_local()
    }

    fn download<'a>(
        &'a self,
        part: &'a ModelFile,
        progress: &'a dyn Fn(u64),
    ) -> LocalBoxFuture<'a, Result<(), Trouble>> {
        files::download(part, progress).boxed_local()
    }

    fn discard<'a>(&'a self, file: &'a str) -> LocalBoxFuture<'a, Result<(), Trouble>> {
        files::delete(file).boxed_local()
    }

    fn launch<'a>(&'a self, manifest: &'a Manifest) -> LocalBoxFuture<'a, Result<Rc<dyn Engine>, Trouble>> {
        Box::pin(async move {
            let engine = ModelWorker::start(files::read(&manifest.engine).await?, manifest.bytes()).await?;
            for part in &manifest.parts {
                engine.add(files::read(part).await?).await?;
            }
            engine.finish().await?;
            Ok(Rc::new(engine) as Rc<dyn Engine>)
        })
    }

    fn now(&self) -> f64 {
        clock::now()
    }

    fn changed(&self, status: &ModelStatus) {
        self.0(status);
    }
}
