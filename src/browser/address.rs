//! The address bar.

use std::cell::{Cell, RefCell};

use futures::FutureExt;
use wasm_bindgen::JsValue;

use super::{clock, window};

/// Safari throws after 100 history changes in 30 seconds. A burst, and then this rate, stays under that.
const BURST: f64 = 38.0;
const MILLISECONDS_PER_WRITE: f64 = 500.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Back returns to the address before.
    New,
    Same,
}

#[derive(Default)]
struct Throttle {
    /// When the writes so far would have finished at the steady rate.
    paid_until: f64,
    waiting: Option<(String, Entry)>,
}

thread_local! {
    static THROTTLE: RefCell<Throttle> = RefCell::default();
    static IS_DEFERRED: Cell<bool> = const { Cell::new(false) };
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The page's address without its fragment.
pub fn base() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

/// Follows a link within the app, as a click on it would.
pub fn go(fragment: &str) {
    flush();
    _ = window().location().set_hash(fragment);
}

/// Shows a fragment without opening it.
pub fn show(fragment: String, entry: Entry) {
    let wait = THROTTLE.with_borrow(|throttle| throttle.paid_until) - clock::now() - BURST * MILLISECONDS_PER_WRITE;
    if wait <= 0.0 {
        flush();
    }
    let earlier = THROTTLE.with_borrow_mut(|throttle| {
        let earlier = throttle.waiting.take().map(|(_, entry)| entry);
        throttle.waiting = Some((fragment, if earlier == Some(Entry::New) { Entry::New } else { entry }));
        earlier
    });
    match wait {
        ..=0.0 if IS_DEFERRED.get() => wasm_bindgen_futures::spawn_local(clock::after_paint().map(|()| flush())),
        ..=0.0 => flush(),
        _ if earlier.is_none() => clock::after(wait, flush),
        _ => {}
    }
}

/// Leaves the address that `change` shows until after the next paint. A write takes milliseconds, which a drop cannot spare.
pub fn deferring(change: &dyn Fn()) {
    IS_DEFERRED.set(true);
    change();
    IS_DEFERRED.set(false);
}

/// Drops a write that was meant for the address that the user has just left.
pub fn forget_waiting() {
    THROTTLE.with_borrow_mut(|throttle| throttle.waiting = None);
}

fn flush() {
    THROTTLE.with_borrow_mut(|throttle| {
        let Some((next, entry)) = throttle.waiting.take().filter(|(next, _)| *next != fragment()) else { return };
        throttle.paid_until = throttle.paid_until.max(clock::now()) + MILLISECONDS_PER_WRITE;
        // A refusal leaves the address a step behind. Copy link does not rely on it.
        _ = window().history().and_then(|history| match entry {
            Entry::New => history.push_state_with_url(&JsValue::NULL, "", Some(&next)),
            Entry::Same => history.replace_state_with_url(&JsValue::NULL, "", Some(&next)),
        });
    });
}
