//! Files in and out, and the clipboard.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, Url};

use super::{clock, page, property, window};

const PIECE_BYTES: f64 = 1_048_576.0;

pub fn listed(files: Option<FileList>) -> Vec<File> {
    files.map(|files| (0..files.length()).filter_map(|index| files.get(index)).collect()).unwrap_or_default()
}

pub async fn bytes(file: &Blob) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?).to_vec())
}

/// Reads a file a piece at a time, so that a large one is never in memory whole.
pub struct Lines {
    file: File,
    offset: f64,
    unfinished: Vec<u8>,
}

impl Lines {
    pub fn of(file: File) -> Self {
        Self { file, offset: 0.0, unfinished: Vec::new() }
    }

    /// Some more whole lines: none at the end, or an error if the file can no longer be read.
    pub async fn more(&mut self) -> Option<Result<String, ()>> {
        if self.offset >= self.file.size() {
            return None;
        }
        let piece = self.file.slice_with_f64_and_f64(self.offset, self.offset + PIECE_BYTES).ok()?;
        let Some(piece) = bytes(&piece).await else { return Some(Err(())) };
        self.offset += PIECE_BYTES;
        let whole = match piece.iter().rposition(|&byte| byte == b'\n') {
            _ if self.offset >= self.file.size() => self.unfinished.len() + piece.len(),
            Some(last) => self.unfinished.len() + last + 1,
            None => 0,
        };
        self.unfinished.extend(piece);
        let rest = self.unfinished.split_off(whole);
        Some(Ok(String::from_utf8_lossy(&std::mem::replace(&mut self.unfinished, rest)).into_owned()))
    }
}

/// A file to download, gathered outside the wasm's own memory.
#[derive(Default)]
pub struct Download(Array);

impl Download {
    pub fn add(&self, text: &str) {
        self.0.push(&JsValue::from_str(text));
    }

    pub fn save_as(self, name: &str) {
        let options = BlobPropertyBag::new();
        options.set_type(match name.rsplit('.').next() {
            Some("csv") => "text/csv",
            Some("json") => "application/json",
            Some("svg") => "image/svg+xml",
            Some("md") => "text/markdown",
            _ => "application/octet-stream",
        });
        let blob = Blob::new_with_str_sequence_and_options(&self.0, &options).unwrap_throw();
        let url = Url::create_object_url_with_blob(&blob).unwrap_throw();
        let anchor: HtmlAnchorElement = page::document().create_element("a").unwrap_throw().unchecked_into();
        anchor.set_href(&url);
        anchor.set_download(name);
        anchor.click();
        clock::after(60_000.0, move || _ = Url::revoke_object_url(&url));
    }
}

pub fn download(name: &str, text: &str) {
    let file = Download::default();
    file.add(text);
    file.save_as(name);
}

/// Says whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    let navigator = window().navigator();
    property(&navigator, "clipboard").is_object()
        && JsFuture::from(navigator.clipboard().write_text(text)).await.is_ok()
}
