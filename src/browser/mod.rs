//! One small wrapper for each browser API that the app uses.

pub mod address;
pub mod broadcast;
pub mod clicks;
pub mod clock;
pub mod database;
pub mod fetch;
pub mod files;
pub mod fit;
pub mod focus;
pub mod import_worker;
mod local_model;
pub mod locks;
pub mod motion;
pub mod page;
pub mod picture;
pub mod random;
mod socket;
pub mod storage;
pub mod translation;
mod upload;

pub use local_model::BrowserModelFiles;
pub use socket::{Socket, SocketEvent};
pub use upload::Upload;

use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MutationObserver, Worker, WorkerOptions, WorkerType};

fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}

/// Waits for a callback API. `listen` is given the functions to call on success and on failure.
fn callback(listen: &mut dyn FnMut(Function, Function)) -> JsFuture {
    Promise::new(&mut |done, failed| listen(done, failed)).into()
}

fn module_worker(script: &str) -> Result<Worker, JsValue> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    Worker::new_with_options(script, &options)
}

/// An observer that lives as long as the page. It is given each batch of records.
fn observer(handler: Box<dyn Fn(Array, MutationObserver)>) -> MutationObserver {
    MutationObserver::new(Closure::wrap(handler).into_js_value().unchecked_ref()).unwrap_throw()
}

/// Undefined if there is no such property, as where a browser keeps an API for secure pages.
fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// The name that the browser gave an error, such as "QuotaExceededError".
fn error_name(error: JsValue) -> String {
    let of_event = property(&property(&error, "target"), "error");
    property(if of_event.is_object() { &of_event } else { &error }, "name")
        .as_string()
        .unwrap_or_else(|| "Error".into())
}
