//! The network: the app's own files, and model endpoints.

use futures::{
    FutureExt,
    future::{Either, LocalBoxFuture, select},
};
use gloo_net::http::{Method, RequestBuilder};
use js_sys::Uint8Array;
use llm::{MAX_BODY_BYTES, NoResponse, Request, Response, Transport};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStream, ReadableStreamDefaultReader, ReferrerPolicy, RequestCache, RequestCredentials,
    RequestRedirect,
};

use super::{clock, page, property, window};

/// One of the text files that the app is served with. Hosts and Wi-Fi portals may send a web page in its place.
pub async fn own_file(path: &str) -> Option<String> {
    let response = RequestBuilder::new(path).send().await.ok().filter(|response| response.ok())?;
    response.text().await.ok().filter(|text| !text.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).starts_with('<'))
}

/// Whether the host now serves a release other than the one that is running, whose files may be gone.
pub async fn is_site_replaced() -> Option<bool> {
    let own_code = page::find("#boot")?.get_attribute("data-js")?;
    let front = RequestBuilder::new("./").cache(RequestCache::NoStore).send().await.ok()?.text().await.ok()?;
    Some(front.contains("id=\"boot\"") && !front.contains(&own_code))
}

pub struct Fetch;

impl Transport for Fetch {
    fn send(&self, request: Request) -> LocalBoxFuture<'_, Result<Response, NoResponse>> {
        // The timer runs until the body has been read.
        let timer = self.sleep(f64::from(request.timeout_seconds) * 1000.0);
        Box::pin(select(exchange(request).boxed_local(), timer).map(|first| match first {
            Either::Left((response, _)) => response.ok_or(NoResponse::Lost),
            Either::Right(_) => Err(NoResponse::TimedOut),
        }))
    }

    fn sleep(&self, milliseconds: f64) -> LocalBoxFuture<'_, ()> {
        clock::sleep(milliseconds).boxed_local()
    }

    fn now(&self) -> f64 {
        clock::now()
    }

    fn is_secure(&self) -> bool {
        window().location().protocol().is_ok_and(|scheme| scheme == "https:")
    }
}

async fn exchange(request: Request) -> Option<Response> {
    let abort = AbortOnDrop(AbortController::new().ok()?);
    let mut builder = RequestBuilder::new(&request.url)
        .abort_signal(Some(&abort.0.signal()))
        .credentials(RequestCredentials::Omit)
        .referrer_policy(ReferrerPolicy::NoReferrer)
        // A redirect could carry the key to another host.
        .redirect(RequestRedirect::Error);
    for (name, value) in &request.headers {
        builder = builder.header(name, value);
    }
    let ready = match request.body {
        Some(body) => builder.method(Method::POST).body(body),
        None => builder.build(),
    };
    let response = ready.ok()?.send().await.ok()?;
    let status = response.status();
    let retry_after = response.headers().get("retry-after");
    Some(Response { status, retry_after, body: read_body(response.body()).await? })
}

/// It stops once the body is too long, since a faulty server may never end it.
async fn read_body(stream: Option<ReadableStream>) -> Option<String> {
    let Some(stream) = stream else { return Some(String::new()) };
    let reader = stream.get_reader().unchecked_into::<ReadableStreamDefaultReader>();
    let mut bytes = Vec::new();
    while bytes.len() <= MAX_BODY_BYTES {
        let piece = property(&JsFuture::from(reader.read()).await.ok()?, "value");
        let Ok(piece) = piece.dyn_into::<Uint8Array>() else { break };
        bytes.extend(piece.to_vec());
    }
    Some(String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).into_owned())
}

pub struct AbortOnDrop(pub AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}
