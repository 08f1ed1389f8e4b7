//! The model's files in a cache of their own, which a new release of the site leaves alone.

use app::local_model::{
    Trouble,
    model_manifest::{FOLDER, ModelFile},
};
use futures::{FutureExt, future::select};
use gloo_net::http::RequestBuilder;
use js_sys::{Array, ArrayBuffer, Function, Object, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Cache, ReadableStream, ReadableStreamDefaultReader, RequestCache, Response};

use crate::browser::{address, broadcast, clock, database, error_name, fetch::AbortOnDrop, property, window};

/// A connection that sends nothing for so long is taken to be lost.
const STALL_MILLISECONDS: f64 = 30_000.0;

async fn stored<T: JsCast>(promise: Promise) -> Result<T, Trouble> {
    JsFuture::from(promise).await.map(JsValue::unchecked_into).map_err(|error| match error_name(error) {
        name if name == "QuotaExceededError" => Trouble::Full,
        name => Trouble::NoStorage(name),
    })
}

/// `service-worker.js` knows it by the same name.
async fn cache() -> Result<Cache, Trouble> {
    if !window().is_secure_context() {
        return Err(Trouble::Insecure);
    }
    let caches = window().caches().map_err(|error| Trouble::NoStorage(error_name(error)))?;
    let page = address::base();
    let folder = page.split('?').next().and_then(|path| path.rsplit_once('/')).unwrap_or_default().0;
    stored(caches.open(&["model ", folder, "/"].concat())).await
}

fn path(file: &str) -> String {
    [FOLDER, file].concat()
}

pub async fn list() -> Result<Vec<String>, Trouble> {
    let requests: Array = stored(cache().await?.keys()).await?;
    let name = |request: JsValue| Some(property(&request, "url").as_string()?.rsplit('/').next()?.to_owned());
    Ok(requests.iter().filter_map(name).collect())
}

pub async fn delete(file: &str) -> Result<(), Trouble> {
    stored::<JsValue>(cache().await?.delete_with_str(&path(file))).await.map(|_| broadcast::tell_of_folder(FOLDER))
}

pub async fn read(part: &ModelFile) -> Result<ArrayBuffer, Trouble> {
    let cache = cache().await?;
    let whole = async {
        let response: Response = JsFuture::from(cache.match_with_str(&path(&part.file))).await.ok()?.dyn_into().ok()?;
        let bytes = body(response.body()?, part, &|_| {}).await?;
        is_intact(&bytes, part).await.then_some(bytes)
    };
    whole.await.ok_or_else(|| Trouble::StoredDamaged(part.file.clone()))
}

pub async fn download(part: &ModelFile, progress: &dyn Fn(u64)) -> Result<(), Trouble> {
    database::ask_to_keep();
    let bytes = fetch(part, progress).await.ok_or(Trouble::Unreachable)?;
    if !is_intact(&bytes, part).await {
        return Err(Trouble::ArrivedDamaged);
    }
    let response = Response::new_with_opt_buffer_source(Some(&bytes)).map_err(|_| Trouble::Memory)?;
    let outcome = stored::<JsValue>(cache().await?.put_with_str(&path(&part.file), &response)).await;
    // No sooner: WebKit's response has no copy of its own.
    release(&bytes);
    outcome.map(drop)
}

async fn fetch(part: &ModelFile, progress: &dyn Fn(u64)) -> Option<ArrayBuffer> {
    let abort = AbortOnDrop(AbortController::new().ok()?);
    let request = RequestBuilder::new(&path(&part.file)).cache(RequestCache::NoStore);
    let response = unless_stalled(request.abort_signal(Some(&abort.0.signal())).send()).await.filter(|own| own.ok())?;
    body(response.body()?, part, progress).await
}

/// It takes no more than the part's length. The bytes stay out of wasm memory, which would never shrink again, and out of
/// `Response.arrayBuffer`, whose own copy lingers.
async fn body(stream: ReadableStream, part: &ModelFile, progress: &dyn Fn(u64)) -> Option<ArrayBuffer> {
    let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
    let bytes = Uint8Array::new_with_length(part.bytes);
    let mut length = 0;
    while length < part.bytes {
        let piece = property(&unless_stalled(JsFuture::from(reader.read())).await?, "value");
        let Ok(piece) = piece.dyn_into::<Uint8Array>() else { break };
        let wanted = piece.subarray(0, part.bytes - length);
        bytes.set(&wanted, length);
        length += wanted.length();
        release(&piece.buffer());
        progress(length.into());
    }
    Some(bytes.buffer())
}

/// Frees a buffer now, by handing it to nobody. With `ArrayBuffer.transfer`, Chromium keeps the bytes and stops counting them.
fn release(buffer: &ArrayBuffer) {
    let options = Object::from_entries(&Array::of1(&Array::of2(&"transfer".into(), &Array::of1(buffer))));
    if let (Ok(clone), Ok(options)) = (property(&window(), "structuredClone").dyn_into::<Function>(), options) {
        _ = clone.call2(&window(), &JsValue::NULL, &options);
    }
}

async fn unless_stalled<T, E>(work: impl Future<Output = Result<T, E>>) -> Option<T> {
    let timer = clock::sleep(STALL_MILLISECONDS).map(|()| None);
    select(work.map(Result::ok).boxed_local(), timer.boxed_local()).await.factor_first().0
}

async fn is_intact(bytes: &ArrayBuffer, part: &ModelFile) -> bool {
    let digest =
        window().crypto().and_then(|crypto| crypto.subtle().digest_with_str_and_buffer_source("SHA-256", bytes));
    let Ok(digest) = async { JsFuture::from(digest?).await }.await else { return false };
    Uint8Array::new(&digest).to_vec().iter().map(|byte| format!("{byte:02x}")).collect::<String>() == part.sha256
}
