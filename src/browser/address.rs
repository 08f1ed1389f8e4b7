//! The address bar.

use std::cell::{Cell, RefCell};

use futures::FutureExt;
use wasm_bindgen::JsValue;

use super::{clock, page, property, storage::Storage, window};

/// Safari throws after 100 history changes in 30 seconds. A burst, and then this rate, stays under that.
const BURST: f64 = 38.0;
const MILLISECONDS_PER_WRITE: f64 = 500.0;

const LAST_SETTING: &str = "last-address";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HistoryWrite {
    /// Back returns to the address before.
    Push,
    Replace,
}

/// An entry of the browser's history. Its mark comes back with it on Back or a reload, and is in no link.
#[derive(Clone, PartialEq, Eq)]
pub struct Address {
    pub fragment: String,
    pub mark: Option<String>,
}

#[derive(Default)]
struct Throttle {
    /// When the writes so far would have finished at the steady rate.
    paid_until: f64,
    waiting: Option<Waiting>,
}

#[derive(Clone)]
struct Waiting {
    address: Address,
    write: HistoryWrite,
}

thread_local! {
    static THROTTLE: RefCell<Throttle> = RefCell::default();
    static IS_DEFERRED: Cell<bool> = const { Cell::new(false) };
}

pub fn current() -> Address {
    let mark = window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string());
    Address { fragment: window().location().hash().unwrap_or_default(), mark }
}

/// The address that the page opens on. A reload may overtake a write, so it goes by what the page last meant to show.
pub fn first() -> Address {
    page::listen("pagehide", |_| {
        let last = THROTTLE.with_borrow(|throttle| throttle.waiting.clone()).map_or_else(current, |next| next.address);
        _ = Storage::Tab.set(LAST_SETTING, Some(&[last.mark.unwrap_or_default(), last.fragment].join(" ")));
    });
    let arrival = window().performance().map(|performance| performance.get_entries_by_type("navigation").get(0));
    // The user may have gone on to another address while the page was loading.
    let is_as_loaded = |loaded: String| loaded.find('#').is_none_or(|start| loaded[start..] == current().fragment);
    let is_reload = arrival.is_some_and(|arrival| {
        property(&arrival, "type") == "reload" && property(&arrival, "name").as_string().is_none_or(is_as_loaded)
    });
    let last = Storage::Tab.take(LAST_SETTING).filter(|_| is_reload).unwrap_or_default();
    let Some((mark, fragment)) = last.split_once(' ') else { return current() };
    Address { fragment: fragment.into(), mark: (!mark.is_empty()).then(|| mark.into()) }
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

/// Shows an address without opening it.
pub fn show(address: Address, write: HistoryWrite) {
    let wait = THROTTLE.with_borrow(|throttle| throttle.paid_until) - clock::now() - BURST * MILLISECONDS_PER_WRITE;
    if wait <= 0.0 {
        flush();
    }
    let earlier = THROTTLE.with_borrow_mut(|throttle| {
        let earlier = throttle.waiting.take().map(|earlier| earlier.write);
        let write = if earlier == Some(HistoryWrite::Push) { HistoryWrite::Push } else { write };
        throttle.waiting = Some(Waiting { address, write });
        earlier
    });
    if wait > 0.0 {
        // An earlier write has set the timer already.
        if earlier.is_none() {
            clock::after(wait, flush);
        }
    } else if IS_DEFERRED.get() {
        wasm_bindgen_futures::spawn_local(clock::after_paint().map(|()| flush()));
    } else {
        flush();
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

pub fn reload() {
    _ = window().location().reload();
}

fn flush() {
    THROTTLE.with_borrow_mut(|throttle| {
        let shown = current();
        let Some(Waiting { address: next, write }) = throttle.waiting.take() else { return };
        if next == shown {
            return;
        }
        throttle.paid_until = throttle.paid_until.max(clock::now()) + MILLISECONDS_PER_WRITE;
        let mark = JsValue::from(next.mark);
        let is_new = write == HistoryWrite::Push && next.fragment != shown.fragment;
        // A refusal leaves the address a step behind. Copy link does not rely on it.
        _ = window().history().and_then(|history| {
            if is_new {
                history.push_state_with_url(&mark, "", Some(&next.fragment))
            } else {
                history.replace_state_with_url(&mark, "", Some(&next.fragment))
            }
        });
    });
}
