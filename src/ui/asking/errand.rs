//! Puts a question to the connected model, outside studies.

use hidden_profile_core::app::errand::pursue;
use leptos::prelude::*;

use crate::{
    llm::{
        call::{Script, Step},
        failure::Failure,
    },
    t,
    ui::{
        components::{Button, Refusal},
        state::{
            job::Job,
            models::{Models, client},
        },
    },
};

#[derive(Clone, PartialEq)]
pub enum Progress {
    Idle,
    Waiting,
    Cancelled,
    Failed(Failure),
}

/// A question that takes one or more calls. Its answer is not kept here: views read it from the notebook.
#[derive(Clone, Copy)]
pub struct Errand {
    pub progress: RwSignal<Progress>,
    job: Job,
    models: Models,
}

pub type Question = Box<dyn Fn(&mut Script) -> Step<()>>;

impl Errand {
    pub fn new() -> Self {
        let errand = Self { progress: RwSignal::new(Progress::Idle), job: Job::new(), models: expect_context() };
        // No more calls go out with a key or to an address that the user has withdrawn.
        errand.drop_on(move || errand.models.connection.get().map(|connection| (connection.endpoint, connection.key)));
        errand
    }

    /// Drops the question, and any word of its failure, when this value changes.
    pub fn drop_on<T: PartialEq + Send + Sync + 'static>(self, value: impl Fn() -> T + Send + Sync + 'static) {
        Effect::new(move |before: Option<T>| {
            let now = value();
            if before.is_some_and(|before| before != now) {
                self.end(Progress::Idle);
            }
            now
        });
    }

    /// Without a model, it opens the settings. Says whether it started.
    pub fn start(self, question: Question) -> bool {
        let Some(connection) = self.models.require() else { return false };
        let notebook = self.models.notebook;
        self.models.turn_to(&connection);
        self.progress.set(Progress::Waiting);
        self.job.start(async move |_| {
            let blocked = || question(&mut notebook.read_untracked().script()).err();
            let end = pursue(&client(&connection), &blocked, &|key, reply| notebook.write().file(key, reply)).await;
            self.progress.set(end.map_or_else(Progress::Failed, |()| Progress::Idle));
        });
        true
    }

    fn end(self, progress: Progress) {
        self.job.cancel();
        self.progress.set(progress);
    }
}

/// Says that it is waiting, or why it failed.
#[component]
pub fn Waiting(errand: Errand) -> impl IntoView {
    let advice = move || match errand.progress.get() {
        Progress::Failed(failure) => Some(failure.advice(errand.models.connection.get()?.endpoint.provider)),
        _ => None,
    };
    view! {
        <Show when=move || errand.progress.get() == Progress::Waiting>
            <div class="row working">
                <span class="note spinner">{t!("model.waiting")}</span>
                <Button on_press=move || errand.end(Progress::Cancelled)>{t!("common.cancel")}</Button>
            </div>
        </Show>
        <Refusal text=Signal::derive(advice) />
    }
}
