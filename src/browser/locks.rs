//! A lock that one tab at a time can hold. The browser releases it if the tab closes or crashes.

use js_sys::{Array, Function, Object, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;

use super::{callback, property, window};

pub struct Lock {
    release: Function,
}

pub enum LockError {
    HeldElsewhere,
    /// Browsers offer locks only to https and localhost pages that may store data.
    Unsupported,
}

impl Lock {
    pub async fn take(name: &str) -> Result<Self, LockError> {
        let locks = property(&window().navigator(), "locks");
        let request: Function = property(&locks, "request").dyn_into().map_err(|_| LockError::Unsupported)?;
        let options = Object::new();
        _ = Reflect::set(&options, &"ifAvailable".into(), &true.into());

        let mut release = None;
        let held = Promise::new(&mut |resolve, _| release = Some(resolve));
        let lock = Self { release: release.ok_or(LockError::Unsupported)? };
        let granted = callback(&mut |answer, failed| {
            let held = held.clone();
            let hold = Closure::once_into_js(move |grant: JsValue| {
                _ = answer.call1(&JsValue::NULL, &grant);
                held
            });
            // A browser that blocks site data rejects the request, and never calls `hold`.
            let requested = request
                .call3(&locks, &name.into(), &options, &hold)
                .unwrap_or_else(|error| Promise::reject(&error).into());
            _ = property(&requested, "catch").unchecked_into::<Function>().call1(&requested, &failed);
        });
        let grant = granted.await.map_err(|_| LockError::Unsupported)?;
        if grant.is_object() { Ok(lock) } else { Err(LockError::HeldElsewhere) }
    }
}

/// The names of the locks that any tab holds.
pub async fn held() -> Option<Vec<String>> {
    let locks = property(&window().navigator(), "locks");
    let query: Promise = property(&locks, "query").dyn_into::<Function>().ok()?.call0(&locks).ok()?.unchecked_into();
    let held: Array = property(&JsFuture::from(query).await.ok()?, "held").dyn_into().ok()?;
    Some(held.iter().filter_map(|lock| property(&lock, "name").as_string()).collect())
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.release.call0(&JsValue::NULL);
    }
}
