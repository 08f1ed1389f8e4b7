//! Where the driver puts what it has paid for.

use futures::future::LocalBoxFuture;

use super::{entry::Entry, spending::Spending};
use crate::models::call_result::CallResult;

pub trait ResultStore {
    /// Returns once the result is safe, together with the other entries. An error is the cause.
    fn save<'a>(&'a self, result: &'a CallResult, others: Vec<Entry>) -> LocalBoxFuture<'a, Result<(), String>>;

    /// Returns once it is on record that this drive may have spent so much beyond its stored replies.
    fn hold(&self, at_stake: Spending) -> LocalBoxFuture<'_, Result<(), String>>;
}
