//! The app's stored records and settings, with failures turned into messages.

use std::cell::RefCell;

use futures::{
    FutureExt,
    future::{LocalBoxFuture, Shared},
};

pub use crate::browser::database::Change;
use crate::{
    browser::{address, database::Database, storage::Storage},
    ui::prelude::*,
};

pub const ADDRESS_SETTING: &str = "public-address";

type Opening = Shared<LocalBoxFuture<'static, Result<Database, String>>>;

thread_local! {
    static DATABASE: RefCell<Opening> = RefCell::new(Database::open().boxed_local().shared());
}

async fn database() -> Result<Database, String> {
    DATABASE.with_borrow(Shared::clone).await
}

fn explain(cause: String) -> String {
    if cause == "QuotaExceededError" { t!("storage.full") } else { t!("storage.blocked", cause = cause) }
}

pub async fn read(prefix: &str) -> Result<Vec<(String, String)>, String> {
    database().await.map_err(explain)?.read(prefix).await.map_err(explain)
}

pub async fn write(changes: Vec<Change>) -> Result<(), String> {
    database().await.map_err(explain)?.write(changes).await.map_err(explain)
}

/// Writes in the background, and reports a failure. The page goes on with what it has in memory.
pub fn save(changes: Vec<Change>) {
    spawn(write(changes).map(|written| app().notices.report(written)));
}

/// Gives each record under a prefix to `take`. Those that it refuses are reported and stay stored.
pub async fn read_each(prefix: &str, take: &mut dyn FnMut(&str, &str) -> Result<(), String>) -> Result<(), String> {
    let mut damaged = Vec::new();
    for (key, text) in read(prefix).await? {
        damaged.extend(take(&key, &text).err().map(|cause| (key, cause)));
    }
    if let Some((key, cause)) = damaged.first() {
        app().notices.refuse(t!("storage.damaged", count = damaged.len(), key = key, cause = cause));
    }
    Ok(())
}

pub fn setting(key: &str) -> Option<String> {
    Storage::Lasting.get(key)
}

/// Where the links that are handed to others lead: the teacher's choice, or else this page.
pub fn public_address() -> String {
    setting(ADDRESS_SETTING).unwrap_or_else(address::base)
}

pub fn save_setting(key: &str, value: Option<&str>) {
    if let (Err(cause), Some(_)) = (Storage::Lasting.set(key, value), value) {
        app().notices.refuse(explain(cause));
    }
}
