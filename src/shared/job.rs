//! Work that takes a while, shows its progress and can be cancelled.

use engine::Pace;
use futures::{
    FutureExt,
    future::{AbortHandle, LocalBoxFuture, abortable},
};
use leptos::prelude::*;

use crate::browser::clock::Slices;

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task.boxed_local());
}

/// One piece of work at a time. It is dropped with its view, so it may read that view's signals after any `await`.
#[derive(Clone, Copy)]
pub struct Job {
    /// The share that is done, while it runs.
    pub progress: RwSignal<Option<f64>>,
    handle: StoredValue<Option<AbortHandle>>,
}

impl Job {
    pub fn new() -> Self {
        let job = Self { progress: RwSignal::new(None), handle: StoredValue::new(None) };
        on_cleanup(move || job.abort());
        job
    }

    pub fn start(self, work: impl AsyncFnOnce(&dyn Pace) + 'static) {
        let pace = self.pace();
        self.run(async move { work(&pace).await }.boxed_local());
    }

    fn pace(self) -> Slices {
        Slices::new(Box::new(move |done| {
            self.progress.try_set(Some(done));
        }))
    }

    fn run(self, work: LocalBoxFuture<'static, ()>) {
        self.abort();
        let (work, handle) = abortable(work);
        self.handle.set_value(Some(handle));
        self.progress.set(Some(0.0));
        spawn(async move {
            if work.await.is_ok() {
                self.progress.try_set(None);
            }
        });
    }

    fn abort(self) {
        if let Some(handle) = self.handle.try_get_value().flatten() {
            handle.abort();
        }
    }

    pub fn cancel(self) {
        self.abort();
        self.progress.set(None);
    }

    pub fn is_running(self) -> bool {
        self.progress.get().is_some()
    }
}
