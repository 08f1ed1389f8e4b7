//! Puts a question to the connected model, outside studies.

use futures::{StreamExt, stream};

use crate::{
    llm::{
        call::{Blocked, Call, Script, Step},
        client::Patience,
    },
    ui::{prelude::*, state::models::Connection},
};

const CALLS_AT_ONCE: usize = 4;

pub fn settings_button() -> AnyView {
    quiet(t!("model.settings"), || app().models.is_configuring.set(true))
}

/// A question that takes one or more calls. Its answer is not kept here: views read it from the replies.
#[derive(Clone, Copy)]
pub struct Errand {
    pub job: Job,
    pub failure: RwSignal<Option<String>>,
}

pub type Question = Box<dyn Fn(&mut Script) -> Step<()>>;

impl Errand {
    pub fn new() -> Self {
        let errand = Self { job: Job::new(), failure: RwSignal::new(None) };
        // A reply from the old model must not be filed under the new one.
        watch(move || {
            app().models.connection.track();
            errand.drop_it();
        });
        errand
    }

    pub fn drop_it(self) {
        self.job.cancel();
        self.failure.set(None);
    }

    /// Without a model, it opens the settings. Says whether it started.
    pub fn start(self, question: Question) -> bool {
        let models = &app().models;
        let Some(connection) = models.connection.get_untracked() else {
            models.is_configuring.set(true);
            return false;
        };
        self.failure.set(None);
        self.job.start(async move |_| self.failure.set(answer(question, connection).await.err()));
        true
    }

    /// Says that it is waiting, or why it failed.
    pub fn view(self) -> AnyView {
        let waiting = move || {
            group(
                "row working",
                vec![span("note spinner", t!("model.waiting")), button(t!("common.cancel"), move || self.job.cancel())],
            )
        };
        all(vec![when(move || self.job.is_running(), waiting), problem(self.failure)])
    }
}

/// Sends calls until the question needs no more.
async fn answer(question: Question, connection: Connection) -> Result<(), String> {
    let client = connection.client();
    while let Some(calls) = needed(&question) {
        let complete = async |call: Call| (call.key, client.complete(&call, Patience::Little).await);
        let mut returning = stream::iter(calls).map(complete).buffer_unordered(CALLS_AT_ONCE);
        while let Some((key, result)) = returning.next().await {
            let reply = result.map_err(|failure| failure.advice(connection.endpoint.provider))?;
            app().models.file_reply(key, reply);
        }
    }
    Ok(())
}

/// The calls that a question still needs, each once.
fn needed(question: &Question) -> Option<Vec<Call>> {
    let Err(Blocked::Calls(mut calls)) = question(&mut Script::new(&app().models.replies.read_untracked())) else {
        return None;
    };
    let mut seen = std::collections::HashSet::new();
    calls.retain(|call| seen.insert(call.key));
    Some(calls)
}
