//! The worker that reads a user's file as text or as a workbook. Its wasm is fetched the first time that it is needed.

use app::{
    shared::files::Content,
    t,
    templates::import::outcome::{Import, MAX_FILE_BYTES},
};
use futures::{FutureExt, future::select};
use web_sys::File;

use super::{callback, clock, files, module_worker, property};

const PATIENCE_MILLISECONDS: f64 = 60_000.0;

pub async fn read(file: &File) -> Result<Content, String> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(Import::too_large().problems.concat());
    }
    let bytes = files::bytes(file).await.ok_or_else(|| t!("import.unreadable", name = file.name()))?;
    Ok(Content::of(&answer(&bytes).await.unwrap_or_default()))
}

async fn answer(bytes: &[u8]) -> Option<String> {
    let worker = module_worker("scripts/import-worker.js").ok()?;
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
