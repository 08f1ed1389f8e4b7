//! The worker that reads xlsx files. Its wasm is fetched the first time that it is needed.

use futures::{FutureExt, future::select};

use super::{callback, clock, module_worker, property};

const PATIENCE_MILLISECONDS: f64 = 60_000.0;

/// The JSON that the workbook reader makes of a workbook, or none if the worker failed.
pub async fn read(bytes: &[u8]) -> Option<String> {
    let worker = module_worker("scripts/xlsx-worker.js").ok()?;
    let answer = callback(&mut |done, failed| {
        worker.set_onmessage(Some(&done));
        worker.set_onerror(Some(&failed));
    });
    worker.post_message(&js_sys::Uint8Array::from(bytes)).ok()?;
    let text = answer.map(|event| property(&event.ok()?, "data").as_string()).boxed_local();
    let (text, _) = select(text, clock::sleep(PATIENCE_MILLISECONDS).map(|()| None).boxed_local()).await.factor_first();
    worker.terminate();
    text
}
