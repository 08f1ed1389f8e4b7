//! Time, and sharing the main thread.

use std::cell::Cell;

use app::shared::storage::Stamp;
use engine::Pace;
use futures::future::LocalBoxFuture;
use gloo_timers::{callback::Timeout, future::TimeoutFuture};
use wasm_bindgen::UnwrapThrowExt;

use super::{callback, window};

/// Short enough to leave most of a frame for input and painting.
const SLICE_MILLISECONDS: f64 = 6.0;

/// Milliseconds since the page opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Milliseconds since 1970.
pub fn date() -> f64 {
    js_sys::Date::now()
}

/// A moment as people write it in this language.
pub fn written(date: f64, language: &str) -> String {
    js_sys::Date::new(&date.into()).to_locale_string(language, &wasm_bindgen::JsValue::UNDEFINED).into()
}

pub fn fresh_seed() -> u32 {
    (js_sys::Math::random() * 100_000.0) as u32
}

pub fn stamp() -> Stamp {
    let half = || (js_sys::Math::random() * f64::from(u32::MAX)) as u64;
    Stamp { random: half() << 32 | half(), time: date() }
}

pub async fn sleep(milliseconds: f64) {
    TimeoutFuture::new(timer_delay(milliseconds)).await;
}

pub fn after(milliseconds: f64, then: impl FnOnce() + 'static) {
    // Boxed, so that the timer's code is compiled once.
    let then: Box<dyn FnOnce()> = Box::new(then);
    Timeout::new(timer_delay(milliseconds), then).forget();
}

/// A delay that does not fit an `i32` would end at once.
fn timer_delay(milliseconds: f64) -> u32 {
    milliseconds.ceil().min(i32::MAX.into()) as u32
}

/// Lets the browser handle input and paint. Unlike a timer, a message is not slowed in a background tab.
pub async fn give_way() {
    let channel = web_sys::MessageChannel::new().unwrap_throw();
    let delivered = callback(&mut |wake, _| channel.port1().set_onmessage(Some(&wake)));
    _ = channel.port2().post_message(&0.into());
    _ = delivered.await;
    channel.port1().close();
}

/// Waits until what has just changed is on the screen.
pub async fn after_paint() {
    let next_frame = callback(&mut |wake, _| {
        _ = window().request_animation_frame(&wake);
    });
    _ = next_frame.await;
    give_way().await;
}

/// The pace of a long computation in the page: it gives way after each short slice.
pub struct Slices {
    started: Cell<f64>,
    report: Box<dyn Fn(f64)>,
}

impl Slices {
    pub fn new(report: Box<dyn Fn(f64)>) -> Self {
        Self { started: Cell::new(now()), report }
    }
}

impl Pace for Slices {
    fn yield_now(&self, done: f64) -> LocalBoxFuture<'_, ()> {
        Box::pin(async move {
            if now() - self.started.get() > SLICE_MILLISECONDS {
                (self.report)(done);
                give_way().await;
                self.started.set(now());
            }
        })
    }
}
