//! Where records outlive the page: text under text keys.

use std::fmt::{self, Display};

use futures::future::LocalBoxFuture;

use crate::t;

/// A key and its text.
pub type Record = (String, String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Put(String, String),
    Delete(String),
    /// Deletes every record whose key begins with this.
    Clear(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreError {
    Full,
    /// Any other failure, a closed connection included, under the platform's name for it.
    Unavailable(String),
}

pub trait Store {
    /// The records under a prefix, in key order.
    fn read<'a>(&'a self, prefix: &'a str) -> LocalBoxFuture<'a, Result<Vec<Record>, StoreError>>;

    /// Makes all of the changes, in order, or none of them.
    fn write<'a>(&'a self, changes: &'a [Change]) -> LocalBoxFuture<'a, Result<(), StoreError>>;

    /// Drops the connection, so that the next call opens a new one.
    fn reconnect(&self);
}

impl Display for StoreError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            StoreError::Full => t!("storage.full"),
            StoreError::Unavailable(cause) => t!("storage.blocked", cause = cause),
        })
    }
}

/// A record that could not be read. It stays stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub key: String,
    pub cause: String,
}
