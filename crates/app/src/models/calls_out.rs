//! The calls that have been sent outside any study, and have not come back.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use futures::{
    FutureExt,
    future::{LocalBoxFuture, Shared, WeakShared},
};
use llm::{Call, CallKey, Client, Patience, Reply, failure::Failure};

type Sending = LocalBoxFuture<'static, Result<Reply, Failure>>;

/// The server's address, and the call's key.
type Destination = (String, CallKey);

/// A call is dropped once no question waits for it.
#[derive(Clone, Default)]
pub struct CallsOut(Rc<RefCell<HashMap<Destination, WeakShared<Sending>>>>);

impl CallsOut {
    /// Sends a call, unless it is out already. Whoever asks again then waits for the reply that is paid for.
    pub(super) fn complete(&self, client: &Rc<Client>, call: &Call) -> Shared<Sending> {
        let mut calls = self.0.borrow_mut();
        calls.retain(|_, sending| sending.upgrade().is_some_and(|sending| sending.peek().is_none()));
        let key = (client.endpoint.base_url.clone(), call.key);
        if let Some(sending) = calls.get(&key).and_then(WeakShared::upgrade) {
            return sending;
        }
        let client = client.clone();
        let call = call.clone();
        let sending = async move { client.complete(&call, Patience::Little).await }.boxed_local().shared();
        calls.extend(sending.downgrade().map(|weak| (key, weak)));
        sending
    }
}
