//! IndexedDB as one store of text records under text keys. Errors are the browser's names for them.

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransactionMode};

use super::{callback, error_name, property, window};

const NAME: &str = "hidden-profile-playground";
const STORE: &str = "records";

pub enum Change {
    Put(String, String),
    /// Removes every record whose key begins with this.
    Remove(String),
}

#[derive(Clone)]
pub struct Database(IdbDatabase);

impl Database {
    pub async fn open() -> Result<Self, String> {
        let factory = window().indexed_db().map_err(error_name)?.ok_or("NotSupportedError")?;
        let request = factory.open_with_u32(NAME, 1).map_err(error_name)?;
        let opening = request.clone();
        let create =
            move || opening.result().and_then(|new| new.unchecked_into::<IdbDatabase>().create_object_store(STORE));
        request.set_onupgradeneeded(Some(Closure::once_into_js(move || drop(create())).unchecked_ref()));
        let database: IdbDatabase = finished(&request).await?.unchecked_into();
        // An open connection would block a later release from upgrading.
        let outdated = database.clone();
        database.set_onversionchange(Some(Closure::once_into_js(move || outdated.close()).unchecked_ref()));
        Ok(Self(database))
    }

    /// The keys and texts under a prefix, in key order. A record that is not text reads as its JSON.
    pub async fn read(&self, prefix: &str) -> Result<Vec<(String, String)>, String> {
        let (store, range) = (self.store(IdbTransactionMode::Readonly)?, starting_with(prefix)?);
        let keys = store.get_all_keys_with_key(&range).map_err(error_name)?;
        let texts: Array = finished(&store.get_all_with_key(&range).map_err(error_name)?).await?.unchecked_into();
        let keys: Array = keys.result().map_err(error_name)?.unchecked_into();
        let text = |value: JsValue| value.as_string().or_else(|| js_sys::JSON::stringify(&value).ok()?.as_string());
        Ok(keys
            .iter()
            .zip(texts.iter())
            .map(|(key, value)| (text(key).unwrap_or_default(), text(value).unwrap_or_default()))
            .collect())
    }

    /// Makes all of the changes or none, and returns once they are committed.
    pub async fn write(&self, changes: Vec<Change>) -> Result<(), String> {
        let store = self.store(IdbTransactionMode::Readwrite)?;
        let transaction = store.transaction();
        for change in changes {
            let request = match change {
                Change::Put(key, text) => store.put_with_key(&text.into(), &key.into()),
                Change::Remove(prefix) => store.delete(&starting_with(&prefix)?.into()),
            };
            request.inspect_err(|_| _ = transaction.abort()).map_err(error_name)?;
        }
        let committed = callback(&mut |done, failed| {
            transaction.set_oncomplete(Some(&done));
            transaction.set_onabort(Some(&failed));
        });
        committed.await.map(drop).map_err(error_name)
    }

    fn store(&self, mode: IdbTransactionMode) -> Result<IdbObjectStore, String> {
        self.0
            .transaction_with_str_and_mode(STORE, mode)
            .and_then(|transaction| transaction.object_store(STORE))
            .map_err(error_name)
    }
}

/// Asks the browser not to evict the records when space runs short.
pub fn ask_to_keep() {
    let navigator = window().navigator();
    if property(&navigator, "storage").is_object() {
        _ = navigator.storage().persist();
    }
}

fn starting_with(prefix: &str) -> Result<IdbKeyRange, String> {
    IdbKeyRange::bound(&prefix.into(), &[prefix, "\u{ffff}"].concat().into()).map_err(error_name)
}

async fn finished(request: &IdbRequest) -> Result<JsValue, String> {
    let outcome = callback(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    });
    outcome.await.and_then(|_| request.result()).map_err(error_name)
}
