//! How long computations share the thread. They are `async`, call [`Pace::yield_now`] often, and stop when dropped.

use futures::{FutureExt, future::LocalBoxFuture};

pub trait Pace {
    /// Reports the share of the work that is done, and may let other work run.
    fn yield_now(&self, done: f64) -> LocalBoxFuture<'_, ()>;
}

/// The pace of a program that has nothing else to do.
pub struct Unhurried;

impl Pace for Unhurried {
    fn yield_now(&self, _: f64) -> LocalBoxFuture<'_, ()> {
        std::future::ready(()).boxed_local()
    }
}
