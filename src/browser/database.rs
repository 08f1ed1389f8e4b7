//! IndexedDB as the app's [`Store`].
//!
//! The `idb` crate frees the handlers of a read that is cancelled, so the browser throws when that read ends.

use std::cell::RefCell;

use app::shared::storage::{Change, Record, Store, StoreError};
use futures::{FutureExt, TryFutureExt, future::LocalBoxFuture};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransactionMode};

use super::{broadcast, callback, error_name, property, window};

const NAME: &str = "hidden-profile-playground";
const STORE: &str = "records";

/// It connects when it is first used.
#[derive(Default)]
pub struct Database {
    connection: RefCell<Option<IdbDatabase>>,
}

impl Store for Database {
    fn read<'a>(&'a self, prefix: &'a str) -> LocalBoxFuture<'a, Result<Vec<Record>, StoreError>> {
        self.records(prefix).map_err(|error| store_error(error_name(error))).boxed_local()
    }

    fn write<'a>(&'a self, changes: &'a [Change]) -> LocalBoxFuture<'a, Result<(), StoreError>> {
        self.commit(changes).map_err(|error| store_error(error_name(error))).boxed_local()
    }

    fn reconnect(&self) {
        if let Some(connection) = self.connection.take() {
            connection.close();
        }
    }
}

impl Database {
    /// A record that is not text reads as its JSON.
    async fn records(&self, prefix: &str) -> Result<Vec<Record>, JsValue> {
        let store = self.store(IdbTransactionMode::Readonly).await?;
        let range = starting_with(prefix)?;
        let keys = store.get_all_keys_with_key(&range)?;
        let texts: Array = finished(&store.get_all_with_key(&range)?).await?.unchecked_into();
        let keys: Array = keys.result()?.unchecked_into();
        let text = |value: JsValue| {
            value.as_string().or_else(|| js_sys::JSON::stringify(&value).ok()?.as_string()).unwrap_or_default()
        };
        Ok(keys.iter().map(text).zip(texts.iter().map(text)).collect())
    }

    async fn commit(&self, changes: &[Change]) -> Result<(), JsValue> {
        let store = self.store(IdbTransactionMode::Readwrite).await?;
        let transaction = store.transaction();
        for change in changes {
            let request = match change {
                Change::Put(key, text) => store.put_with_key(&text.into(), &key.into()),
                Change::Delete(key) => store.delete(&key.into()),
                Change::Clear(prefix) => store.delete(&starting_with(prefix)?.into()),
            };
            if let Err(error) = request {
                _ = transaction.abort();
                return Err(error);
            }
        }
        let committed = callback(&mut |done, failed| {
            transaction.set_oncomplete(Some(&done));
            transaction.set_onabort(Some(&failed));
        });
        committed.await?;
        broadcast::tell_of(changes);
        Ok(())
    }

    async fn store(&self, mode: IdbTransactionMode) -> Result<IdbObjectStore, JsValue> {
        let known = self.connection.borrow().clone();
        let database = if let Some(known) = known { known } else { open().await? };
        self.connection.replace(Some(database.clone()));
        database.transaction_with_str_and_mode(STORE, mode)?.object_store(STORE)
    }
}

/// `name` is the browser's name for an error.
pub fn store_error(name: String) -> StoreError {
    if name == "QuotaExceededError" { StoreError::Full } else { StoreError::Unavailable(name) }
}

/// Asks the browser not to evict the records when space runs short.
pub fn ask_to_keep() {
    let navigator = window().navigator();
    if property(&navigator, "storage").is_object() {
        _ = navigator.storage().persist();
    }
}

async fn open() -> Result<IdbDatabase, JsValue> {
    let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(NAME, 1)?;
    let opening = request.clone();
    let create =
        move || opening.result().and_then(|new| new.unchecked_into::<IdbDatabase>().create_object_store(STORE));
    request.set_onupgradeneeded(Some(Closure::once_into_js(move || drop(create())).unchecked_ref()));
    let database: IdbDatabase = finished(&request).await?.unchecked_into();
    // An open connection would block a later release from upgrading.
    let outdated = database.clone();
    database.set_onversionchange(Some(Closure::once_into_js(move || outdated.close()).unchecked_ref()));
    Ok(database)
}

fn starting_with(prefix: &str) -> Result<IdbKeyRange, JsValue> {
    IdbKeyRange::bound(&prefix.into(), &[prefix, "\u{ffff}"].concat().into())
}

async fn finished(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let outcome = callback(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    });
    outcome.await.and_then(|_| request.result())
}
