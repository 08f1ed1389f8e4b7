//! Puts a question to the connected model, outside studies.

use std::rc::Rc;

use app::{
    models::{Advice, CallsOut, ModelQuestion, pursue},
    t,
};
use futures::{
    FutureExt,
    future::{AbortHandle, abortable},
};
use leptos::prelude::*;
use llm::{CallKey, Client, ReplyLookup, failure::Failure};

use super::connected::{Models, client};
use crate::{
    components::{Button, Refusal},
    shared::spawn,
};

thread_local! {
    /// One for the tab, since a call outlives the view that sent it.
    static CALLS_OUT: CallsOut = CallsOut::default();
}

#[derive(Clone, PartialEq)]
pub enum RequestState {
    Idle,
    Waiting,
    Cancelled,
    Failed(Failure),
}

/// A question that takes one or more calls. Its answer is not kept here: views read it from the stored replies.
#[derive(Clone, Copy)]
pub struct ModelRequest {
    pub state: RwSignal<RequestState>,
    latest: StoredValue<Option<Pursuit>, LocalStorage>,
    models: Models,
}

/// A question on its way. It outlives its view until the calls that are out, and paid for, have come back.
struct Pursuit {
    client: Rc<Client>,
    handle: AbortHandle,
}

impl ModelRequest {
    pub fn new() -> Self {
        let request = Self {
            state: RwSignal::new(RequestState::Idle),
            latest: StoredValue::new_local(None),
            models: expect_context(),
        };
        on_cleanup(move || request.wind_down());
        request.models.open_replies();
        // No more calls go out with a key or to an address that the user has withdrawn.
        request
            .drop_on(move || request.models.connection.get().map(|connection| (connection.endpoint, connection.key)));
        request
    }

    /// Gives up the question, and any word of its failure, when this value changes.
    pub fn drop_on<T: PartialEq + Send + Sync + 'static>(self, value: impl Fn() -> T + Send + Sync + 'static) {
        Effect::new(move |before: Option<T>| {
            let now = value();
            if before.is_some_and(|before| before != now) {
                self.wind_down();
                self.state.set(RequestState::Idle);
            }
            now
        });
    }

    /// Without a model, it opens the settings. Says whether it started.
    pub fn start(self, question: Box<ModelQuestion>) -> bool {
        self.start_repeating(question, |_| Vec::new())
    }

    /// For a question whose unreadable replies are no result. An invalid decision is one.
    pub fn start_or_retry(self, question: Box<ModelQuestion>) -> bool {
        self.start_repeating(question, |lookup| lookup.unreadable.clone())
    }

    /// `again` chooses, among the calls that the question has replies to, those to send once more.
    pub fn start_repeating(self, question: Box<ModelQuestion>, again: fn(&ReplyLookup) -> Vec<CallKey>) -> bool {
        let Some(connection) = self.models.require() else { return false };
        let models = self.models;
        let client = Rc::new(client(&connection));
        let own_client = client.clone();
        let (work, handle) = abortable(async move {
            models.read_replies().await;
            models.replies.write().turn_to(&connection.endpoint);
            let (known, again) = models.replies.with_untracked(|replies| {
                let mut lookup = replies.lookup();
                _ = question(&mut lookup);
                (lookup.replies.clone(), again(&lookup))
            });
            let file = |key, reply| models.file(&connection.endpoint, key, reply);
            let end = pursue(&own_client, &CALLS_OUT.with(CallsOut::clone), &*question, known, &again, &file).await;
            if !own_client.is_halted() {
                self.state.try_set(end.map_or_else(RequestState::Failed, |()| RequestState::Idle));
            }
        });
        self.wind_down();
        self.latest.set_value(Some(Pursuit { client, handle }));
        self.state.set(RequestState::Waiting);
        spawn(work.map(drop));
        true
    }

    /// No more calls begin. The replies to those that are out are still stored.
    fn wind_down(self) {
        self.latest.try_with_value(|latest| {
            if let Some(pursuit) = latest {
                pursuit.client.halt();
            }
        });
    }

    fn cancel(self) {
        if let Some(pursuit) = &*self.latest.read_value() {
            pursuit.handle.abort();
        }
        self.state.set(RequestState::Cancelled);
    }
}

/// Says that it is waiting, or why it failed.
#[component]
pub fn Waiting(request: ModelRequest) -> impl IntoView {
    let advice = move || match request.state.get() {
        RequestState::Failed(failure) => Some(failure.advice(request.models.connection.get()?.endpoint.provider)),
        _ => None,
    };
    view! {
        <Show when=move || request.state.get() == RequestState::Waiting>
            <div class="row working">
                <span class="note spinner">{t!("model.waiting")}</span>
                <Button on_press=move || request.cancel()>{t!("common.cancel")}</Button>
            </div>
        </Show>
        <Refusal text=Signal::derive(advice) />
    }
}
