//! The small model in a browser: its files in a cache, and its engine in a worker.

mod files;
mod worker;

use std::rc::Rc;

use futures::{FutureExt, future::LocalBoxFuture};
use hidden_profile_core::{
    app::local::{
        Depot, Engine,
        status::{Status, Trouble},
    },
    formats::model_manifest::{self, Manifest, Part},
};

use super::{clock, fetch};

/// Holds what to call when the status changes.
pub struct BrowserDepot(pub Box<dyn Fn(&Status)>);

impl Depot for BrowserDepot {
    fn manifest(&self) -> LocalBoxFuture<'_, Result<String, Trouble>> {
        fetch::own_file(model_manifest::PATH).map(|text| text.ok_or(Trouble::Unreachable)).boxed_local()
    }

    fn stored(&self) -> LocalBoxFuture<'_, Result<Vec<String>, Trouble>> {
        files::list().boxed_local()
    }

    fn download<'a>(&'a self, part: &'a Part, progress: &'a dyn Fn(u64)) -> LocalBoxFuture<'a, Result<(), Trouble>> {
        files::download(part, progress).boxed_local()
    }

    fn discard<'a>(&'a self, file: &'a str) -> LocalBoxFuture<'a, Result<(), Trouble>> {
        files::delete(file).boxed_local()
    }

    fn launch<'a>(&'a self, manifest: &'a Manifest) -> LocalBoxFuture<'a, Result<Rc<dyn Engine>, Trouble>> {
        Box::pin(async move {
            let engine = worker::ModelWorker::start(files::read(&manifest.engine).await?, manifest.bytes()).await?;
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

    fn changed(&self, status: &Status) {
        self.0(status);
    }
}
